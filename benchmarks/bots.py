"""Every bot against every other, in two-player rounds of `official`, as a table of win shares.

The figures depend on the seed alone. Nearly all the time goes to the rounds that `search` plays.
"""

from __future__ import annotations

import argparse
from itertools import combinations
from math import sqrt

from unorules import load
from unorules.bots.strategy import SEARCH, bot_names
from unorules.simulation.batch import Batch, run_batch


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100_000, help="for a pair without `search`")
    parser.add_argument("--search-rounds", type=int, default=500, help="for `search` and `casual` or `smart`")
    arguments = parser.parse_args()
    ruleset = load("official")
    names = bot_names(ruleset)
    cells = {}
    for pair in combinations(names, 2):
        rounds = arguments.search_rounds if SEARCH in pair else arguments.rounds
        # Against `random`, the result is plain after far fewer rounds.
        rounds = max(1, rounds // 10) if "random" in pair else rounds
        tally = run_batch(Batch(ruleset, 2, pair, seed=1, games=range(rounds)))
        for seat, name in enumerate(pair):
            cells[name, pair[1 - seat]] = share(tally.wins[seat], tally.wins.total())
    print("| Wins against |", " | ".join(f"`{name}`" for name in names), "|")
    print("|---|" + "--:|" * len(names))
    for name in names:
        print(f"| `{name}` |", " | ".join(cells.get((name, other), "") for other in names), "|")


def share(wins: int, rounds: int, z: float = 1.96) -> str:
    """With its 95% Wilson interval."""
    middle = (wins + z * z / 2) / (rounds + z * z)
    reach = z * sqrt(wins * (rounds - wins) / rounds + z * z / 4) / (rounds + z * z)
    return f"{wins / rounds:.1%} ({100 * (middle - reach):.1f}–{100 * (middle + reach):.1f})"


if __name__ == "__main__":
    main()
