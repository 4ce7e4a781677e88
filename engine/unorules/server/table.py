"""One table: its seats, its match and the pages that watch it. Callers hold `lock`."""

from __future__ import annotations

import asyncio
import hmac
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import TypeVar

from unorules import Game, RuleFault, RulesetError, SetupError
from unorules.server import seats
from unorules.server.clients import Client
from unorules.server.limits import Limits, Refused
from unorules.server.match import Match
from unorules.server.messages import Json
from unorules.server.mixer import Mixed, Mixer, describe
from unorules.server.setup import Setup
from unorules.server.store import Store

T = TypeVar("T")


@dataclass(frozen=True)
class Services:
    store: Store
    mixer: Mixer
    limits: Limits
    users_rules: Executor
    shared_url: str | None


class Table:
    def __init__(self, table_id: str, setup: Setup, services: Services) -> None:
        self.id = table_id
        self.setup = setup
        self.services = services
        self.lock = asyncio.Lock()
        self.changed = asyncio.Event()
        self.clients: list[Client] = []
        self.match: Match | None = None
        self.mixed = Mixed.failed([], [], [])
        self.fault: str | None = None

    async def load(self) -> None:
        record = self.services.store.read(self.id)
        if record and record.deal:
            self.match = await asyncio.to_thread(Match.resume, record.deal, record.moves)
            self.mixed = await asyncio.to_thread(describe, self.match.game.ruleset)
        else:
            mix, self.mixed = await self.services.mixer.load(self.setup.mix)
            self.setup = replace(self.setup, mix=mix)

    async def work(self, task: Callable[[], T]) -> T:
        """Users' rules may spend a million steps on a move, so they stay off the thread of the others."""
        if self.setup.mix.is_shipped:
            return task()
        return await asyncio.get_running_loop().run_in_executor(self.services.users_rules, task)

    def is_present(self, seat: seats.Seat) -> bool:
        return any(client.seat is seat for client in self.clients)

    async def admit(self, client: Client, token: str) -> None:
        most = self.services.limits.connections_a_table
        key = seats.digest(token)
        seat = next((s for s in self.setup.seats if s.key and hmac.compare_digest(s.key, key)), None)
        # Onlookers must not be able to keep a player from their seat.
        if len(self.clients) >= most and (seat is None or self.is_present(seat)):
            raise Refused("crowded", f"A table can be open on at most {most} pages.")
        client.seat = seat
        self.clients.append(client)
        if seat:
            seat.heard_at = time.monotonic()
            if seat.away != "asked":
                seat.away = None
        client.send(self.rules_message())
        self.announce()
        if self.match:
            # A long match takes a while to tell.
            frame, client.events_sent = await asyncio.to_thread(self.match.frame, client.player, None)
            client.send(frame)

    def dismiss(self, client: Client) -> None:
        if client in self.clients:
            self.clients.remove(client)
            if client.seat:
                client.seat.heard_at = time.monotonic()
            self.announce()

    def arrange(self, setup: Setup) -> None:
        self.services.store.write(self.id, setup.stored())
        self.setup = setup

    async def start(self) -> None:
        ruleset = self.mixed.playable()
        names = [seat.name for seat in self.setup.seats]
        try:
            match = await asyncio.to_thread(lambda: Match(Game(ruleset, players=names)))
        except (SetupError, RuleFault, RulesetError) as error:
            raise Refused("setup", str(error)) from None
        self.services.store.write(self.id, self.setup.stored(), match.game.save())
        self.match = match
        self.announce()
        await self._show(match)

    def started(self) -> Match:
        if self.match is None:
            raise Refused("not_started", "The match has not begun.")
        return self.match

    async def move(self, player: str, move: str, seen: int, armed: Sequence[str] = ()) -> None:
        match = self.started()
        if match.events > (most := self.services.limits.events_a_match):
            raise Refused(
                "too_long", f"This match has passed the limit of {most:,} events, and cannot go on."
            )
        version, round_ = match.version, match.game.round
        try:
            made = await self.work(lambda: match.make(player, move, seen, armed))
        except RuleFault as fault:
            self.report(fault)
            raise Refused("fault", "That move ran into a fault in the rules, so it was not made.") from None
        try:
            self.services.store.add_moves(self.id, version, made)
        except Refused:
            await self.load()
            raise
        if match.game.round != round_:
            self.fault = None
            self.announce()
            for client in self.clients:
                client.reading = client.seat is not None
        self.changed.set()
        await self._show(match)

    def report(self, fault: RuleFault) -> None:
        if str(fault) != self.fault:
            self.fault = str(fault)
            self.announce()

    def rules_message(self) -> Json:
        mix = self.setup.mix
        return {
            "type": "rules",
            "mix": {**mix.to_json(), "source": mix.source is not None},
            **self.mixed.shown,
        }

    def announce(self) -> None:
        """Tells everyone who is here, and who plays for whom."""
        present = {client.seat for client in self.clients}
        host = self.setup.host
        message = {
            "type": "table",
            "started": self.match is not None,
            "host": host.name if host else None,
            "speed": self.setup.speed,
            "sequel": self.setup.sequel,
            "fault": self.fault,
            "shared_url": self.services.shared_url,
            "seats": [
                {"name": seat.name, "bot": seat.bot, "away": seat.away, "present": seat in present}
                for seat in self.setup.seats
            ],
        }
        for client in self.clients:
            client.send({**message, "you": client.player})
        self.changed.set()

    async def _show(self, match: Match) -> None:
        watching = list(self.clients)
        frames = await self.work(lambda: [match.frame(c.player, c.events_sent) for c in watching])
        for client, (frame, count) in zip(watching, frames, strict=True):
            client.events_sent = count
            client.send(frame)
