;; Bots at a table. `unorules.interpreter.autoplay` is the same in Python, draw for draw.

(global $decisions (export "decisions") (mut i32) (i32.const 0))
(global $largest_hand (mut i32) (i32.const 0))
(global $leader (mut i32) (i32.const 0))
(global $leads (mut i32) (i32.const 0))

;; One of the seats in a mask that is not empty.
(func $pick_seat (param $seats i32) (result i32) (local $skip i32)
  (if (i32.and (local.get $seats) (i32.sub (local.get $seats) (i32.const 1)))
    (then
      (local.set $skip (call $below (i32.const @BOTS) (i32.popcnt (local.get $seats))))
      (loop $drop
        (if (local.get $skip)
          (then
            (local.set $seats (i32.and (local.get $seats) (i32.sub (local.get $seats) (i32.const 1))))
            (local.set $skip (i32.sub (local.get $skip) (i32.const 1)))
            (br $drop))))))
  (i32.ctz (local.get $seats)))

;; Sets $action to the best for $seat's bot of the list from $at to $end, which is not empty.
;; There are already $bound ties, with the score $best.
@CHOOSE =
  (loop $each
    (local.set $action (i32.load (local.get $at)))
    (local.set $score (i32.load offset=@FIXED_SCORES
      (i32.shl (i32.add (i32.mul (local.get $seat) (i32.const @LISTED)) (local.get $action)) (i32.const 2))))
    (if (i32.eq (local.get $score) (i32.const @NONE))
      (then (local.set $score (call $score (local.get $seat) (local.get $action)))))
    (local.set $bound (select (i32.const 0) (local.get $bound) (i32.gt_s (local.get $score) (local.get $best))))
    (i32.store offset=@TIES (i32.shl (local.get $bound) (i32.const 2)) (local.get $action))
    (local.set $bound (i32.add (local.get $bound) (i32.ge_s (local.get $score) (local.get $best))))
    (local.set $best (select (local.get $score) (local.get $best) (i32.gt_s (local.get $score) (local.get $best))))
    (br_if $each (i32.ne (local.tee $at (i32.add (local.get $at) (i32.const 4))) (local.get $end))))
  (i64.store (i32.const @BOTS)
    (local.tee $state (i64.add (i64.load (i32.const @BOTS))
                               (select (i64.const @GAMMA) (i64.const 0) (i32.gt_u (local.get $bound) (i32.const 1))))))
  (local.set $action (i32.load offset=@TIES (i32.shl @DRAWN (i32.const 2))))

@CHOOSE_LOCALS =
  (local $action i32) (local $score i32) (local $best i32) (local $bound i32) (local $state i64) (local $bits i64)

@CHOOSE_ANSWER =
  (local.set $action (i32.load (local.get $at)))
  (if (i32.ne (local.get $end) (i32.add (local.get $at) (i32.const 4)))
    (then (local.set $best (i32.const @NONE)) (local.set $bound (i32.const 0)) @CHOOSE))

(func $bot_answer (param $seat i32) (param $at i32) (param $end i32) (result i32) @CHOOSE_LOCALS
  @CHOOSE_ANSWER
  (local.get $action))

;; Gives -1 when the bot declines.
(func $bot_interjection (param $seat i32) (param $at i32) (param $end i32) (result i32) @CHOOSE_LOCALS
  (i32.store (i32.const @TIES) (i32.const -1))
  (local.set $bound (i32.const 1))
  @CHOOSE
  (local.get $action))

(func $check_nobody_is_stuck (local $seats i32)
  (local.set $seats (i32.load (i32.const @WAITING)))
  (loop $each
    (if (i32.eq (call $answers (i32.ctz (local.get $seats)) (i32.const @ANSWERS)) (i32.const @ANSWERS))
      (then unreachable))
    (br_if $each (local.tee $seats (i32.and (local.get $seats) (i32.sub (local.get $seats) (i32.const 1)))))))

;; A seat's list of interjections starts with the address of its end.
@LIST_OF_SEAT =
  (i32.add (i32.const @INTERJECTIONS) (i32.mul (local.get $seat) (i32.const @LIST_BYTES)))

;; The leader is the seat that alone holds the fewest cards, of those that hold any. Two keys sort
;; the seats by their cards, and settle ties in opposite ways: they name one seat only if it leads.
@OBSERVE_START =
  (local.set $first (i32.const -1))
  (local.set $last (i32.const -1))

@OBSERVE_SEAT =
  (global.set $largest_hand
    (select (local.get $held) (global.get $largest_hand) (i32.gt_u (local.get $held) (global.get $largest_hand))))
  (local.set $held (i32.sub (i32.shl (local.get $held) (i32.const 5)) (i32.const 32)))
  (local.set $key (i32.add (local.get $held) (local.get $seat)))
  (local.set $first (select (local.get $key) (local.get $first) (i32.lt_u (local.get $key) (local.get $first))))
  (local.set $key (i32.add (local.get $held) (i32.xor (local.get $seat) (i32.const 31))))
  (local.set $last (select (local.get $key) (local.get $last) (i32.lt_u (local.get $key) (local.get $last))))

@OBSERVE_END =
  (br_if $over (i32.ne (local.get $pause) (i32.const @WAITING_FOR_MOVE)))
  (local.set $seat (select (i32.and (local.get $first) (i32.const 31)) (global.get $leader)
    (i32.and (i32.ge_s (local.get $first) (i32.const 0))
             (i32.eq (i32.xor (local.get $first) (local.get $last)) (i32.const 31)))))
  (global.set $leads (i32.add (global.get $leads) (i32.ne (local.get $seat) (global.get $leader))))
  (global.set $leader (local.get $seat))

@CALL_CHECK_DISPLAYS =
  (if (i32.ne (local.get $pause) (i32.const @ROUND_OVER)) (then (drop (call $check_displays))))

;; Plays until the round is over, or has had $limit decisions, and gives the last pause.
;; The seats in $offered have had their chance to interject before the next answer.
(func $play_round (param $pause i32) (param $limit i32) (param $offered i32) (result i32)
  (local $unoffered i32) (local $seats i32) (local $able i32) (local $seat i32) (local $asked i32)
  (local $at i32) (local $end i32) (local $answers_end i32) (local $decisions i32)
  (local $held i32) (local $first i32) (local $last i32) (local $key i32)
  @CHOOSE_LOCALS
  (local.set $unoffered (i32.xor (i32.const @EVERY_SEAT) (local.get $offered)))
  (global.set $largest_hand (i32.const 0))
  (global.set $leader (i32.const -1))
  (global.set $leads (i32.const 0))
  (block $over
    (loop $decide
      @CHECK_DISPLAYS
      @OBSERVE
      (br_if $over (i32.ne (local.get $pause) (i32.const @WAITING_FOR_MOVE)))

      (local.set $seats (i32.load (i32.const @WAITING)))
      (local.set $asked (i32.ctz (local.get $seats)))
      (if (i32.and (local.get $seats) (i32.sub (local.get $seats) (i32.const 1)))
        (then (call $check_nobody_is_stuck) (local.set $asked (call $pick_seat (local.get $seats)))))
      (local.set $answers_end (call $answers (local.get $asked) (i32.const @ANSWERS)))
      (if (i32.eq (local.get $answers_end) (i32.const @ANSWERS)) (then unreachable))
      (br_if $over (i32.ge_u (local.get $decisions) (local.get $limit)))

      (block $chosen
        (if (local.tee $seats (call $may_interject))
          (then
            (local.set $able (i32.const 0))
            (loop $list
              (local.set $seat (i32.ctz (local.get $seats)))
              (local.set $at (i32.add @LIST_OF_SEAT (i32.const 4)))
              (i32.store @LIST_OF_SEAT (local.tee $end (call $interjections (local.get $seat) (local.get $at))))
              (local.set $able (i32.or (local.get $able)
                                       (i32.shl (i32.ne (local.get $end) (local.get $at)) (local.get $seat))))
              (br_if $list
                (local.tee $seats (i32.and (local.get $seats) (i32.sub (local.get $seats) (i32.const 1))))))
            (loop $offer
              (if (local.tee $able (i32.and (local.get $able) (local.get $unoffered)))
                (then
                  (local.set $seat (call $pick_seat (local.get $able)))
                  (local.set $unoffered (i32.xor (local.get $unoffered) (i32.shl (i32.const 1) (local.get $seat))))
                  (local.set $action (call $bot_interjection
                    (local.get $seat) (i32.add @LIST_OF_SEAT (i32.const 4)) (i32.load @LIST_OF_SEAT)))
                  (br_if $chosen (i32.ge_s (local.get $action) (i32.const 0)))
                  (br $offer))))))
        (local.set $seat (local.get $asked))
        (local.set $at (i32.const @ANSWERS))
        (local.set $end (local.get $answers_end))
        @CHOOSE_ANSWER)

      (local.set $unoffered
        (select (i32.const @EVERY_SEAT) (local.get $unoffered) (i32.load8_u offset=@IS_ANSWER (local.get $action))))
      (local.set $decisions (i32.add (local.get $decisions) (i32.const 1)))
      (i32.store (i32.const @MOVER) (local.get $seat))
      (i32.store (i32.const @ACTION) (local.get $action))
      (local.set $pause (call $run (i32.const @MOVE)))
      (br $decide)))
  (global.set $decisions (local.get $decisions))
  (local.get $pause))

;; Seeds the game and the bots.
(func $seed (param $seed i64)
  (i64.store (i32.const @GENERATOR) (local.get $seed))
  (i64.store (i32.const @BOTS) (call $derive (local.get $seed) (i64.const 0)))
  (global.set $stop (i32.const -1)))

;; Leaves the position before the first round.
(func $new_match (param $seed i64)
  (memory.fill (i32.const 0) (i32.const 0) (i32.const @POSITION_BYTES))
  (call $seed (local.get $seed))
  (drop (call $run (i32.const @NEW_MATCH))))
