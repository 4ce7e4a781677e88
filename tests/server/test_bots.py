import time
from dataclasses import replace

from server.support import BRISK, Guest, running


def moves_seen(guest):
    events = [event for message in guest.received for event in message.get("events", [])]
    return [(event["player"], event["move"]) for event in events if event["kind"] == "move"]


def test_a_bot_waits_a_moment_before_it_catches(tmp_path):
    pace = replace(BRISK, answer=(3600, 3600), interject=(0.4, 0.4))
    with running(tmp_path, pace=pace) as site:
        stacked = site.stack("red_1 red_2", "blue_1", "blue_2")
        ann, _ = site.table(bots=1, house_rules=[stacked])
        started = time.monotonic()
        ann.move("play red_1")
        ann.until(lambda: ("Ada", "catch") in moves_seen(ann))
        assert time.monotonic() - started >= 0.4


def test_a_bot_leaves_time_for_a_call_before_it_plays_on(tmp_path):
    with running(tmp_path, pace=replace(BRISK, opening=0.4)) as site:
        [ann] = site.table(["Ann"], bots=1, house_rules=[site.stack("red_1 red_2", "red_3 blue_1 blue_2")])
        started = time.monotonic()
        ann.move("play red_1")
        ann.until(lambda: len(moves_seen(ann)) > 1)
        assert time.monotonic() - started >= 0.4


def test_a_bot_jumps_in(tmp_path):
    with running(tmp_path, pace=BRISK) as site:
        stacked = site.stack("blue_1", "red_5 green_1 green_2")
        [ann] = site.table(["Ann"], bots=1, house_rules=[stacked, "jump_in"])
        assert moves_seen(ann.until(lambda: moves_seen(ann))) == [("Ada", "play")]


def test_the_server_passes_for_a_player_who_has_no_choice_and_only_then(tmp_path):
    with running(tmp_path, pace=BRISK) as site:
        ann, bo = site.table(house_rules=[site.stack("blue_1", "blue_2", draws="green_1 red_9")])
        ann.move("draw")
        bo.until(lambda: bo.answers).move("draw")
        time.sleep(0.2)
        assert moves_seen(bo.catch_up()) == [("Ann", "draw"), ("Ann", "pass"), ("Bo", "draw")]


def test_a_bot_takes_over_from_someone_who_leaves_and_hands_the_seat_back(tmp_path):
    with running(tmp_path, pace=replace(BRISK, gone=0.1)) as site:
        ann, bo = site.table(house_rules=[site.stack("red_1 blue_8 blue_9", "blue_2")])
        ann.close()
        bo.until(lambda: bo.answers)
        assert bo.seats["Ann"]["away"] == "gone"
        back = Guest(site, ann.table, ann.token).catch_up()
        assert back.seats["Ann"]["away"] is None
        assert back.view["zones"]["hand"]["Ann"]["cards"] == ["blue_8", "blue_9"]


def test_a_bot_takes_over_from_someone_idle_until_they_are_back(tmp_path):
    with running(tmp_path, pace=replace(BRISK, idle=0.2)) as site:
        ann, bo = site.table(house_rules=[site.stack("red_1 blue_8 blue_9", "blue_2")])
        bo.until(lambda: bo.answers)
        assert ann.catch_up().seats["Ann"]["away"] == "idle"
        ann.ask("away", away=False)
        assert ann.seats["Ann"]["away"] is None


def test_someone_alone_with_bots_is_never_hurried(tmp_path):
    with running(tmp_path, pace=replace(BRISK, idle=0, gone=0)) as site:
        [ann] = site.table(["Ann"], bots=1, house_rules=[site.stack("red_1 red_2", "blue_2")])
        time.sleep(0.3)
        assert (ann.catch_up().version, ann.seats["Ann"]["away"]) == (0, None)


def test_bots_wait_until_the_result_of_a_round_is_read(tmp_path):
    with running(tmp_path, pace=replace(BRISK, reading=3600)) as site:
        ann, bo = site.table(house_rules=[site.stack("red_1", "blue_2")])
        ann.ask("away", away=True)
        bo.until(lambda: bo.view["round"] == 2)
        time.sleep(0.3)
        bo.ask("ping")
        assert bo.view["round"] == 2
        bo.ask("ready")
        bo.until(lambda: bo.view["round"] == 3)


def test_a_bot_whose_choice_faults_makes_another_move(tmp_path):
    with running(tmp_path, pace=BRISK) as site:
        stacked = site.stack("red_1 red_2 red_3", "red_7 blue_2 blue_3", draws="green_9")
        [ann] = site.table(["Ann"], bots=1, house_rules=[stacked, "endless_seven"])
        ann.move("play red_1")
        ann.until(lambda: ("Ada", "draw") in moves_seen(ann))
        assert "never_done" in ann.latest["table"]["fault"]


def test_every_kind_of_bot_finishes_a_game_that_it_has_no_strategy_for(tmp_path):
    with running(tmp_path, pace=BRISK) as site:
        [ann] = site.table(["Ann"], game="fish_market", start=False)
        for bot in ("random", "smart", "search"):
            ann.ask("add_bot", bot=bot)
        ann.ask("start")
        ann.ask("away", away=True)
        assert ann.until(lambda: ann.view["over"]).view["winners"]
