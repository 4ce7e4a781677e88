"""How long `uno check --static` takes on one house rule, and how that grows with the input.

Every figure is the processor time of a fresh process, the best of several. Run: python benchmarks/check.py
"""

from __future__ import annotations

import argparse
import resource
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

HEAD = "format: 1\nname: {name}\nextends: official\n"
RULE = """\
  rule_{n}:
    text: After a {rank}, a player with {n} cards makes the next one draw.
    after: resolve_card
    when: card.rank == {rank} and size(hand[player]) == {n}
    do: draw_penalty(next(player), 1)
"""
SCENARIO = """\
  - name: scenario {n}
    players: 3
    given:
      hand: {{p1: [red_{rank}, blue_1], p2: [green_3], p3: [yellow_4]}}
      discard_pile: [red_skip]
    steps:
      - p1: play red_{rank}
      - expect: {{waiting: p2}}
"""


def one_file(key: str, entry: str) -> Callable[[int], list[str]]:
    return lambda count: [f"{key}:\n" + "".join(entry.format(n=n, rank=n % 10) for n in range(count))]


INPUTS: dict[str, tuple[int, Callable[[int], list[str]]]] = {
    "rules": (100, one_file("rules", RULE)),
    "rules with a mistake": (100, one_file("rules", RULE.replace("card.rank", "card.rnak"))),
    "rules with a warning": (100, one_file("rules", RULE.replace("== {rank}", "== 1{rank}"))),
    "scenarios": (100, one_file("scenarios", SCENARIO)),
    "files": (5, lambda count: one_file("rules", RULE)(1) * count),
}


def seconds(repeats: int, *arguments: str) -> float:
    def once() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run([sys.executable, "-m", "unorules", *arguments], capture_output=True, text=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        if done.stderr or done.returncode > 1:
            sys.exit(done.stderr)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(repeats))


def checking(bodies: list[str], repeats: int) -> float:
    with TemporaryDirectory() as folder:
        for index, body in enumerate(bodies):
            Path(folder, f"rule_{index}.yaml").write_text(HEAD.format(name=f"rule_{index}") + body)
        return seconds(repeats, "check", "--static", folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeats = parser.parse_args().repeats
    start_up = seconds(repeats, "check", "--help")
    stacking = Path(__file__).parents[1] / "rulesets/house/stacking.yaml"
    one = seconds(repeats, "check", "--static", str(stacking))
    print(
        f"stacking.yaml: {one:.2f} s, which is {one / start_up:.1f} times start-up alone ({start_up:.2f} s)\n"
    )
    print("| Input | Small | Ten times as much | Ratio | Ratio without start-up |\n|---|---|---|---|---|")
    for name, (count, make) in INPUTS.items():
        small, large = checking(make(count), repeats), checking(make(10 * count), repeats)
        ratios = f"{large / small:.1f} | {(large - start_up) / (small - start_up):.1f}"
        print(f"| {count} {name} | {small:.2f} s | {large:.2f} s | {ratios} |", flush=True)


if __name__ == "__main__":
    main()
