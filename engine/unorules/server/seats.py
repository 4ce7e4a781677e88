"""Who sits at a table."""

from __future__ import annotations

import hashlib
import secrets
import time
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from unorules.server.limits import Refused
from unorules.server.messages import Json

_BOT_NAMES = "Ada Bolt Cog Dot Echo Fizz Gizmo Hex Iota Jinx Kit Lux Mo Nix Ohm Pip Quark Rivet Sprig Tock"


@dataclass(eq=False)
class Seat:
    name: str
    bot: str | None = None
    key: str | None = None  # the digest of a person's token
    away: Literal["asked", "idle", "gone"] | None = None  # why a bot plays for this person
    heard_at: float = field(default_factory=time.monotonic)

    @property
    def automatic(self) -> bool:
        return bool(self.bot or self.away)

    def stored(self) -> Json:
        return {"name": self.name, "bot": self.bot, "key": self.key}


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def person(name: str, others: Sequence[Seat], longest: int) -> tuple[Seat, str]:
    """A new seat, and the token that returns to it."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not 1 <= len(name) <= longest:
        raise Refused("name", f"A name takes from 1 to {longest} characters.")
    if not name.isprintable():
        raise Refused("name", "A name cannot hold invisible characters.")
    if name.casefold() in _taken(others):
        raise Refused("name", f"Someone here is already called {name}.")
    token = secrets.token_urlsafe(24)
    return Seat(name, key=digest(token)), token


def bot(kind: str, others: Sequence[Seat]) -> Seat:
    taken = _taken(others)
    return Seat(next(name for name in _BOT_NAMES.split() if name.casefold() not in taken), bot=kind)


def _taken(seats: Sequence[Seat]) -> set[str]:
    return {seat.name.casefold() for seat in seats}
