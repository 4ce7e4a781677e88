"""The clock of a table: bots, stand-ins, and moves that leave a player no choice.

Bots go through the same referee as people, and so can be beaten to a move.
"""

from __future__ import annotations

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from unorules import Bot, Game, Move, RuleFault, make_bot
from unorules.bots.strategy import SEARCH
from unorules.server.limits import Refused
from unorules.server.match import Match
from unorules.server.seats import Seat
from unorules.server.setup import SPEEDS
from unorules.server.table import Table

Step = Callable[[], Awaitable[None]]

_STANDBYS = 8
_CHANCE = random.SystemRandom()


@dataclass(frozen=True)
class Pace:
    """In seconds. A pair is a range, which the table's speed scales."""

    answer: tuple[float, float] = (1.1, 1.8)  # also before an automatic move, so that it tells nothing
    interject: tuple[float, float] = (1.2, 2.4)
    opening: float = 1.5  # added to an answer that would end somebody's new chance to speak up
    deal: float = 1.5
    reading: float = 25
    gone: float = 20
    idle: float = 90


class Autoplay:
    def __init__(self, table: Table, pace: Pace) -> None:
        self._table = table
        self._pace = pace
        self._version = self._round = -1
        self._moved_at = self._dealt_at = self._settled_at = time.monotonic()
        self._openings: set[tuple[str, str]] = set()
        self._held = False
        self._delays: dict[tuple[Seat, str], float] = {}
        self._tried: set[tuple[Seat, str]] = set()
        self._forced: dict[str, str] = {}
        self._free: set[str] = set()  # who has a move to make out of turn
        self._patience = 0.0

    async def run(self) -> None:
        table = self._table
        while True:
            try:
                due, step = await self._next()
                with suppress(TimeoutError):
                    async with asyncio.timeout(None if due is None else due - time.monotonic()):
                        await table.changed.wait()
                if step and not table.changed.is_set():
                    await step()
            except Exception:
                logging.getLogger(__name__).exception("The bots of a table failed.")
                await asyncio.sleep(5)

    async def _next(self) -> tuple[float, Step] | tuple[None, None]:
        table = self._table
        async with table.lock:
            table.changed.clear()
            match = table.match
            if match is None or match.game.over or not table.clients:
                self._held = True
                return None, None
            if match.version != self._version:
                self._survey(match)
            return min(self._agenda(match), key=lambda entry: entry[0], default=(None, None))

    def _survey(self, match: Match) -> None:
        game, now, mixed = match.game, time.monotonic(), self._table.mixed
        automatic, calls = mixed.moves_that_are("automatic"), mixed.moves_that_are("answers", False)
        if match.settled > self._version:
            self._settled_at = now
            self._delays.clear()
        if game.round != self._round:
            self._dealt_at = now
        self._version, self._round, self._moved_at = match.version, game.round, now
        self._tried.clear()
        self._forced.clear()
        self._free.clear()
        openings = set()
        for player in game.players:
            moves = game.legal_moves(player)
            answers = [move for move in moves if move.required]
            if len(answers) == 1 and answers[0].name in automatic:
                self._forced[player] = str(answers[0])
            if len(answers) < len(moves):
                self._free.add(player)
            # Only calls count: to wait for a card that could jump in would give the card away.
            if not answers:
                openings |= {(player, str(move)) for move in moves if move.name in calls}
        self._patience = self._pace.opening if openings - self._openings else 0
        self._openings = openings

    def _agenda(self, match: Match) -> Iterator[tuple[float, Step]]:
        table, pace, waiting = self._table, self._pace, match.game.waiting
        if any(client.reading and client.seat and not client.seat.away for client in table.clients):
            self._held = True
            yield self._dealt_at + pace.reading, self._stop_reading
            return
        if self._held:
            self._held = False
            self._dealt_at = self._moved_at = self._settled_at = time.monotonic()
        start = self._dealt_at + pace.deal
        # In a race each player's time runs from the question, not from the last rival's answer.
        asked_at = max(start, self._settled_at if len(waiting) > 1 else self._moved_at) + self._patience
        for seat in table.setup.seats:
            if seat.name not in waiting:
                if seat.automatic and seat.name in self._free and (seat, "interject") not in self._tried:
                    due = max(start, self._moved_at) + self._delay(seat, "interject", pace.interject)
                    yield due, partial(self._interject, match, seat)
            elif seat.automatic or seat.name in self._forced:
                if (seat, "answer") not in self._tried:
                    yield (
                        asked_at + self._delay(seat, "answer", pace.answer),
                        partial(self._answer, match, seat),
                    )
            elif self._keeps_others_waiting(seat):
                if table.is_present(seat):
                    yield max(self._settled_at, seat.heard_at) + pace.idle, partial(self._stand_in, seat)
                else:
                    yield seat.heard_at + pace.gone, partial(self._stand_in, seat)

    def _delay(self, seat: Seat, purpose: str, span: tuple[float, float]) -> float:
        return (
            self._delays.setdefault((seat, purpose), _CHANCE.uniform(*span)) * SPEEDS[self._table.setup.speed]
        )

    def _keeps_others_waiting(self, seat: Seat) -> bool:
        return any(c.seat and c.seat is not seat and not c.seat.away for c in self._table.clients)

    async def _stop_reading(self) -> None:
        for client in self._table.clients:
            client.reading = False

    async def _stand_in(self, seat: Seat) -> None:
        seat.away = "idle" if self._table.is_present(seat) else "gone"
        self._table.announce()

    async def _interject(self, match: Match, seat: Seat) -> None:
        self._tried.add((seat, "interject"))
        seen, move = await self._think(match, seat, lambda bot, game: bot.interject(game, seat.name))
        if move:
            await self._submit(seat, str(move), seen, by_bot=True)

    async def _answer(self, match: Match, seat: Seat) -> None:
        def answer(bot: Bot, game: Game) -> Move | None:
            return bot.answer(game, seat.name) if seat.name in game.waiting else None

        self._tried.add((seat, "answer"))
        if not seat.automatic:
            await self._submit(seat, self._forced[seat.name], self._version, by_bot=False)
            return
        if seat.name in self._free:
            await self._interject(match, seat)
        seen, chosen = await self._think(match, seat, answer)
        # The other answers stand by in case the bot, or its choice, runs into a fault in the rules.
        others = [move for move in match.game.legal_moves(seat.name) if move.required and move != chosen]
        for move in [chosen, *others[:_STANDBYS]]:
            if move and await self._submit(seat, str(move), seen, by_bot=True):
                return

    async def _think(
        self, match: Match, seat: Seat, choose: Callable[[Bot, Game], Move | None]
    ) -> tuple[int, Move | None]:
        """Gives the version that the bot saw, and its choice. People can move meanwhile."""
        table = self._table
        async with table.lock:
            game, seen = match.game.clone(), match.version
        name = table.mixed.bot_for(seat.bot)

        def think() -> Move | None:
            return choose(make_bot(name), game)

        try:
            return seen, await (asyncio.to_thread(think) if name == SEARCH else table.work(think))
        except RuleFault as fault:
            table.report(fault)
            return seen, None

    async def _submit(self, seat: Seat, move: str, seen: int, by_bot: bool) -> bool:
        """False if another move is worth trying."""
        async with self._table.lock:
            try:
                if seat.automatic or not by_bot:
                    await self._table.move(seat.name, move, seen)
            except Refused as refusal:
                if refusal.code == "not_stored":
                    self._version = -1  # so that it is tried again
                return refusal.code != "fault"
        return True
