"""What each refusal past a limit costs, start-up included, as a share of 2 s and 300 MB."""

from __future__ import annotations

import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

SECONDS, MEGABYTES = 2, 300
ENDLESS = {
    "endless loop": "{after: deal, do: [{while: true, do: direction = 1}]}",
    "endless draws": "{after: deal, do: [{while: true, do: draw_one(dealer)}]}",
    "endless turns": "{instead_of: take_turn, do: []}",
    "endless rounds": "{instead_of: [setup, end_round], do: stop round}",
}


def refuse(path: Path, limit: str) -> tuple[float, float]:
    command = [sys.executable, "-m", "unorules", "play", str(path), "--seed", "1"]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as child:
        assert child.stdout
        said = child.stdout.read().decode()
        _, _, usage = os.wait4(child.pid, 0)
    if limit not in said:
        raise SystemExit(f"The refusal does not say {limit!r}:\n{said}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    cases = runpy.run_path(str(Path(__file__).parents[1] / "tests/language/past_limits.py"))["PAST_A_LIMIT"]
    cases |= {name: (f"rules: {{endless: {rule}}}", "1,000,000 steps") for name, rule in ENDLESS.items()}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "big.yaml")
        for name, (body, limit) in cases.items():
            path.write_text(f"format: 1\nname: big\nextends: official\n{body}")
            seconds, megabytes = refuse(path, limit)
            print(
                f"{name:15} {seconds:5.2f} s {seconds / SECONDS:4.0%}  {megabytes:4.0f} MB "
                f"{megabytes / MEGABYTES:4.0%}"
            )


if __name__ == "__main__":
    main()
