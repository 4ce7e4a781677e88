"""Says a YAML parser's complaint in terms of the mistake that most likely caused it."""

from __future__ import annotations

import re

import yaml

from unorules.source import limits
from unorules.source.diagnostics import Diagnostic
from unorules.source.positions import Position, Source
from unorules.source.text import has_curly_quotes, quoted

TOO_DEEP = f"This is nested deeper than the limit of {limits.NESTING}."
BLOCK_STYLE = "Write it on a line of its own, without the brackets around it, or put it in quotes."


def explain(error: yaml.MarkedYAMLError, source: Source) -> Diagnostic:
    mark = error.problem_mark or error.context_mark
    position = Position(source, mark.line + 1, mark.column + 1) if mark else Position(source)
    problem, context, line = error.problem or "", error.context or "", position.line_text
    here = line[position.column - 1 : position.column]
    if "tab character" in problem or here == "\t" or "\t" in line[: len(line) - len(line.lstrip())]:
        place = Position(source, position.line, max(0, line.find("\t")) + 1)
        return Diagnostic("tab", "YAML cannot be indented with tabs. Use spaces.", place)
    if "nesting depth" in problem:  # libyaml looks ahead, and can get to its own limit first
        return Diagnostic("limit", TOO_DEEP, position)
    if odd_space := _odd_space(position):
        message = "This is a no-break space, which YAML takes for a letter. Type an ordinary space."
        return Diagnostic("yaml-syntax", message, odd_space)
    if "cannot start any token" in problem:
        message = f"A value that starts with {quoted(here)} must be in quotes."
        if line.lstrip().startswith("```"):
            message = "This line of backticks is Markdown's, not YAML. Remove it, and the one at the end."
        return Diagnostic("yaml-syntax", message, position)
    if "mapping values are not allowed" in problem:
        return _stray_colon(position)
    opened = error.context_mark
    if "quoted scalar" in context and opened:
        position = Position(source, opened.line + 1, opened.column + 1)
        if "escape" not in problem:
            return Diagnostic("yaml-syntax", "This quote is never closed.", position)
    if "flow" in context and here in ("[", "{"):
        message = f"Inside `[...]` or `{{...}}`, YAML ends a value at `{here}`. {BLOCK_STYLE}"
        return Diagnostic("split-statement", message, position)
    if "flow" in context and opened:
        message = f"The bracket opened on line {opened.line + 1} is not closed, or a comma is missing."
        return Diagnostic("yaml-syntax", message, position)
    if "expected ':'" in problem and opened:
        position = Position(source, opened.line + 1, opened.column + 1)
        return Diagnostic(
            "yaml-syntax", "This line needs a `: ` after its key, or a `- ` before it.", position
        )
    if "block" in context:
        message = (
            "This does not line up with the lines above, or follows a finished value. Check the "
            "indentation, and put quotes around the whole of a value that starts with a quote or bracket."
        )
        return Diagnostic("yaml-syntax", message, position)
    return Diagnostic("yaml-syntax", f"This is not valid YAML: {problem}.", position)


def _odd_space(position: Position) -> Position | None:
    """One that stands for YAML's own spacing, at the place or just above."""
    first = max(0, position.line - 3)
    for number, line in enumerate(position.source.lines[first : position.line], first + 1):
        if found := re.search("^ *-?\xa0|:\xa0", line):
            return Position(position.source, number, found.end())
    return None


def _stray_colon(position: Position) -> Diagnostic:
    line = position.line_text
    if has_curly_quotes(line):
        message = "Curly quotes do not quote in YAML, so this `: ` starts a key. Use straight quotes."
        return Diagnostic("curly-quote", message, position)
    if ": " in line[: position.column - 1]:
        message = "YAML reads this `: ` as the start of a key. Put the whole value in quotes."
    else:
        message = (
            "This line continues the value above it, where `: ` is not allowed. Indent it less if it is "
            "a key, or put the whole value in quotes."
        )
    return Diagnostic("unquoted-colon", message, position)
