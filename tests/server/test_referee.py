from server.support import refused


def hand(guest):
    return guest.catch_up().view["zones"]["hand"][guest.name]["cards"]


def test_the_first_move_to_arrive_wins_and_the_second_is_told_so(site):
    stacked = site.stack("red_1 red_2 red_3", "blue_1", "red_5 green_1 green_2")
    ann, _, cy = site.table(["Ann", "Bo", "Cy"], house_rules=[stacked, "jump_in"])
    cy.move("play red_5")
    cy.catch_up()
    assert cy.view["waiting"] == ["Ann"]  # so the move below is legal, and only stale
    with refused("stale", "quicker"):
        ann.ask("move", move="play red_1", seen=0)
    assert hand(ann) == ["red_1", "red_2", "red_3"]


def test_an_answer_survives_another_players_call(site):
    ann, bo = site.table(house_rules=[site.stack("red_1 red_2", "red_3 blue_1 blue_2")])
    ann.move("play red_1")
    ann.move("uno")
    bo.ask("move", move="play red_3", seen=1)
    assert hand(bo) == ["blue_1", "blue_2"]


def test_a_catch_that_lost_the_race_costs_nothing_even_where_false_catches_do(site):
    ann, bo = site.table(house_rules=[site.stack("red_1 red_2", "blue_1"), "false_catch"])
    ann.move("play red_1")
    ann.move("uno")
    with refused("stale"):
        bo.ask("move", move="catch Ann", seen=1)
    assert hand(bo) == ["blue_1"]


def test_a_double_tap_makes_one_move(site):
    ann, _ = site.table(house_rules=[site.stack("red_skip red_skip red_1 red_2", "blue_1")])
    ann.ask("move", move="play red_skip", seen=0)
    with refused("stale"):
        ann.ask("move", move="play red_skip", seen=0)
    with refused("stale"):
        ann.ask("move", move="play red_skip", seen=99)


def test_players_who_are_asked_together_all_answer_from_the_same_view(site):
    guests = site.table(["Ann", "Bo", "Cy"], game="fish_market")
    for amount, guest in enumerate(guests, 1):
        guest.ask("move", move=f"bid {amount}", seen=0)
    assert guests[0].catch_up().view["waiting"] == ["Cy"]


def test_an_illegal_move_and_a_question_about_it_give_the_rules_reason(site):
    ann, _ = site.table(house_rules=[site.stack("blue_1 red_2", "blue_2")])
    assert "colour in force" in ann.ask("why", move="play blue_1")["reason"]
    assert ann.ask("why", move="play red_2")["reason"] is None
    with refused("illegal", "colour in force"):
        ann.move("play blue_1")
    assert ann.catch_up().version == 0


def test_an_armed_call_goes_with_the_play_so_nobody_sees_a_chance_to_catch(site):
    ann, bo = site.table(house_rules=[site.stack("red_1 red_2", "blue_1")])
    ann.move("play red_1", armed=["uno"])
    states = [message for message in bo.catch_up().received if message["type"] == "state"]
    assert [state["version"] for state in states] == [0, 2]
    assert "catch Ann" not in [move["text"] for move in bo.view["moves"]]


def test_an_armed_call_follows_a_jump_in_which_allows_no_early_one(site):
    ann, bo = site.table(house_rules=[site.stack("blue_1", "red_5 blue_2"), "jump_in"])
    bo.move("play red_5", armed=["uno"])
    events = ann.catch_up().latest["state"]["events"]
    assert [event["move"] for event in events if event["kind"] == "move"] == ["play", "uno"]


def test_an_armed_call_is_dropped_with_a_refused_play_or_when_it_is_not_due(site):
    ann, bo = site.table(house_rules=[site.stack("red_1 blue_2", "red_2 red_3 red_4")])
    with refused("illegal"):
        ann.move("play blue_2", armed=["uno"])
    ann.move("play red_1")
    bo.move("play red_2", armed=["uno"])
    assert bo.version == 2
    with refused("malformed", "armed"):
        ann.move("draw", armed=["suggest Bo wild"])


def test_a_fault_is_shown_at_its_table_which_plays_on_like_the_others(site):
    others = site.table(house_rules=[site.stack("red_7 red_1 red_2", "blue_1")])
    ann, bo = site.table(house_rules=[site.stack("red_7 red_1 red_2", "blue_1"), "endless_seven"])
    with refused("fault"):
        ann.move("play red_7")
    assert "never_done" in bo.catch_up().latest["table"]["fault"]
    ann.move("play red_1")
    others[0].move("play red_7")
    assert others[0].latest["table"]["fault"] is None
