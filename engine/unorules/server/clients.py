"""One open page. Sending never waits, so a slow reader holds nobody up."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field

from unorules.server.messages import Json, encode
from unorules.server.seats import Seat

_BACKLOG = 200


@dataclass(eq=False)
class Client:
    seat: Seat | None = None
    events_sent: int | None = None
    reading: bool = False  # the result of the last round is still on their screen
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)  # None ends the connection

    @property
    def player(self) -> str | None:
        return self.seat.name if self.seat else None

    def send(self, message: Json) -> None:
        """Past the backlog the connection ends, and the page comes back for the whole state."""
        waiting = self.outbox.qsize()
        if waiting <= _BACKLOG:
            self.outbox.put_nowait(encode(message) if waiting < _BACKLOG else None)
