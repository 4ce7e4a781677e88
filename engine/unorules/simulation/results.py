"""What a simulation found, as measures with intervals."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from math import isfinite
from typing import Any

from unorules.game.ruleset import Ruleset
from unorules.simulation.estimates import Estimate, Mean, Share
from unorules.simulation.histograms import quantile
from unorules.simulation.record import Record, variance
from unorules.simulation.tally import Distribution

GROUPS = {
    "round": "A round",
    "seats": "Wins by seat",
    "bots": "Wins by bot",
    "rules": "Rules fired in a round",
    "cards": "Card effects in a round",
}
QUANTILES = {"min": 0.0, "median": 0.5, "p95": 0.95, "max": 1.0}

_DISTRIBUTIONS = {
    "length": "Length in decisions",
    "points": "Points",
    "largest_hand": "Largest hand",
    "lead_changes": "Lead changes",
}


@dataclass(frozen=True)
class Measure:
    group: str  # a key of GROUPS
    name: str
    label: str
    sample: Share | Mean
    histogram: Counter[int] | None = None
    even: float | None = None  # the share that chance alone would give

    @property
    def key(self) -> tuple[str, str]:
        return self.group, self.name

    @property
    def is_share(self) -> bool:
        return isinstance(self.sample, Share)

    @cached_property
    def estimate(self) -> Estimate:
        return self.sample.estimate()

    def as_dict(self) -> dict[str, Any]:
        spread = self.histogram and {name: quantile(self.histogram, at) for name, at in QUANTILES.items()}
        return {**plain(self.estimate), **(spread or {})}


def plain(estimate: Estimate) -> dict[str, float | None]:
    """JSON has no infinity."""
    return {name: float(f"{end:.9g}") if isfinite(end) else None for name, end in vars(estimate).items()}


def describe(ruleset: Ruleset, by_path: bool = False, without: str | None = None) -> str:
    recipe = ruleset.recipe
    paths = [source.path for source in (recipe.game, *recipe.house_rules)]
    files = " + ".join(paths if by_path else (ruleset.name, *ruleset.house_rules))
    return ", ".join([files, *(f"{name}={value}" for name, value in recipe.settings if name != without)])


class Simulation:
    """Made by `simulate`. All but `seconds` depends only on the ruleset, the table and the seed."""

    def __init__(self, record: Record) -> None:
        batch, tally = record.batch, record.tally
        self._record = record
        self.ruleset = batch.ruleset
        self.bots = tuple(map(batch.bot_at, range(batch.players)))
        self.seed = batch.seed
        self.max_decisions = batch.max_decisions
        self.rounds = tally.rounds
        self.decisions = tally.decisions
        self.unfinished = tally.unfinished
        self.round_wins = [tally.wins[seat] for seat in range(batch.players)]
        self.seconds = record.seconds
        self.stopped = tally.games < len(batch.games)

    def __repr__(self) -> str:
        return f"<Simulation of {describe(self.ruleset)}, {self.rounds:,} rounds>"

    def estimate(self, group: str, name: str) -> Estimate:
        return self.measures[group, name].estimate

    @cached_property
    def measures(self) -> dict[tuple[str, str], Measure]:
        if not self.rounds:
            return {}
        finished = self.rounds - self.unfinished
        fires = sorted(self._record.fires().items(), key=lambda item: (-item[1].total, item[0]))
        measures = [
            *(self._of_finished_rounds(finished) if finished else ()),
            Measure("round", "unfinished", "Unfinished", Share(self.unfinished, self.rounds)),
            *(Measure(group, name, name, rate) for (group, name), rate in fires),
        ]
        return {measure.key: measure for measure in measures}

    def _of_finished_rounds(self, finished: int) -> list[Measure]:
        tally, players = self._record.tally, len(self.bots)
        has_dealer = any(display.role == "dealer" for display in self.ruleset.rules.displays)
        measures = [_spread(name, label, getattr(tally, name)) for name, label in _DISTRIBUTIONS.items()]
        nobody = Share(finished - sum(self.round_wins), finished)
        measures.append(Measure("round", "no_winner", "Without a winner", nobody))
        for seat in range(players):
            label = (f"Dealer + {seat}" if seat else "Dealer") if has_dealer else f"Seat {seat + 1}"
            share = Share(tally.wins_from_dealer[seat], finished)
            measures.append(Measure("seats", str(seat), label, share, even=1 / players))
        for bot, seats in Counter(self.bots).items():
            wins = sum(won for won, seated in zip(self.round_wins, self.bots, strict=True) if seated == bot)
            label = bot if seats == 1 else f"{bot} ({seats} seats)"
            measures.append(Measure("bots", bot, label, Share(wins, finished), even=seats / players))
        return measures

    def as_dict(self) -> dict[str, Any]:
        """What `uno simulate --format json` prints."""
        measures = self.measures.values()
        return {
            "ruleset": self.ruleset.name,
            "house_rules": list(self.ruleset.house_rules),
            "options": self.ruleset.options,
            "bots": list(self.bots),
            "seed": self.seed,
            "rounds": self.rounds,
            "decisions": self.decisions,
            "unfinished": self.unfinished,
            "round_wins": self.round_wins,
            "seconds": self.seconds,
            "stopped": self.stopped,
            "measures": {
                group: {measure.name: measure.as_dict() for measure in measures if measure.group == group}
                for group in GROUPS
            },
        }


def _spread(name: str, label: str, values: Distribution) -> Measure:
    spread = variance(values.count, values.total, values.squares)
    mean = Mean(values.total, values.count, spread, values.count - 1, signed=min(values.histogram) < 0)
    return Measure("round", name, label, mean, values.histogram)
