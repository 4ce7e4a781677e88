"""Does what a typed line says: a move, or one of the terminal's own commands."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from unorules.game.errors import IllegalMove, MalformedMove, SaveError
from unorules.game.notation import Move
from unorules.source.text import listing, quoted
from unorules.terminal import pages
from unorules.terminal.ink import Lines
from unorules.terminal.menu import Choice, move_texts
from unorules.terminal.short_forms import words
from unorules.terminal.sitting import Sitting

_QUIT = ("quit", "exit")
_MOST_LISTED = 8


class Quit(Exception):
    pass


@dataclass
class Reply:
    moved: bool = False
    refused: bool = False  # by a rule, though it was understood
    notice: str = ""
    page: Lines = field(default_factory=list)
    taken_by: str | None = None  # a person who asks for the keyboard


def is_quit(line: str) -> bool:
    return line.strip().casefold() in _QUIT


def number_in(line: str) -> str | None:
    """The digits of a line such as `3`, `3.` or `[3]`."""
    found = re.fullmatch(r"[\[(#]?(\d+)[\]).]?", line)
    return found[1] if found else None


class Commands:
    """`choices` are what the screen has numbered, and `viewer` is whose cards it shows."""

    def __init__(self, sitting: Sitting, choices: Sequence[Choice], viewer: str | None, width: int) -> None:
        self._sitting, self._choices, self._viewer, self._width = sitting, choices, viewer, width

    def obey(self, line: str) -> Reply:
        line = line.strip()
        # A ruleset may have a move with a command's name. The command is then still there, after a slash.
        if line.casefold().partition(" ")[0] not in self._sitting.looks.moves and (
            reply := self.command(line.removeprefix("/"))
        ):
            return reply
        if digits := number_in(line):
            return self._numbered(digits)
        person, colon, rest = line.partition(":")
        named = [each for each in self._sitting.people if each.casefold() == person.strip().casefold()]
        if named and colon:
            return self._move(named[0], rest.strip())
        if self._viewer:
            return self._move(self._viewer, line)
        return Reply(taken_by=named[0]) if named else self._anyones_move(line)

    def command(self, line: str) -> Reply | None:
        """None if the line is not a command."""
        sitting = self._sitting
        name, _, rest = line.partition(" ")
        if is_quit(line):
            raise Quit
        match name.casefold():
            case "help" | "?":
                return Reply(page=pages.help_page(sitting, self._choices, self._width))
            case "rules":
                page = pages.rules_page(sitting.game.ruleset, rest.strip(), self._width)
                return Reply(page=page, notice="" if page else f"No rule mentions {quoted(rest)}.")
            case "moves":
                page = move_texts(self._choices, self._viewer, self._width)
                return Reply(page=page, notice="" if page else "There is no move to make just now.")
            case "log":
                return Reply(page=pages.log_page(sitting.journal(self._viewer)))
            case "save":
                return self._save(rest.strip())
        return None

    def _save(self, name: str) -> Reply:
        sitting = self._sitting
        if name:
            try:
                sitting.save_to(Path(os.path.expanduser(name)))
            except (SaveError, ValueError) as error:
                return Reply(notice=str(error))
        if sitting.file is None or sitting.save_error:
            return Reply(notice="Name a file to save to, as in `save match.json`.")
        return Reply(notice=f"The match is saved in {sitting.file.path}, and will be after every move.")

    def _numbered(self, line: str) -> Reply:
        choices = self._choices
        if len(line) > 9 or not 1 <= int(line) <= len(choices):
            span = f"Choose from 1 to {len(choices)}." if len(choices) > 1 else "The only one is 1."
            return Reply(notice=f"There is no move {quoted(line)}. {span}" if choices else self._not_now())
        choice = choices[int(line) - 1]
        return self._make(choice.player, choice.move)

    def _not_now(self) -> str:
        return f"You have no move just now: the game is waiting for {listing(self._sitting.game.waiting)}."

    def _anyones_move(self, line: str) -> Reply:
        """With no hand on show, the words must fit just one of the choices that everyone can see."""
        people = self._sitting.people
        meant = self._sitting.short_forms.meanings(line, [choice.move for choice in self._choices])
        fitting = [choice for choice in self._choices if choice.move in meant]
        if len(fitting) == 1:
            return self._make(fitting[0].player, fitting[0].move)
        if not people:
            return Reply(notice="Only bots are playing. Type `help` for what you can do.")
        return Reply(notice=f"Whose move is that? Put a name first, as in {quoted(f'{people[0]}: {line}')}.")

    def _move(self, person: str, line: str) -> Reply:
        game, meanings = self._sitting.game, self._sitting.short_forms.meanings
        legal = game.legal_moves(person)
        meant = meanings(line, legal)
        if not meant and (reply := self._armed(person, line)):
            return reply
        if len(meant) == 1:
            return self._make(person, meant[0])
        if meant and meant[0] in legal:
            return Reply(notice=self._which(line, person, meant))
        refusals = {game.why_not(person, move) for move in meant[:_MOST_LISTED]}
        if len(refusals) == 1 and None not in refusals:
            return self._make(person, meant[0])
        if line.casefold().partition(" ")[0] in self._sitting.looks.moves:
            return self._make(person, line.casefold())
        return Reply(notice=f"{quoted(line)} is none of your moves. Type a move's number or name, or `help`.")

    def _which(self, line: str, person: str, meant: list[Move]) -> str:
        if person != self._viewer:
            return f"{quoted(line)} could be more than one move."
        shown = [quoted(move) for move in meant[:_MOST_LISTED]] + ["more"] * (len(meant) > _MOST_LISTED)
        return f"{quoted(line)} could be {listing(shown, 'or')}."

    def _armed(self, person: str, line: str) -> Reply | None:
        """An answer and a call together. The call is made first if it can be, and otherwise last."""
        sitting, typed = self._sitting, line.split()
        armable = {words(name): name for name, move in sitting.looks.moves.items() if move["armable"]}
        for word, rest in ((typed[0], typed[1:]), (typed[-1], typed[:-1])) if len(typed) > 1 else ():
            call = armable.get(words(word))
            meant = sitting.short_forms.meanings(" ".join(rest), sitting.game.legal_moves(person))
            if call is None or len(meant) != 1:
                continue
            early = not sitting.game.why_not(person, meant[0]) and self._make(person, call).moved
            reply = self._make(person, meant[0])
            if reply.moved and not early:
                reply.notice = self._make(person, call).notice
            reply.moved |= early
            return reply
        return None

    def _make(self, person: str, move: Move | str) -> Reply:
        try:
            self._sitting.make(person, move)
        except MalformedMove as error:
            return Reply(notice=error.refusal.reason)
        except IllegalMove as error:
            refusal = error.refusal
            place = (
                f" (rule {refusal.rule}, {Path(refusal.file).name}:{refusal.line})" if refusal.file else ""
            )
            return Reply(refused=True, notice=f"{quoted(move)} is refused. {refusal.reason}{place}")
        return Reply(moved=True)
