"""What a page may ask of its table. Each request is carried out whole, or refused."""

from __future__ import annotations

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from unorules import RuleFault
from unorules.bots.strategy import bot_names
from unorules.server import seats
from unorules.server.clients import Client
from unorules.server.hall import Hall
from unorules.server.limits import Refused
from unorules.server.messages import Json, field, texts
from unorules.server.mixes import Mix
from unorules.server.setup import SPEEDS
from unorules.server.table import Table


@dataclass(frozen=True)
class Requests:
    hall: Hall
    table: Table
    client: Client

    async def handle(self, message: Json) -> Json:
        handlers: dict[str, Callable[[Json], Awaitable[Json | None]]] = {
            "sit": self._sit,
            "mix": self._mix,
            "speed": self._speed,
            "add_bot": self._add_bot,
            "remove": self._remove,
            "move_up": self._move_up,
            "start": self._start,
            "move": self._move,
            "why": self._why,
            "away": self._away,
            "ready": self._ready,
            "again": self._again,
        }
        kind = field(message, "type", str)
        if kind == "ping":
            return {}
        if kind not in handlers:
            raise Refused("malformed", "The message's `type` is unknown.")
        async with self.table.lock:
            if self.client.seat:
                self.client.seat.heard_at = time.monotonic()
            return await handlers[kind](message) or {}

    def _seat(self) -> seats.Seat:
        if self.client.seat is None:
            raise Refused("no_seat", "You have no seat at this table.")
        return self.client.seat

    def _in_lobby(self) -> None:
        if self.table.match:
            raise Refused("started", "The match has begun.")

    def _as_host(self) -> None:
        if self._seat() is not self.table.setup.host:
            raise Refused("not_host", "Only the host can do that.")

    def _host_in_lobby(self) -> None:
        self._in_lobby()
        self._as_host()

    def _has_room(self) -> None:
        most = self.table.mixed.most_players
        if len(self.table.setup.seats) >= most:
            raise Refused("full", f"This game seats at most {most} players.")

    def _add(self, seat: seats.Seat) -> None:
        setup = self.table.setup
        self.table.arrange(replace(setup, seats=(*setup.seats, seat)))

    async def _sit(self, message: Json) -> Json:
        self._in_lobby()
        if self.client.seat:
            raise Refused("seated", "You already have a seat.")
        self._has_room()
        longest = self.table.services.limits.name_length
        seat, token = seats.person(field(message, "name", str), self.table.setup.seats, longest)
        self._add(seat)
        self.client.seat = seat
        self.table.announce()
        return {"token": token}

    async def _add_bot(self, message: Json) -> None:
        self._host_in_lobby()
        self._has_room()
        kind = field(message, "bot", str)
        if kind not in bot_names(self.table.mixed.playable()):
            raise Refused("no_such_bot", "These rules have no such bot.")
        self._add(seats.bot(kind, self.table.setup.seats))
        self.table.announce()

    async def _remove(self, message: Json) -> None:
        self._in_lobby()
        name, setup = field(message, "name", str), self.table.setup
        if name != self._seat().name:
            self._as_host()
        self.table.arrange(replace(setup, seats=tuple(seat for seat in setup.seats if seat.name != name)))
        for client in self.table.clients:
            if client.player == name:
                client.seat = None
        self.table.announce()

    async def _move_up(self, message: Json) -> None:
        self._host_in_lobby()
        self.table.arrange(self.table.setup.with_moved_up(field(message, "name", str)))
        self.table.announce()

    async def _mix(self, message: Json) -> None:
        self._host_in_lobby()
        table = self.table
        mix = replace(Mix.from_json(field(message, "mix", dict)), source=table.setup.mix.source)
        mix, mixed = await table.services.mixer.load(mix)
        table.arrange(replace(table.setup, mix=mix))
        table.mixed = mixed
        for client in table.clients:
            client.send(table.rules_message())

    async def _speed(self, message: Json) -> None:
        self._as_host()
        speed = field(message, "speed", str)
        if speed not in SPEEDS:
            raise Refused("malformed", f"The speed must be one of {', '.join(SPEEDS)}.")
        self.table.arrange(replace(self.table.setup, speed=speed))
        self.table.announce()

    async def _start(self, _: Json) -> None:
        self._host_in_lobby()
        await self.table.start()

    async def _move(self, message: Json) -> None:
        seat, armed = self._seat(), texts(message, "armed")
        self.table.started()
        if armed and not set(armed) <= self.table.mixed.moves_that_are("armable"):
            raise Refused("malformed", "That move cannot be armed.")
        self._set_away(False)
        await self.table.move(seat.name, field(message, "move", str), field(message, "seen", int), armed)

    async def _why(self, message: Json) -> Json:
        game, name, move = self.table.started().game, self._seat().name, field(message, "move", str)
        try:
            refusal = await self.table.work(lambda: game.why_not(name, move))
        except RuleFault as fault:
            return {"reason": str(fault)}
        return {"reason": refusal.reason if refusal else None}

    async def _away(self, message: Json) -> None:
        self.table.started()
        self._set_away(field(message, "away", bool))

    def _set_away(self, away: bool) -> None:
        seat = self._seat()
        if away or seat.away:
            seat.away = "asked" if away else None
            self.table.announce()

    async def _ready(self, _: Json) -> None:
        for client in self.table.clients:
            if client.seat is self.client.seat:
                client.reading = False
        self.table.changed.set()

    async def _again(self, _: Json) -> Json:
        table, seat = self.table, self._seat()
        if not table.started().game.over:
            self._as_host()
        if table.setup.sequel is None:
            sequel = self.hall.new_table(table.setup.again(host=seat))
            table.services.store.write(sequel.id, sequel.setup.stored())
            table.arrange(replace(table.setup, sequel=sequel.id))
            table.announce()
        return {"table": table.setup.sequel}
