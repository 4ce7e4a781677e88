import json

from click.testing import CliRunner
from unorules.cli import uno

DIVIDES_BY_ZERO = """
rules:
  rare_mistake:
    text: It goes wrong when a hand grows large.
    after: draw_one
    when: size(hand[player]) == 17
    do: skips = 1 // (size(hand[player]) - 17)
"""


def findings(simulation):
    """All that may not depend on how a simulation was run."""
    found = simulation if isinstance(simulation, dict) else json.loads(json.dumps(simulation.as_dict()))
    return {key: value for key, value in found.items() if key != "seconds"}


def run(*arguments, columns=80):
    return CliRunner().invoke(
        uno, list(map(str, arguments)), env={"COLUMNS": str(columns)}, catch_exceptions=False
    )
