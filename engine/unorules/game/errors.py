"""What a game raises."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal

from unorules.source.positions import Position


class SetupError(ValueError):
    """The players, or a bot, cannot be seated."""


class SaveError(ValueError):
    """A match cannot be saved, or the text is no match that this release can restore."""


class Refusal(str):
    """Why a move is refused, ending with the rule and its place."""

    reason: str
    rule: str | None
    file: str | None
    line: int | None

    @classmethod
    def because(cls, reason: str, rule: str | None = None, position: Position | None = None) -> Refusal:
        refusal = cls(f"{reason} ({rule}, {position})" if position else reason)
        refusal.reason, refusal.rule = reason, rule
        refusal.file, refusal.line = (position.source.path, position.line) if position else (None, None)
        return refusal


class IllegalMove(ValueError):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


class MalformedMove(IllegalMove):
    """The text is no move of this ruleset, or the player is not at the table."""


FaultKind = Literal["limit", "clash", "value", "stuck"]


class RuleFault(Exception):
    """The rules went wrong: they clashed, passed a limit, misused a value, or left no answer."""

    def __init__(self, kind: FaultKind, reason: str, rules: Iterable[str], position: Position) -> None:
        self.kind = kind
        self.reason = reason
        self.rules = tuple(dict.fromkeys(rules))
        self.position = position
        self.file, self.line = position.source.path, position.line
        super().__init__(f"{position}: {reason} (in {', '.join(self.rules)})")

    def __reduce__(self) -> tuple[Any, ...]:
        return RuleFault, (self.kind, self.reason, self.rules, self.position)
