"""Settings of the whole process, for one that does nothing but serve."""

from __future__ import annotations

import gc
import sys
from contextlib import suppress

_OPEN_FILES = 10_240  # the most that macOS allows


def dedicate() -> None:
    # A full collection stops every table for a tenth of a second, so make them rare.
    gc.freeze()
    gc.set_threshold(10_000, 20, 100)
    # The tables' thread waits this long for the interpreter, each time, while another thread computes.
    sys.setswitchinterval(0.001)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(_OPEN_FILES, hard), hard))
