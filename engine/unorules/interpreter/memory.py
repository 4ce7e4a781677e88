"""The list that closures work on: a position's cells, then the interpreter's own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Memory = list[Any]
Reader = Callable[[Memory], int]
Runner = Callable[[Memory], object]

# An index into `Program.events`, its values, and the cells of each of its zones, bottom first.
Event = tuple[int, tuple[int, ...], tuple[tuple[int, ...], ...]]


@dataclass(frozen=True)
class Registers:
    """The addresses past a position of `size` cells."""

    size: int

    @property
    def fuel(self) -> int:
        return self.size

    @property
    def bot_generator(self) -> int:
        """Two cells."""
        return self.size + 1

    @property
    def offered(self) -> int:
        """A list of the actions that were offered."""
        return self.size + 3

    @property
    def events(self) -> int:
        """A list of `Event`s."""
        return self.size + 4

    @property
    def reached(self) -> int:
        """A list of the points that were reached, in order."""
        return self.size + 5

    @property
    def stacked(self) -> int:
        """A list of the cells that the next shuffle must leave on top, top first."""
        return self.size + 6

    @property
    def temps(self) -> int:
        return self.size + 7


class Fault(Exception):
    def __init__(self, site: int) -> None:
        self.site = site


class Stopped(Exception):
    def __init__(self, block: int) -> None:
        self.block = block
