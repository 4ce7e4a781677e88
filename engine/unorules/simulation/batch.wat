;; Plays games, and writes a record of each round. `batch_games.InterpretedGames` does the same.

;; At @PROGRESS: the game being played, and how many of its rounds are over.
@GAME =
  (i64.load (i32.const @PROGRESS))

;; A display refuels, but rounds that ask nothing must still run into the limit on steps.
(func $total_score (result i64) (local $seat i32) (local $total i64) (local $score i32) (local $fuel i32)
  (local.set $fuel (global.get $fuel))
  (loop $each
    (if (i32.ne (local.tee $score (call $score_shown (local.get $seat))) (i32.const @NONE))
      (then (local.set $total (i64.add (local.get $total) (i64.extend_i32_s (local.get $score))))))
    (br_if $each (i32.ne (local.tee $seat (i32.add (local.get $seat) (i32.const 1))) (i32.const @PLAYERS))))
  (global.set $fuel (local.get $fuel))
  (local.get $total))

;; Stops at game $end, or sooner when the records are full or it has been busy for long.
;; Gives the bytes of records that it wrote.
(func (export "play") (param $seed i64) (param $end i64) (param $rounds_each i64) (param $limit i32) (result i32)
  (local $at i32) (local $pause i32) (local $fuel i32) (local $work i64) (local $played i64) (local $before i64)
  (local.set $at (i32.const @RECORDS))
  (local.set $played (i64.load offset=8 (i32.const @PROGRESS)))
  (block $done
    (loop $round
      (br_if $done (i64.eq @GAME (local.get $end)))
      (br_if $done (i32.eq (local.get $at) (i32.add (i32.const @RECORDS) (i32.const @RECORDS_BYTES))))
      (br_if $done (i64.gt_u (local.get $work) (i64.const @DECISIONS_AT_ONCE)))
      (if (i64.eqz (local.get $played))
        (then (call $new_match (call $derive (local.get $seed) @GAME))))
      (local.set $before (call $total_score))
      (local.set $pause (call $run (i32.const @NEXT_ROUND)))
      (local.set $fuel (global.get $fuel))
      (i64.store offset=24 (local.get $at) (i64.extend_i32_s (call $dealer)))
      (global.set $fuel (local.get $fuel))
      (local.set $pause (call $play_round (local.get $pause) (local.get $limit) (i32.const 0)))
      (i64.store offset=0 (local.get $at) @GAME)
      (i64.store offset=8 (local.get $at) (i64.extend_i32_s (local.get $pause)))
      (i64.store offset=16 (local.get $at) (i64.load32_s (i32.const @ROUND_WINNER)))
      (i64.store offset=32 (local.get $at) (i64.extend_i32_u (global.get $decisions)))
      (i64.store offset=40 (local.get $at) (i64.sub (call $total_score) (local.get $before)))
      (i64.store offset=48 (local.get $at) (i64.extend_i32_u (call $largest_hand)))
      (i64.store offset=56 (local.get $at)
        (i64.extend_i32_u (i32.sub (global.get $leads) (i32.ne (global.get $leads) (i32.const 0)))))
      (local.set $at (i32.add (local.get $at) (i32.const 64)))
      (local.set $work (i64.add (local.get $work) (i64.extend_i32_u (global.get $decisions))))
      (local.set $played (i64.add (local.get $played) (i64.const 1)))
      (if (i32.or (i32.ne (local.get $pause) (i32.const @ROUND_OVER))
                  (i64.eq (local.get $played) (local.get $rounds_each)))
        (then
          (local.set $played (i64.const 0))
          (i64.store (i32.const @PROGRESS) (i64.add @GAME (i64.const 1)))))
      (br $round)))
  (i64.store offset=8 (i32.const @PROGRESS) (local.get $played))
  (i32.sub (local.get $at) (i32.const @RECORDS)))
