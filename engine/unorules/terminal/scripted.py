"""A match as plain lines in and out, with no clock: for pipes, screen readers and simple terminals."""

from __future__ import annotations

from typing import TextIO

from rich.console import Console
from rich.text import Text

from unorules.terminal import pages
from unorules.terminal.board import Board
from unorules.terminal.commands import Commands, Quit, is_quit
from unorules.terminal.ink import Lines, ink, joined, write
from unorules.terminal.menu import card_numbers, key, move_texts
from unorules.terminal.mover import number_in
from unorules.terminal.sitting import Sitting

_DECLINE = "wait"
_LONGEST_LINE = 4096
_RECENT = 8  # lines of the log
_CURTAIN = 100  # empty lines, which scroll a hand out of sight


class Scripted:
    def __init__(self, sitting: Sitting, console: Console, keys: TextIO) -> None:
        self._sitting, self._console, self._keys = sitting, console, keys
        self._holder = sitting.usual_viewer
        self._round = sitting.game.round
        # A match that is resumed starts with its last few lines.
        self._told = max(len(sitting.journal(self._holder).chapters[-1].entries) - _RECENT, 0)

    def run(self) -> None:
        sitting, game = self._sitting, self._sitting.game
        self._write([ink(pages.title(game.ruleset), "bold"), ink("Type `help` for help, or `quit`.")])
        self._write([Text(), pages.heading(f"Round {self._round}")])
        try:
            while not game.over:
                self._step()
                if game.round != self._round:
                    self._tell()
        finally:
            self._tell()
        self._write(pages.standings(game, sitting.looks, self._console.width))

    def _step(self) -> None:
        sitting = self._sitting
        plan = sitting.plan()
        racers = dict.fromkeys(choice.player for choice in sitting.new_chances())
        # Those who must answer come last, or the rest would never get their chance.
        for person in sorted(racers, key=lambda racer: racer in sitting.asked):
            if self._ask(person):
                return
        if plan:
            sitting.follow(plan)
        else:
            self._ask(sitting.asked[0])

    def _ask(self, person: str) -> bool:
        """Whether the person moved. One who is not being waited for may decline."""
        sitting, width = self._sitting, self._console.width
        choices, must = sitting.choices(person), person in sitting.asked
        self._tell()
        self._hand_to(person)
        view = sitting.game.view(person)
        board, journal = Board(view, sitting.looks, width), sitting.journal(person)
        self._write([Text(), *board.table("words")])
        self._write([ink("Direction: ") + board.direction()] if board.direction() else [])
        if sitting.usual_viewer is None:
            recent = journal.chapters[-1].entries[journal.own_move :]
            self._write([entry.text for entry in recent if entry.private])
        self._write(board.own_cards("words", card_numbers(choices, sitting.looks, person), journal.new_cards))
        self._write([ink(view["question"]["text"] if must else "You may move out of turn.", "bold")])
        self._write(move_texts(choices, person, width))
        self._write([] if must else [joined([key(len(choices) + 1), ink(_DECLINE)])])
        while True:
            line = self._read(f"{person}> ")
            if not must and (number_in(line) or line.casefold()) in ("", _DECLINE, str(len(choices) + 1)):
                return False
            if not line:
                continue
            reply = Commands(sitting, choices, person, width, plain=True).obey(line)
            self._write([*reply.page, *map(ink, [*sitting.take_notes(), *reply.notice.splitlines()])])
            # A script that has gone on to its next turn's move would otherwise never get past the chance.
            if reply.moved or (reply.refused and not must):
                return reply.moved

    def _hand_to(self, person: str) -> None:
        if person != self._holder and self._keys.isatty():
            if self._holder:
                recent = self._sitting.journal(None).chapters[-1].entries[-_RECENT:]
                self._write([Text()] * _CURTAIN + [entry.text for entry in recent])
            if is_quit(self._read(f"Pass the keyboard to {person}, and press Enter. ")):
                raise Quit
        self._holder = person

    def _read(self, prompt: str) -> str:
        self._console.print(ink(prompt), end="", soft_wrap=True)
        try:
            line = rest = self._keys.readline(_LONGEST_LINE)
        except KeyboardInterrupt:
            self._console.print()  # the farewell gets a line of its own
            raise
        while rest and not rest.endswith("\n"):
            rest = self._keys.readline(_LONGEST_LINE)
        text = line.lstrip("\ufeff").strip()
        if not (line and self._keys.isatty() and self._console.is_terminal):
            self._console.print(ink(text[:200]), soft_wrap=True)
        if not line:
            raise Quit
        return text

    def _tell(self) -> None:
        sitting = self._sitting
        journal = sitting.journal(sitting.usual_viewer)
        for chapter in journal.chapters[self._round - 1 :]:
            if chapter.round != self._round:
                self._write(pages.standings(sitting.game, sitting.looks, self._console.width))
                self._write([Text(), pages.heading(f"Round {chapter.round}")])
                self._round, self._told = chapter.round, 0
            self._write([entry.text for entry in chapter.entries[self._told :]])
            self._told = len(chapter.entries)
        journal.seal()
        self._write([ink(note) for note in sitting.take_notes()])

    def _write(self, lines: Lines) -> None:
        write(self._console, lines)
