"""Standard output, and what it can show."""

from __future__ import annotations

import io
import locale
import os
import sys

from rich.console import Console


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit with 1, which means a faulty ruleset


def open_console() -> Console:
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.isatty() and _utf8_is_a_guess():
        sys.stdout.reconfigure(encoding=locale.getencoding(), errors="replace")
    return _Console(markup=False, emoji=False, highlight=False)


def _utf8_is_a_guess() -> bool:
    """Python writes UTF-8 even under `LC_ALL=C`, which says that the terminal cannot show it."""
    chosen = os.environ.get("PYTHONUTF8") or os.environ.get("PYTHONIOENCODING")
    return bool(sys.flags.utf8_mode) and not chosen and sys.platform != "win32"
