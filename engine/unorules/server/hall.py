"""All the tables of a server. Only those that someone has open are kept in memory."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from unorules import IllegalMove, RuleFault, SaveError
from unorules.server import seats
from unorules.server.autoplay import Autoplay, Pace
from unorules.server.limits import Refused
from unorules.server.mixer import USUAL_BOT
from unorules.server.mixes import Mix
from unorules.server.setup import Setup
from unorules.server.table import Services, Table

_LINGER_SECONDS = 60  # so that a reload does not replay the match


@dataclass
class _Open:
    table: Table
    loaded: bool = False
    visitors: int = 0
    clock: asyncio.Task[None] | None = None
    closing: asyncio.TimerHandle | None = None


class Hall:
    def __init__(self, services: Services, pace: Pace) -> None:
        self.services = services
        self._pace = pace
        self._open: dict[str, _Open] = {}

    def new_table(self, setup: Setup) -> Table:
        limits = self.services.limits
        if self.services.store.count() >= limits.tables:
            raise Refused(
                "too_many_tables",
                f"This server holds its limit of {limits.tables} tables."
                f" A table is cleared away after {limits.idle_days:g} days without a move.",
            )
        return Table(secrets.token_hex(8), setup, self.services)

    async def create(self, name: str, mix: Mix, against_bots: bool) -> tuple[str, str]:
        """Gives the new table's id, and its host's token."""
        host, token = seats.person(name, (), self.services.limits.name_length)
        mix, mixed = await self.services.mixer.load(mix)
        ruleset = mixed.playable()
        table = self.new_table(Setup(mix, (host,)))
        table.mixed = mixed
        if against_bots:
            while len(table.setup.seats) < ruleset.usual_players:
                bot = seats.bot(USUAL_BOT, table.setup.seats)
                table.setup = replace(table.setup, seats=(*table.setup.seats, bot))
            await table.start()
        else:
            table.arrange(table.setup)
        self._open[table.id] = opened = _Open(table, loaded=True)
        self._linger(opened)
        return table.id, token

    @asynccontextmanager
    async def visit(self, table_id: str) -> AsyncIterator[Table]:
        """The table, with its clock running for as long as anyone visits."""
        opened = self._open.get(table_id) or self._find(table_id)
        opened.visitors += 1
        if opened.closing:
            opened.closing.cancel()
        try:
            await self._wake(opened)
            yield opened.table
        finally:
            opened.visitors -= 1
            if not opened.visitors:
                self._linger(opened)

    def _find(self, table_id: str) -> _Open:
        record = self.services.store.read(table_id)
        if record is None:
            days = self.services.limits.idle_days
            raise Refused(
                "no_table",
                f"There is no such table. A table is cleared away after {days:g} days without a move.",
            )
        self._open[table_id] = _Open(Table(table_id, Setup.from_stored(record.setup), self.services))
        return self._open[table_id]

    async def _wake(self, opened: _Open) -> None:
        async with opened.table.lock:
            if not opened.loaded:
                try:
                    await opened.table.load()
                except (SaveError, RuleFault, IllegalMove) as error:
                    raise Refused("damaged", f"This match cannot be resumed: {error}") from None
                opened.loaded = True
            opened.clock = opened.clock or asyncio.create_task(Autoplay(opened.table, self._pace).run())

    def _linger(self, opened: _Open) -> None:
        opened.closing = asyncio.get_running_loop().call_later(_LINGER_SECONDS, self._close, opened)

    def _close(self, opened: _Open) -> None:
        del self._open[opened.table.id]
        if opened.clock:
            opened.clock.cancel()

    def sweep(self) -> None:
        for table_id in self.services.store.untouched_for(self.services.limits.idle_days * 86_400):
            if table_id not in self._open:
                self.services.store.delete(table_id)
