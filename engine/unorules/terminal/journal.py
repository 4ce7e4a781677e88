"""What one viewer has seen happen, as a few short lines for each turn."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from rich.text import Text

from unorules.game.game import Game
from unorules.terminal.ink import Json, ink
from unorules.terminal.looks import Looks

YOU = "You"
_LONGEST_RUN = 78


def sentence(event: Json, looks: Looks) -> Text:
    text = Text()
    for part in event["parts"]:
        if "card" in part:
            text += looks.label(part["card"])
        elif "paint" in part:
            text += looks.painted(part["text"], part)
        elif part.get("player") == YOU:
            text += ink(YOU if text.plain.rstrip()[-1:] in ".!?" else YOU.lower(), "bold")
        else:
            text += ink(part["text"])
    return text


@dataclass
class Entry:
    """Sentences in a row about one player."""

    subject: str | None
    text: Text
    private: bool


@dataclass
class Chapter:
    round: int
    entries: list[Entry] = field(default_factory=list)
    last_move: int | None = None  # the entry that tells of it


class Journal:
    def __init__(self, game: Game, viewer: str | None, looks: Looks) -> None:
        self.chapters: list[Chapter] = []
        self.own_move = 0  # the entry of this round that tells of the viewer's last answer
        self.new_cards: Counter[tuple[str, str]] = Counter()  # by zone, since that answer
        self._game, self._viewer, self._looks = game, viewer, looks
        self._events = 0
        self._sealed = False
        self._told_a_secret = False  # since that answer

    def catch_up(self) -> Journal:
        events = self._game.events(self._viewer, since=self._events)
        self._events += len(events)
        for event in events:
            self._note(event)
        return self

    def seal(self) -> None:
        """The last line has been printed, and can grow no more."""
        self._sealed = True

    @property
    def just_dealt(self) -> bool:
        return self.chapters[-1].last_move is None

    @property
    def has_secrets(self) -> bool:
        """Whether the viewer has learnt anything since their last answer that others have not."""
        return bool(self.new_cards) or self._told_a_secret

    def _note(self, event: Json) -> None:
        if event["kind"] == "round":
            self.chapters.append(Chapter(event["round"]))
            self.own_move, self._told_a_secret = 0, False
            self.new_cards.clear()
        elif event["kind"] == "move":
            self._move(event)
        elif event["text"]:
            self._tell(event, event["parts"][0].get("player"))
        elif event["kind"] != "message" and self._viewer and not self.just_dealt:
            self._cards_moved(event)

    def _move(self, event: Json) -> None:
        chapter, move = self.chapters[-1], self._looks.moves[event["move"]]
        self._tell(event, event["player"])
        chapter.last_move = len(chapter.entries) - 1
        if event["player"] == self._viewer and move["answers"] and not move["automatic"]:
            self.own_move, self._told_a_secret = chapter.last_move, False
            self.new_cards.clear()

    def _cards_moved(self, event: Json) -> None:
        source, target = event.get("source"), event["target"]
        if event["kind"] == "put" and event["card"]:
            if target["player"] == self._viewer:
                self.new_cards[target["zone"], event["card"]] += 1
        elif event["kind"] != "shuffle" and source != target:
            # A hand that left, or was turned over, took its new cards with it.
            changed = [source] if event["kind"] == "put" else [source, target]
            if any(place and place["player"] == self._viewer for place in changed):
                self.new_cards.clear()

    def _tell(self, event: Json, subject: str | None) -> None:
        entries, text = self.chapters[-1].entries, sentence(event, self._looks)
        private = bool(event.get("private"))
        self._told_a_secret |= private
        last = entries[-1] if entries and not self._sealed else None
        self._sealed = False
        if last and subject in (None, last.subject) and last.text.cell_len + text.cell_len < _LONGEST_RUN:
            last.text = last.text + " " + text
            last.private |= private
        else:
            entries.append(Entry(subject, text, private))
