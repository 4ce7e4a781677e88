"""Standard output: what it can show, and how a command ends when it is cut short."""

from __future__ import annotations

import io
import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click
from rich.console import Console

_INTERRUPTED = 130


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


@contextmanager
def clean_ending() -> Iterator[None]:
    """A reader that has had enough, such as `head`, is no error."""
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except OSError as error:
        # Python flushes once more as it exits.
        with suppress(OSError), open(os.devnull, "w", encoding="ascii") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise click.ClickException(f"Input or output failed: {error.strerror or error}.") from None
