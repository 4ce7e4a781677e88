"""The arguments that several commands share."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from unorules.game.ruleset import Ruleset, load
from unorules.source.text import quoted

Command = TypeVar("Command", bound=Callable[..., Any])


def mix_options(command: Command) -> Command:
    adding = click.option(
        "--with", "house_rules", multiple=True, metavar="NAME_OR_PATH", help="Add a house rule."
    )
    setting = click.option("--set", "settings", multiple=True, metavar="OPTION=VALUE", help="Set an option.")
    return adding(setting(command))


def ruleset_arguments(command: Command) -> Command:
    return click.argument("ruleset", default="official")(mix_options(command))


def parse_settings(settings: Iterable[str]) -> dict[str, str]:
    options = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise click.BadParameter(
                f"{quoted(setting)} is not of the form OPTION=VALUE.", param_hint="--set"
            )
        options[name.strip()] = value.strip()
    return options


def load_ruleset(ruleset: str, house_rules: Iterable[str], settings: Iterable[str]) -> Ruleset:
    return load(ruleset, house_rules, parse_settings(settings))
