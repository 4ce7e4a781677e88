"""`uno check`."""

from __future__ import annotations

from pathlib import Path

import click

from unorules.check.checker import examine
from unorules.check.formats import FORMATS, Run
from unorules.source.discovery import discover


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--static", is_flag=True, help="Stop after the static checks: run no scenario or playtest.")
@click.option("--format", "form", type=click.Choice(list(FORMATS)), default="text", help="How to report.")
def command(paths: tuple[Path, ...], strict: bool, static: bool, form: str) -> None:
    """Find mistakes in rulesets: static checks, their scenarios, and a playtest."""
    found = discover(paths)
    if not found.files:
        raise click.UsageError(f"There is no ruleset or scenario file to check there. {found.note}".strip())
    reports = [examine(file, "static" if static else "playtest") for file in found.files]
    run = Run(reports, strict, found.passed_over)
    click.echo(FORMATS[form](run))
    if found.note:
        click.echo(found.note, err=True)
    raise SystemExit(any(map(run.fails, run.findings)))
