"""Comments of the form `# uno: ignore CODE`, which silence a warning."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

import yaml

from unorules.check.codes import CODES, Stage
from unorules.check.findings import Finding, finding
from unorules.source.positions import Position, Source
from unorules.source.text import closest, did_you_mean, quoted

_COMMENT = re.compile(r"(?<!\S)#\s?\s?uno(?:rules)?(?::\s*|\s+)(?P<verb>[\w-]+)(?P<rest>.*)", re.IGNORECASE)
_CODE_LIST = re.compile(r"[\s:=\[]*([\w-]+(?:\s*,\s*[\w-]+)*)")
_OTHER_TOOLS_SAY = ("disable", "noqa", "allow", "silence", "suppress")
_WARNINGS = [name for name, code in CODES.items() if code.severity == "warning" and name != "bad-ignore"]


@dataclass(frozen=True)
class _Ignore:
    code: str
    position: Position
    lines: range


def silenced(source: Source, findings: Iterable[Finding], finished: Collection[Stage]) -> Iterator[Finding]:
    """A comment is called unused only if the stage that gives its warning is among the `finished`."""
    by_line: dict[tuple[str, int], list[_Ignore]] = {}
    unused: dict[_Ignore, None] = {}
    for found in _read(source):
        if isinstance(found, Finding):
            yield found
            continue
        unused[found] = None
        for line in found.lines:
            by_line.setdefault((found.code, line), []).append(found)
    for found in findings:
        if ignores := found.position.source == source and by_line.get((found.code, found.line)):
            unused.pop(ignores[-1], None)
        else:
            yield found
    for ignore in unused:
        if CODES[ignore.code].stage in finished:
            yield finding("bad-ignore", f"There is no `{ignore.code}` here to silence.", ignore.position)


def _read(source: Source) -> Iterator[_Ignore | Finding]:
    matches = [(row, match) for row, line in enumerate(source.lines) if (match := _COMMENT.search(line))]
    in_values = _inside_values(source, {row: match.start() for row, match in matches}) if matches else set()
    for row, match in matches:
        if row in in_values:
            continue
        verb, listed = match["verb"], _CODE_LIST.match(match.string, match.start("rest"))
        at = Position(source, row + 1, match.start("verb") + 1, len(verb))
        if verb == "ignore" and listed:
            lines = _covered(source.lines, row, match.start())
            for word in re.compile(r"[\w-]+").finditer(match.string, *listed.span(1)):
                yield _ignore(word[0], Position(source, row + 1, word.start() + 1, len(word[0])), lines)
        elif verb in ("ignore", *_OTHER_TOOLS_SAY, *CODES) or closest(verb, ["ignore"]):
            yield finding("bad-ignore", "To silence a warning, write `# uno: ignore` and its code.", at)


def _ignore(code: str, at: Position, lines: range) -> _Ignore | Finding:
    if code in _WARNINGS:
        return _Ignore(code, at, lines)
    if code in CODES:
        return finding("bad-ignore", f"`{code}` cannot be silenced; it must be put right.", at)
    return finding("bad-ignore", f"There is no warning {quoted(code)}.{did_you_mean(code, _WARNINGS)}", at)


def _inside_values(source: Source, columns: dict[int, int]) -> set[int]:
    """The rows whose `#`, at the given column, is part of a text."""
    rows = set()
    for token in yaml.scan(source.text.removeprefix("\ufeff"), getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
        if isinstance(token, yaml.ScalarToken):
            start, end = token.start_mark, token.end_mark
            first = (start.line + 1, 0) if token.style in ("|", ">") else (start.line, start.column)
            for row in range(start.line, end.line + 1):
                if row in columns and first <= (row, columns[row]) < (end.line, end.column):
                    rows.add(row)
    return rows


def _covered(lines: list[str], row: int, column: int) -> range:
    """The comment's line, or the next if it stands alone, with all that is indented beneath."""

    def depth(index: int) -> int | None:
        text = lines[index].lstrip()
        return len(lines[index]) - len(text) if text and not text.startswith("#") else None

    if not lines[row][:column].strip():
        row = next((index for index in range(row, len(lines)) if depth(index) is not None), row)
    own = depth(row) or 0
    ends = (index for index in range(row + 1, len(lines)) if (one := depth(index)) is not None and one <= own)
    return range(row + 1, next(ends, len(lines)) + 1)
