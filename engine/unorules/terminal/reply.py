"""What came of a typed line."""

from __future__ import annotations

from dataclasses import dataclass, field

from unorules.terminal.ink import Lines


@dataclass
class Reply:
    moved: bool = False
    refused: bool = False  # by a rule, though it was understood
    notice: str = ""
    page: Lines = field(default_factory=list)
    backwards: bool = False  # the page is read from its end
    taken_by: str | None = None  # a person who asks for the keyboard
