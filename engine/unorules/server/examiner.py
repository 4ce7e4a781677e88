"""The process that examines pasted YAML: a line of JSON in, a line of JSON out. See `workshop.py`."""

from __future__ import annotations

import json
import os
import signal
import sys
from pathlib import Path

from unorules import Diagnostic, Game, RuleFault, RulesetError
from unorules.compose.library import Library
from unorules.scenarios.runner import run_scenario
from unorules.scenarios.scenario import read_scenarios
from unorules.server.messages import Json, encode
from unorules.server.mixes import PASTED, Mix, pasted

_MOST_FINDINGS = 200


def _finding(found: Diagnostic) -> Json:
    return {
        "here": found.file == PASTED,
        "file": found.file,
        "line": found.line,
        "column": found.column,
        "length": found.position.length,
        "severity": found.severity,
        "code": found.code,
        "message": found.message,
    }


def vet(mix: Mix, library: Library) -> Json:
    try:
        Game(mix.load(library))
    except RulesetError as error:
        return {"problems": [f"{found.position}: {found.message}" for found in error.diagnostics]}
    except RuleFault as fault:
        return {"problems": [str(fault)]}
    return {"problems": []}


def check(text: str, library: Library) -> Json:
    try:
        ruleset = Mix(source=text).load(library)
    except RulesetError as error:
        found = [_finding(problem) for problem in error.diagnostics[:_MOST_FINDINGS]]
        return {"name": None, "playable": False, "diagnostics": found, "scenarios": []}
    scenarios = []
    for scenario in read_scenarios(pasted(text)):
        passed = Diagnostic("", "Passed.", scenario.position)
        problems = run_scenario(scenario, library).problems
        result = _finding(problems[0]) if problems else {**_finding(passed), "severity": None}
        scenarios.append({**result, "name": scenario.name})
    return {"name": ruleset.name, "playable": True, "diagnostics": [], "scenarios": scenarios}


def main() -> None:
    library = Library(tuple(map(Path, sys.argv[1:])), allow_paths=False)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server takes the Ctrl-C, and ends this process
    if sys.platform != "win32":
        os.nice(10)
    for line in sys.stdin:
        job = json.loads(line)
        if sys.platform != "win32":
            signal.alarm(int(job["seconds"]) + 2)  # in case the server was killed meanwhile
        if job["job"] == "vet":
            reply = vet(Mix.from_json(job["mix"]), library)
        else:
            reply = check(job["source"], library)
        print(encode(reply), flush=True)
        if sys.platform != "win32":
            signal.alarm(0)


if __name__ == "__main__":
    main()
