"""Who sits at a table."""

from __future__ import annotations

import hashlib
import re
import secrets
import time
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from unorules.server.limits import Refused
from unorules.server.messages import Json

_BOT_NAMES = "Ada Bolt Cog Dot Echo Fizz Gizmo Hex Iota Jinx Kit Lux Mo Nix Ohm Pip Quark Rivet Sprig Tock"
# These join the parts of an emoji or a flag, and shape Persian and Indic letters.
_JOINERS = re.compile("[\u200c\u200d\ufe0e\ufe0f\U000e0020-\U000e007f]")
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and signs to Unicode, but nothing to the eye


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
    if not _is_visible(_JOINERS.sub("", name)):
        raise Refused("name", "A name cannot hold invisible characters.")
    if namesake := _taken(others).get(_likeness(name)):
        raise Refused("name", f"Someone here is already called {namesake}.")
    token = secrets.token_urlsafe(24)
    return Seat(name, key=digest(token)), token


def bot(kind: str, others: Sequence[Seat]) -> Seat:
    taken = _taken(others)
    return Seat(next(name for name in _BOT_NAMES.split() if _likeness(name) not in taken), bot=kind)


def _is_visible(name: str) -> bool:
    """An unassigned character passes: phones have emoji that are newer than Python's tables."""
    kinds = [unicodedata.category(sign) for sign in name]
    hidden = any(sign in _BLANKS for sign in name) or not {"Cc", "Cf", "Co", "Cs"}.isdisjoint(kinds)
    return not hidden and any(kind[0] not in "MZ" for kind in kinds)


def _likeness(name: str) -> str:
    return unicodedata.normalize("NFKC", _JOINERS.sub("", name)).casefold().strip()


def _taken(seats: Sequence[Seat]) -> dict[str, str]:
    return {_likeness(seat.name): seat.name for seat in seats}
