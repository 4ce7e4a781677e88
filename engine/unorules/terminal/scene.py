"""Fits the table, the log, a hand and its moves into whatever size the terminal has."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text

from unorules.terminal import pages
from unorules.terminal.board import Board, Size
from unorules.terminal.ink import Lines, fitted, ink, joined, wrapped
from unorules.terminal.menu import Choice, card_numbers, menu
from unorules.terminal.sitting import Sitting

# The sizes of the table and of the hand, from the handsomest to the smallest.
_LAYOUTS: tuple[tuple[Size, Size], ...] = (
    ("cards", "cards"),
    ("words", "cards"),
    ("cards", "chips"),
    ("words", "chips"),
    ("chips", "chips"),
)
_WIDEST = 110
_SHORTEST_LOG = 4
_SQUEEZED_LOG = 2
_TALLEST = 34


@dataclass(frozen=True)
class Scene:
    sitting: Sitting
    viewer: str | None
    choices: Sequence[Choice]
    notice: str

    def picture(self, width: int, height: int) -> Lines:
        sitting, viewer, width = self.sitting, self.viewer, min(width, _WIDEST)
        board = Board(sitting.game.view(viewer), sitting.looks, width)
        numbers = card_numbers(self.choices, sitting.looks, viewer) if viewer else {}
        hint = "To see your cards out of turn, type your name." if sitting.people and not viewer else ""
        below = menu(self.choices, viewer, sitting.looks, width) or [ink(hint, "dim")]
        notice = [row for line in self.notice.splitlines() for row in wrapped(ink(line, "yellow"), width)]
        # What explains a move takes its lines from the log, so that the cards keep their size.
        explaining = len(below) - max(len(menu(self.choices, viewer, sitting.looks, width, False)), 1)
        rule = ink(sitting.looks.sign("─", "-") * width, "dim")
        for table_size, own_size in _LAYOUTS:
            top = [self._heading(board, width), *board.table(table_size), rule]
            bottom = [rule, *board.own_cards(own_size, numbers, sitting.journal(viewer).new_cards), *below]
            room = height - len(top) - len(bottom)
            last_with_every_card = (table_size, own_size) == _LAYOUTS[-2]
            if room >= (1 if last_with_every_card else max(_SHORTEST_LOG - explaining, _SQUEEZED_LOG)):
                break
        # A notice takes its lines from the log, so that the table does not jump.
        room = max(min(room, max(_TALLEST - len(top) - len(bottom), 2 * _SHORTEST_LOG)) - len(notice), 1)
        return [*top, *([Text()] * room + self._log(width, room))[-room:], *bottom, *notice]

    def _heading(self, board: Board, width: int) -> Text:
        game = self.sitting.game
        title = ink(pages.title(game.ruleset), "bold")
        facts = joined([ink(f"Round {game.round}"), board.direction()], "   ")
        hinted = joined([facts, ink("help, rules, quit", "dim")], "   ")
        facts = hinted if hinted.cell_len + len(game.ruleset.title) + 2 <= width else facts
        return fitted(title, width - facts.cell_len - 2) + "  " + facts

    def _log(self, width: int, room: int) -> Lines:
        """What came before the viewer's last answer is dimmed."""
        journal, rows = self.sitting.journal(self.viewer), []
        for index, entry in list(enumerate(journal.chapters[-1].entries))[-room:]:
            text = entry.text.copy()
            if index < journal.own_move:
                text.stylize("dim")
            rows += wrapped(text, width, indent=2)
        return rows
