"""The whole of a real terminal: a picture that is redrawn in place, above a line to type on."""

from __future__ import annotations

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich.console import Console
from rich.text import Text

from unorules.terminal.ink import Lines, ink, wrapped
from unorules.terminal.keyboard import ESCAPE, Keyboard

Picture = Callable[[int, int], Lines]  # given the width and the height

_HOME, _CLEAR_LINE, _CLEAR_BELOW = "\x1b[H", "\x1b[K", "\x1b[J"
_HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"
_CLOSE = "q"
_TICK = 0.1
_CLOCK_CELLS = 10


class Screen:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._keyboard = Keyboard()
        self._drawn: list[str] = []
        self._stale = False

    @property
    def width(self) -> int:
        """The last column stays empty, since terminals differ in what writing to it does."""
        return max(self._console.width - 1, 20)

    @property
    def _height(self) -> int:
        """The last row is for typing."""
        return max(self._console.height - 1, 1)

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        """The terminal is given back however the match ends, and while it is suspended."""
        handlers = {signal.SIGTERM: signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))}
        if sys.platform != "win32":
            handlers[signal.SIGTSTP] = signal.signal(signal.SIGTSTP, lambda *_: self._suspend())
        try:
            self._enter()
            yield
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
            with suppress(Exception):  # a terminal that has been closed needs nothing back
                self._leave()

    def _enter(self) -> None:
        self._keyboard.take()
        self._console.set_alt_screen(True)
        self._stale = True

    def _leave(self) -> None:
        self._console.set_alt_screen(False)
        self._console.show_cursor()
        self._keyboard.release()

    def _suspend(self) -> None:
        self._leave()
        os.kill(os.getpid(), signal.SIGSTOP)
        self._enter()

    def ask(
        self, picture: Picture, prompt: str, seconds: float | None = None, clock: bool = False
    ) -> str | None:
        """The line typed, or None once the seconds are up. They start again whenever a key is pressed."""
        typed, started, size, shown = "", time.monotonic(), None, None
        while True:
            if size != self._console.size or self._stale:
                size, shown, self._drawn, self._stale = self._console.size, None, [], False
                height = self._height
                rows = [self._rendered(line) for line in picture(self.width, height)[-height:]]
            left = None if seconds is None or typed else seconds - (time.monotonic() - started)
            line = self._input_line(prompt, typed, left / seconds if clock and left and seconds else None)
            if line != shown:
                self._draw([*rows, self._rendered(line)])
                shown = line
            key = self._keyboard.key(_TICK if left is None else min(max(left, 0), _TICK))
            if key in ("\r", "\n"):
                return typed.strip()
            if key:
                typed, started = _edited(typed, key), time.monotonic()
            elif left is not None and left <= 0:
                return None

    def read(self, lines: Lines, prompt: str, backwards: bool = False) -> str:
        """Shows lines a screenful at a time. A line that is typed meanwhile ends it, and is given back."""
        passed, onward = 0, f"Enter for {'what came before' if backwards else 'more'}, or {_CLOSE} to close"

        def page(width: int, height: int) -> Lines:
            rows = _rows(lines, width)
            start = max(len(rows) - passed - height, 0) if backwards else passed
            return [*rows[start:], Text()][:height]

        def more() -> bool:
            return len(_rows(lines, self.width)) > passed + self._height

        while True:
            typed = self.ask(page, onward if more() else prompt) or ""
            if typed or not more():
                return "" if typed.casefold() == _CLOSE else typed
            passed += self._height

    def _input_line(self, prompt: str, typed: str, share_left: float | None) -> Text:
        cells = 0 if share_left is None else max(round(share_left * _CLOCK_CELLS), 0)
        clock = "" if share_left is None else f"[{'=' * cells:<{_CLOCK_CELLS}}] "
        lead, text = ink(clock, "magenta") + ink(prompt, "bold"), ink(typed[-(self.width // 2) :])
        lead.truncate(max(self.width - text.cell_len - 3, 1), overflow="ellipsis")
        return lead + ink(" > ", "bold") + text

    def _rendered(self, line: Text) -> str:
        line = line.copy()
        line.truncate(self.width, overflow="ellipsis")
        if self._console.options.ascii_only:
            line.plain = line.plain.replace("…", "~")
        with self._console.capture() as capture:
            self._console.print(line, end="", soft_wrap=True)
        return capture.get()

    def _draw(self, rows: list[str]) -> None:
        if rows[:-1] == self._drawn[:-1] and self._drawn:
            codes = f"\r{rows[-1]}"
        else:
            codes = _HOME + f"{_CLEAR_LINE}\r\n".join(rows)
        self._console.file.write(f"{_HIDE_CURSOR}{codes}{_CLEAR_BELOW}{_SHOW_CURSOR}")
        self._console.file.flush()
        self._drawn = rows


def _rows(lines: Lines, width: int) -> Lines:
    return [row for line in lines for row in wrapped(line, width, indent=2)]


def _edited(typed: str, key: str) -> str:
    if key == "\x04" and not typed:
        raise EOFError
    if key in ("\x7f", "\b"):
        return typed[:-1]
    if key == "\x17":
        return typed.rstrip().rpartition(" ")[0]
    if key in (ESCAPE, "\x15"):
        return ""
    return typed + key if key.isprintable() else typed
