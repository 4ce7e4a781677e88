"""`uno list`."""

from __future__ import annotations

import json
import shutil
import textwrap
from dataclasses import asdict

import click

from unorules.game.catalog import catalog


@click.command()
@click.option(
    "--format", "format_", type=click.Choice(["text", "json"]), default="text", help="How to print them."
)
def command(format_: str) -> None:
    """List the shipped games and house rules."""
    listings = catalog()
    games = [listing for listing in listings if listing.is_game]
    house_rules = [listing for listing in listings if not listing.is_game]
    if format_ == "json":
        click.echo(
            json.dumps({"games": [*map(asdict, games)], "house_rules": [*map(asdict, house_rules)]}, indent=2)
        )
        return
    indent = max(len(listing.name) for listing in listings) + 4
    width = min(shutil.get_terminal_size().columns, 110)
    for heading, group in (
        ("Games (uno play NAME)", games),
        ("\nHouse rules (uno play --with NAME)", house_rules),
    ):
        click.secho(heading, bold=True)
        for listing in group:
            summary = listing.text.partition(". ")[0].removesuffix(".")
            start = f"  {listing.name}".ljust(indent)
            about = f"{listing.title}: {summary}."
            click.echo(
                textwrap.fill(about, max(width, 60), initial_indent=start, subsequent_indent=" " * indent)
            )
