"""What is settled in the lobby: the mix, the seats and the bots' speed."""

from __future__ import annotations

from dataclasses import dataclass, replace

from unorules.server.messages import Json
from unorules.server.mixes import Mix
from unorules.server.seats import Seat

SPEEDS = {"relaxed": 1.7, "normal": 1.0, "fast": 0.5}


@dataclass(frozen=True)
class Setup:
    mix: Mix
    seats: tuple[Seat, ...]
    speed: str = "normal"
    sequel: str | None = None  # the table at which these players play again

    @classmethod
    def from_stored(cls, stored: Json) -> Setup:
        seats = tuple(Seat(seat["name"], seat["bot"], seat["key"]) for seat in stored["seats"])
        return cls(Mix.from_json(stored["mix"]), seats, stored["speed"], stored["sequel"])

    def stored(self) -> Json:
        return {
            "mix": self.mix.to_json(),
            "seats": [seat.stored() for seat in self.seats],
            "speed": self.speed,
            "sequel": self.sequel,
        }

    @property
    def host(self) -> Seat | None:
        return next((seat for seat in self.seats if not seat.bot), None)

    def with_moved_up(self, name: str) -> Setup:
        """Nobody passes the host, who is the first person at the table."""
        seats = list(self.seats)
        at = next((at for at, seat in enumerate(seats) if seat.name == name), 0)
        if at and seats[at - 1] is not self.host:
            seats[at - 1], seats[at] = seats[at], seats[at - 1]
        return replace(self, seats=tuple(seats))

    def again(self, host: Seat) -> Setup:
        """The same players in the same order round the table, with a new host."""
        at = self.seats.index(host)
        seats = (*self.seats[at:], *self.seats[:at])
        return replace(self, seats=tuple(Seat(seat.name, seat.bot, seat.key) for seat in seats), sequel=None)
