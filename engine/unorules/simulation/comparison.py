"""Simulations side by side, with the differences that noise cannot explain marked."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from unorules.game.ruleset import Ruleset
from unorules.simulation import wording
from unorules.simulation.differences import differences
from unorules.simulation.estimates import Estimate, difference
from unorules.simulation.results import GROUPS, Measure, Simulation, describe, plain

FALSE_ALARMS = 0.01  # the chance that noise alone marks anything at all in one comparison


@dataclass(frozen=True)
class Row:
    """One measure in every simulation. A rule that a ruleset lacks has None there."""

    measure: Measure  # the first that there is
    cells: tuple[Measure | None, ...]
    changes: tuple[Estimate | None, ...]  # from the base, whose own is None

    def is_marked(self, column: int) -> bool:
        change = self.changes[column]
        return change is not None and not change.low <= 0 <= change.high

    def mark(self, column: int) -> str:
        change = self.changes[column]
        return ("▲" if change.value > 0 else "▼") if change and self.is_marked(column) else ""

    def value_text(self, column: int) -> str:
        cell = self.cells[column]
        return wording.number(cell, cell.estimate.value) if cell else wording.ABSENT

    def change_text(self, column: int) -> str:
        base, change = self.cells[0], self.changes[column]
        return wording.change(base, change.value) if base and change else ""

    def as_dict(self) -> dict[str, Any]:
        columns = [
            {
                "value": cell and plain(cell.estimate)["value"],
                "value_text": self.value_text(column),
                "change": change and plain(change),
                "change_text": self.change_text(column),
                "beyond_noise": self.is_marked(column),
            }
            for column, (cell, change) in enumerate(zip(self.cells, self.changes, strict=True))
        ]
        measure = self.measure
        return {"group": measure.group, "name": measure.name, "label": measure.label, "columns": columns}


class Comparison:
    """Sets each simulation against the first, which is the base."""

    def __init__(self, simulations: Sequence[Simulation]) -> None:
        self.simulations = tuple(simulations)
        rulesets = [simulation.ruleset for simulation in simulations]
        self.labels = _labels(rulesets)
        self.swept = _swept(rulesets[1:])
        self.differences = tuple(
            differences(rulesets[0], ruleset, simulations[0].bots) for ruleset in rulesets
        )
        self.rows = _rows(simulations)

    def __repr__(self) -> str:
        return f"<Comparison of {' and '.join(self.labels)}>"

    @property
    def headings(self) -> list[str]:
        """A short name for each column."""
        others = self.simulations[1:]
        if self.swept:
            return ["base", *(str(other.ruleset.options[self.swept]).lower() for other in others)]
        return ["base", *(f"variant {n + 1}" if len(others) > 1 else "variant" for n in range(len(others)))]

    @property
    def marked(self) -> list[Row]:
        """The rows in which some ruleset differs from the base by more than noise."""
        return [row for row in self.rows if any(map(row.is_marked, range(len(row.cells))))]

    def as_dict(self) -> dict[str, Any]:
        """What `uno compare --format json` prints. Each list of columns starts with the base."""
        return {
            "labels": list(self.labels),
            "swept": self.swept,
            "differences": [[asdict(item) for item in found] for found in self.differences],
            "rows": [row.as_dict() for row in self.rows],
            "simulations": [simulation.as_dict() for simulation in self.simulations],
        }


def _labels(rulesets: Sequence[Ruleset]) -> tuple[str, ...]:
    """Two versions of one file have the same name, so their paths tell them apart."""
    labels = [describe(ruleset) for ruleset in rulesets]
    if len(set(labels)) < len(set(rulesets)):
        labels = [describe(ruleset, by_path=True) for ruleset in rulesets]
    return tuple(labels)


def _swept(variants: Sequence[Ruleset]) -> str | None:
    """The option in which alone the variants differ, if there is one."""
    if len({replace(variant.recipe, settings=()) for variant in variants}) > 1:
        return None
    varied = [name for name in variants[0].options if len({other.options[name] for other in variants}) > 1]
    return varied[0] if len(varied) == 1 else None


def _rows(simulations: Sequence[Simulation]) -> tuple[Row, ...]:
    base, *others = simulations
    firsts: dict[tuple[str, str], Measure] = {}
    for simulation in simulations:
        for key, measure in simulation.measures.items():
            firsts.setdefault(key, measure)
    # Bonferroni's correction: the intervals are wide enough for all of them to hold at once.
    tests = sum(key in base.measures for other in others for key in other.measures)
    confidence = 1 - FALSE_ALARMS / max(1, tests)
    rows = []
    for first in sorted(firsts.values(), key=lambda measure: list(GROUPS).index(measure.group)):
        old, *new = (simulation.measures.get(first.key) for simulation in simulations)
        changes = [difference(old.sample, cell.sample, confidence) if old and cell else None for cell in new]
        rows.append(Row(first, (old, *new), (None, *changes)))
    return tuple(rows)
