"""The numbered moves that people can choose from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from rich.text import Text

from unorules.game.notation import Move
from unorules.terminal.ink import Lines, flowed, ink, joined
from unorules.terminal.looks import Looks

_LONGEST_GROUP = 24


@dataclass(frozen=True)
class Choice:
    player: str
    move: Move


Numbered = tuple[int, Choice]


def key(number: object) -> Text:
    return ink(f"[{number}]", "bold cyan")


def card_numbers(choices: Sequence[Choice], looks: Looks, player: str) -> dict[str, int]:
    """For each card that a move takes, its number; or 0 if it has several, or the move takes more."""
    numbers: dict[str, int] = {}
    for number, choice in enumerate(choices, 1):
        for type_, word in _typed(choice.move, looks):
            if type_ == "Card" and choice.player == player:
                numbers[word] = 0 if word in numbers or len(choice.move.arguments) > 1 else number
    return numbers


def move_texts(choices: Sequence[Choice], viewer: str | None, width: int) -> Lines:
    """Every choice, just as it can be typed."""
    return flowed(
        (
            joined([key(number), _owner(choice, viewer), ink(choice.move)])
            for number, choice in enumerate(choices, 1)
        ),
        width,
    )


def menu(
    choices: Sequence[Choice], viewer: str | None, looks: Looks, width: int, explained: bool = True
) -> Lines:
    items: Lines = []
    for _, group in groupby(enumerate(choices, 1), lambda entry: (entry[1].player, entry[1].move.name)):
        if items:
            items[-1] += "  "
        items += _items(list(group), viewer, looks, explained)
    return flowed(items, width)


def _items(group: list[Numbered], viewer: str | None, looks: Looks, explained: bool) -> Iterator[Text]:
    """Choices of one move, which is named once."""
    first, choice = group[0]
    label = joined([_owner(choice, viewer), ink(looks.moves[choice.move.name]["label"])])
    if not choice.move.required:
        label.stylize("bold magenta")
    if len(group) == 1:
        move = looks.moves[choice.move.name]
        obvious = move["parameters"] or move["tap"] or move["automatic"]
        meaning = f"({move['text'].removesuffix('.')})" if explained and move["text"] and not obvious else ""
        yield joined([key(first), label, _arguments(choice.move, looks), ink(meaning, "dim")])
    elif len(group) <= _LONGEST_GROUP:
        for number, each in group:
            yield joined(
                [label + ":" if number == first else Text(), key(number), _arguments(each.move, looks)]
            )
    else:
        yield joined(
            [key(f"{first}-{group[-1][0]}"), label, ink(f"(type `{choice.move}`, or `moves` for all)")]
        )
        if len(choice.move.arguments) > 1:
            for values in zip(*(_typed(each.move, looks) for _, each in group), strict=True):
                yield joined((looks.value(*value) for value in dict.fromkeys(values)), " / ") + ";"


def _owner(choice: Choice, viewer: str | None) -> Text:
    return Text() if choice.player == viewer else ink(f"{choice.player}:")


def _typed(move: Move, looks: Looks) -> list[tuple[str, str]]:
    types = [parameter["type"] for parameter in looks.moves[move.name]["parameters"]]
    # A move that hides its base's can differ from it in its parameters.
    return list(
        zip(
            types if len(types) == len(move.arguments) else [""] * len(move.arguments),
            move.arguments,
            strict=True,
        )
    )


def _arguments(move: Move, looks: Looks) -> Text:
    return joined(looks.value(*value) for value in _typed(move, looks))
