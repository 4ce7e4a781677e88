"""Adds up a run's batches, in a way that does not depend on how it was cut into them."""

from __future__ import annotations

import time
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from unorules.game.ruleset import Ruleset
from unorules.simulation.batch import Batch, run_batch
from unorules.simulation.estimates import Mean
from unorules.simulation.tally import Tally
from unorules.typecheck.terms import Point

Source = tuple[str, str]  # what fires: "rules" or "cards", and a name

_BLOCKS = 50
_LARGEST_BLOCK = 4096


@dataclass(frozen=True)
class Played:
    """What a worker sends back."""

    tally: Tally
    stretches: list[tuple[int, Counter[int]]]  # so many rounds within one block, and what fired in them
    seconds: float


def play(batch: Batch, block: int) -> Played:
    started, games = time.perf_counter(), batch.games
    edges = [games.start, *range(games.start - games.start % block + block, games.stop, block), games.stop]
    total, stretches = Tally(), []
    for start, stop in pairwise(edges):
        tally = run_batch(replace(batch, games=range(start, stop)))
        total += tally
        stretches.append((tally.rounds, tally.fires))
        if tally.faulty_game is not None:
            break
    return Played(total, stretches, time.perf_counter() - started)


def sources(ruleset: Ruleset) -> dict[int, Source]:
    """The rule or card behind each point that is counted."""
    return {point.index: _source(point) for point in ruleset.rules.points if point.counted}


def _source(point: Point) -> Source:
    return "cards" if point.kind == "card" else "rules", point.rule


class Record:
    """A tally counts what fired, but not round by round. Its spread is taken from equal blocks of rounds."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.block = max(1, min(len(batch.games) // _BLOCKS, _LARGEST_BLOCK))
        self.tally = Tally()
        self.seconds = 0.0
        self._sources = sources(batch.ruleset)
        self._rounds = 0
        self._open: Counter[Source] = Counter()  # in the block that is not yet full
        self._totals: Counter[Source] = Counter()  # over the full blocks
        self._squares: Counter[Source] = Counter()

    def add(self, played: Played) -> None:
        self.tally += played.tally
        for rounds, fires in played.stretches:
            self._rounds += rounds
            for point, times in fires.items():
                self._open[self._sources[point]] += times
            if rounds and self._rounds % self.block == 0:
                self._totals.update(self._open)
                self._squares.update({source: times * times for source, times in self._open.items()})
                self._open.clear()

    def fires(self) -> dict[Source, Mean]:
        """How often each rule and card fires in a round."""
        blocks, rates = self._rounds // self.block, {}
        for source in dict.fromkeys(self._sources.values()):
            total = self._totals[source]
            spread = variance(blocks, total, self._squares[source]) / self.block
            rates[source] = Mean(total + self._open[source], self._rounds, spread, max(0, blocks - 1))
        return rates


def variance(count: int, total: int, squares: int) -> float:
    return (count * squares - total * total) / (count * (count - 1)) if count > 1 else 0.0
