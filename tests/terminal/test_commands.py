import pytest
from terminal.support import GO_FISH, rigged, sit
from unorules import Game, load
from unorules.terminal.commands import Commands, Quit

HAND = "red_1 red_skip red_draw_two blue_5 green_7 wild_draw_four"


def typed(sitting, line, viewer="You"):
    return Commands(sitting, sitting.choices(viewer), viewer, 80).obey(line)


def table(hand=HAND, **more):
    return sit(rigged({"You": hand, "Ada Lee": "green_1 green_2", "Max": "green_3 green_4"}, **more))


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("1", "play red_1"),
        ("[2]", "play red_skip"),
        ("2.", "play red_skip"),
        ("red-1", "play red_1"),
        (" 02 ", "play red_skip"),
        ("play red_1", "play red_1"),
        ("PLAY Red_1", "play red_1"),
        ("red 1", "play red_1"),
        ("R1", "play red_1"),
        ("p r1", "play red_1"),
        ("rs", "play red_skip"),
        ("skip", "play red_skip"),
        ("Red Draw Two", "play red_draw_two"),
        ("r+2", "play red_draw_two"),
        ("rd2", "play red_draw_two"),
        ("+4", "play wild_draw_four"),
        ("w4", "play wild_draw_four"),
        ("blue", "play blue_5"),
        ("d", "draw"),
        ("Draw", "draw"),
        ("suggest ada lee G1", "suggest Ada Lee green_1"),
        ("suggest p3 wild", "suggest Max wild"),
        ("you: b5", "play blue_5"),
        ("you: 2", "play red_skip"),
        ("play 1", "play red_1"),
        ("Play 3", "play red_draw_two"),
    ],
)
def test_a_move_can_be_typed_in_many_ways(line, move):
    sitting = table()
    assert typed(sitting, line).moved
    assert sitting.game.history == [("You", move)]


@pytest.mark.parametrize(
    ("line", "explanation"),
    [
        ("g7", "rule play_or_draw, official.yaml:"),
        ("r2", "There is no Red 2"),  # and it is not taken for the Draw Two
        ("wild", "There is no Wild in"),  # nor this for the Wild Draw Four
        ("pass", "`pass` is not a choice now"),
        ("uno", "rule call_early"),
        ("catch max", "rule catch_a_player"),
        ("red", "could be `play red_1`, `play red_skip` or `play red_draw_two`"),
        ("play red_55", "Did you mean `red_5`?"),
        ("play 5", "For `play wild_draw_four`, type just `5`"),  # or it could be the Blue 5
        ("play 9", "none of your moves"),  # and the y of `play` does not start `yellow`
        ("catch", "`catch` is refused"),
        ("suggest max", "Write `suggest PLAYER CARD`"),
        ("drwa", "Did you mean `draw`?"),
        ("red skp", "Did you mean `play red_skip`?"),
        ("hlep", "Did you mean `help`?"),
        ("q", "Did you mean `quit`?"),
        ("+4 mauve", "none of your moves"),
        ("skip green", "none of your moves"),  # the Red Skip asks for no colour
        ("draw red", "Write `draw`, with nothing after it"),
        ("0", "Choose from 1 to 6"),
        ("9" * 5000, "Choose from 1 to 6"),
        ("²", "none of your moves"),
        ("-1", "none of your moves"),
        ("1.0", "none of your moves"),
        ("s max w", "none of your moves"),  # an unlisted move must be named in full
        ("x" * 5000, "none of your moves"),
        ("save a\0b", "null"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_is_explained_and_changes_nothing(line, explanation):
    sitting = table()
    assert explanation in typed(sitting, line).notice
    assert sitting.game.history == []


@pytest.mark.parametrize("line", ["uno r1", "r1 UNO!", "play red_1 uno"])
def test_a_call_can_go_with_a_card(line):
    sitting = table("red_1 blue_2")
    typed(sitting, line)
    assert [move for _, move in sitting.game.history] == ["uno", "play red_1"]


@pytest.mark.parametrize("line", ["uno 2", "2 uno"])
def test_a_number_beside_a_call_is_the_menus(line):
    sitting = table("red_2 red_9")
    typed(sitting, line)
    assert [move for _, move in sitting.game.history] == ["uno", "play red_9"]


@pytest.mark.parametrize(
    ("line", "moves"),
    [
        ("wild blue", ["play wild", "color blue"]),
        ("play wild G", ["play wild", "color green"]),
        ("uno w y", ["uno", "play wild", "color yellow"]),
        ("r7 max", ["play red_7", "swap Max"]),
    ],
)
def test_a_card_can_go_with_the_answer_to_its_question(line, moves):
    sitting = table("red_7 wild", house_rules=["seven_zero"])
    assert typed(sitting, line).moved
    assert [move for _, move in sitting.game.history] == moves


def test_a_slip_gives_away_no_hidden_card():
    sitting = sit(rigged({"Ann": "red_skip red_1", "Bo": "blue_1"}), ["Ann", "Bo"])
    assert "skip" not in Commands(sitting, [], None, 80).obey("ann: red skp").notice


def test_a_call_is_not_spent_on_a_refused_card():
    sitting = table("red_1 blue_2")
    assert typed(sitting, "uno b2").refused
    assert sitting.game.history == []


def test_a_call_that_cannot_come_first_comes_last():
    game = rigged({"Ada": "blue_1 blue_2", "You": "red_5 blue_3"}, house_rules=["jump_in"])
    typed(sit(game), "r5 uno")
    assert game.history == [("You", "play red_5"), ("You", "uno")]


def test_a_move_with_two_parameters_has_short_forms():
    sitting = sit(Game(load(GO_FISH), ["You", "Ada", "Max"], seed=1))
    for player in sitting.game.players:
        sitting.make(player, sitting.game.legal_moves(player)[0])
    move = sitting.game.legal_moves("You")[-1]
    assert typed(sitting, f"m{move.arguments[1]}").moved
    assert sitting.game.history[-1] == ("You", str(move))


def test_a_rulesets_move_wins_over_a_command_of_its_name():
    offer = {"text": "Give up.", "in": "turn_start", "offers": {"quit": True}}
    sitting = table(moves={"quit": {"text": "Give up the turn."}}, rules={"give_up": offer})
    assert typed(sitting, "quit").moved
    with pytest.raises(Quit):
        typed(sitting, "/quit")


def test_the_pages_tell_of_the_rules_in_force():
    sitting = table(house_rules=["stacking"])

    def page(line):
        return " ".join(" ".join(row.plain for row in typed(sitting, line).page).split())

    assert "suggest PLAYER CARD" in page("HELP")
    assert "`play red_1` or `r1`" in page("?")
    assert "stack_mix = same" in page("rules")
    assert "Bluffing is allowed" in page("rules bluff")
    assert "stack_mix" not in page("rules bluff")
    assert "[6] draw" in page("moves")
    assert "Your hand (6)" in page("table")
