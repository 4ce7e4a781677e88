"""`uno test`."""

from __future__ import annotations

from pathlib import Path

import click

from unorules.scenarios.runner import run_scenario
from unorules.scenarios.scenario import read_scenarios
from unorules.source.files import read_source


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def command(paths: tuple[Path, ...]) -> None:
    """Run scenarios."""
    files = [file for path in paths for file in (sorted(path.rglob("*.yaml")) if path.is_dir() else [path])]
    outcomes = [run_scenario(scenario) for file in files for scenario in read_scenarios(read_source(file))]
    for problem in dict.fromkeys(problem for outcome in outcomes for problem in outcome.problems):
        click.echo(problem)
    failed = sum(not outcome.passed for outcome in outcomes)
    click.echo(f"{len(outcomes) - failed} passed, {failed} failed")
    raise SystemExit(bool(failed))
