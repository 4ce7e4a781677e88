"""The live table, on a screen that has no clock: a test says when the time runs out."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pytest
from terminal.support import GO_FISH, faulty, rigged, sit
from unorules import Game, RuleFault, load
from unorules.terminal.live import Live
from unorules.terminal.scene import Scene

TIME_IS_UP = None
PASS_LEFT = str(Path(__file__).parents[2] / "examples" / "pass_left.yaml")


@dataclass
class Frame:
    text: str
    prompt: str
    seconds: float | None
    clock: bool


class FakeScreen:
    width = 79

    def __init__(self, lines):
        self.lines, self.frames = list(lines), []

    def ask(self, picture, prompt, seconds=None, clock=False):
        text = "\n".join(line.plain for line in picture(self.width, 23))
        self.frames.append(Frame(text, prompt, seconds, clock))
        if not self.lines:
            raise EOFError
        assert self.lines[0] is not TIME_IS_UP or seconds is not None, prompt
        return self.lines.pop(0)

    def read(self, lines, prompt, backwards=False):
        return self.ask(lambda *_: lines, prompt)


def play(sitting, *lines):
    screen = FakeScreen(lines)
    with suppress(EOFError):
        Live(sitting, screen, pace=1).run()
    return screen.frames


def test_playable_cards_are_raised_and_numbered():
    [frame] = play(sit(rigged({"You": "red_1 green_2 blue_5", "Ada": "red_3"})))
    hand = [line.rstrip() for line in frame.text.partition("Your hand (3):\n")[2].splitlines()]
    assert hand == [
        "╭───╮       ╭───╮",
        "│▲ R│ ╭───╮ │● B│",
        "│ 1 │ │■ G│ │ 5 │",
        "╰───╯ │ 2 │ ╰───╯",
        " [1]  ╰───╯  [2]",
        "Play: [1] ▲ Red 1  [2] ● Blue 5    [3] Draw",
    ]
    assert frame.seconds is None


def test_a_new_chance_gets_one_long_pause():
    hands = {
        "Ada": "red_1 blue_1 blue_2",
        "Max": "green_2 green_3",
        "Ivy": "green_4 green_6",
        "You": "red_1 blue_3",
    }
    game = rigged(hands, house_rules=["jump_in", "draw_ends_turn"])
    game.apply("Ada", "play red_1")
    frames = play(sit(game, bots=["casual"]), TIME_IS_UP, "r1")
    assert [frame.seconds for frame in frames[:2]] == [4, 1]
    assert frames[0].prompt.startswith("Quick!")
    assert game.history[-1] == ("You", "play red_1")


def test_a_call_that_is_always_open_pauses_only_when_it_is_worth_making():
    hands = {
        "Ada": "red_1 red_2 red_3",
        "Max": "red_4 red_6",
        "Ivy": "red_7 red_8 red_9",
        "You": "blue_1 blue_2",
    }
    sitting = sit(rigged(hands, house_rules=["false_catch"]))
    assert sitting.new_chances() == []
    sitting.make("Ada", "play red_1")
    assert sitting.new_chances() == []
    sitting.make("Max", "play red_4")
    assert [str(choice.move) for choice in sitting.new_chances()] == ["catch Max"]


def test_the_end_of_a_round_waits_to_be_read():
    *_, end, deal = play(sit(rigged({"You": "red_1", "Ada": "blue_9 wild"})), "1", "")
    assert (end.prompt, end.seconds) == ("Press Enter for round 2", None)
    assert "Ada held ● Blue 9, Wild (59 points)." in end.text
    assert "Your hand" not in end.text
    assert "Round 2" in deal.text


def test_a_line_typed_on_a_page_is_obeyed():
    game = rigged({"You": "red_1", "Ada": "blue_9 wild"})
    frames = play(sit(game), "help", "moves", "1", "rules bluff")
    assert game.history == [("You", "play red_1")]
    assert "Bluffing is allowed" in " ".join(frames[-1].text.split())


def test_people_at_one_keyboard_never_see_each_others_cards():
    game = rigged({"Ann": "red_1 red_2 red_3", "Bo": "green_7 green_8 green_9"})
    frames = play(sit(game, ["Ann", "Bo"]), "", "r1", "ann", "", "", "draw")
    signs = {"Ann": ("│ 2 │", "│ 3 │"), "Bo": ("│ 7 │", "│ 8 │")}
    showing = ["".join(p for p in signs if all(sign in frame.text for sign in signs[p])) for frame in frames]
    assert showing == ["", "Ann", "", "Ann", "", "Bo", "Bo"]
    assert frames[2].prompt == "Pass the keyboard to Bo, and press Enter"
    assert "It was" in frames[-1].text
    assert frames[-1].seconds is None


def test_people_at_one_keyboard_can_catch_each_other_but_no_card_is_given_away():
    game = rigged(
        {"Ann": "red_1 red_2", "Bo": "green_7 green_8", "Cy": "red_1 blue_1"}, house_rules=["jump_in"]
    )
    frames = play(sit(game, ["Ann", "Bo", "Cy"]), "", "r1", "catch ann", "cy: catch ann")
    assert "Ann: UNO!" in frames[2].text
    assert "Cy: Play" not in frames[2].text
    assert "Whose move is that?" in frames[3].text
    assert game.history[-1] == ("Cy", "catch Ann")


def test_a_question_to_everyone_gives_each_person_time():
    hands = {"Ada": "red_9 red_2 red_3", "Ann": "blue_1 blue_2", "Bo": "blue_3 blue_4"}
    game = rigged(hands, house_rules=["slap_nine"])
    game.apply("Ada", "play red_9")
    frames = play(sit(game, ["Ann", "Bo"]), "2", "slap", TIME_IS_UP)
    assert [frame.seconds for frame in frames[:2]] == [4, 4]
    assert [player for player, _ in game.history[1:]] == ["Bo", "Ann", "Ada"]


def test_only_a_race_has_a_clock():
    def first_frame(card, house_rule):
        game = rigged({"Ada": f"{card} red_2 red_3", "You": "blue_1 blue_2"}, house_rules=[house_rule])
        game.apply("Ada", f"play {card}")
        assert len(game.waiting) == 2
        return play(sit(game))[0]

    assert first_frame("red_9", "slap_nine").clock
    assert not first_frame("red_1", PASS_LEFT).clock


def test_a_hand_is_hidden_once_its_drawn_card_is_played():
    hands = {"Ann": "blue_1 blue_2", "Bo": "green_7 green_8"}
    game = rigged(hands, change={"define": {"playable": "true"}})
    frames = play(sit(game, ["Ann", "Bo"]), "", "draw", "1")
    assert [move.split()[0] for _, move in game.history] == ["draw", "play"]
    assert frames[-1].prompt.startswith("Pass the keyboard")


def test_explaining_a_move_does_not_shrink_the_cards():
    hands = {"Ada": "wild_draw_four red_1 red_2", "You": "blue_1 blue_2", "Max": "red_3", "Ivy": "red_4"}
    game = rigged(hands)
    game.apply("Ada", "play wild_draw_four")
    game.apply("Ada", "color red")
    [frame] = play(sit(game))
    assert "[1] Accept (Draw the cards that are owed)" in frame.text
    assert "│● B│" in frame.text
    assert "│ +4│" in frame.text
    assert len(frame.text.splitlines()) <= 23


def test_a_fault_is_shown_and_another_move_is_made():
    game = rigged({"You": "red_1 red_2 blue_3", "Ada": "red_3 green_4 green_6"}, **faulty("card != red_2"))
    frames = play(sit(game), "r1", "r2", TIME_IS_UP)
    assert "The rules fail" in frames[1].text
    assert "broken" in frames[3].text
    assert game.history == [("You", "play red_2"), ("Ada", "draw")]


def test_a_fault_that_no_move_avoids_ends_the_match():
    game = rigged({"Ada": "red_3 red_4 red_6", "You": "blue_1"}, house_rules=["must_play"], **faulty("true"))
    with pytest.raises(RuleFault):
        play(sit(game), TIME_IS_UP)


@pytest.mark.parametrize(
    ("ruleset", "house_rules", "players", "penalties"),
    [
        ("official", [], 10, 0),
        ("official", [], 10, 6),
        ("official", [], 4, 6),
        ("official", ["open_hands"], 6, 0),
        ("official", ["double_deck", "false_catch"], 20, 0),
        ("official", ["double_deck", "open_hands"], 20, 0),
        ("flip", [], 10, 0),
        ("crazy_eights", [], 4, 0),
        (GO_FISH, [], 2, 0),
    ],
)
def test_the_whole_table_fits_a_small_terminal(ruleset, house_rules, players, penalties):
    game = Game(load(ruleset, house_rules), players, seed=2)
    you = game.waiting[0]
    for _ in range(penalties):
        game.apply(you, f"suggest {game.players[game.players.index(you) - 1]} wild")
    sitting = sit(game, [you])
    lines = Scene(sitting, you, sitting.choices(you), "").picture(79, 23)
    text = "\n".join(line.plain for line in lines)
    assert len(lines) <= 23
    assert max(line.cell_len for line in lines) <= 79
    assert all(f" {player} " in text for player in game.players)
    assert f"hand ({game.view(you)['zones']['hand'][you]['size']})" in text
