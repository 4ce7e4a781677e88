"""Checks several files at once, a process for each core."""

from __future__ import annotations

import os
import signal
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from unorules.check.checker import Report, examine
from unorules.check.codes import Stage

_MOST_WORKERS = 8


def examine_all(files: Sequence[Path], through: Stage) -> Iterator[Report]:
    """In the order of `files`."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers, job = min(cores, len(files), _MOST_WORKERS), partial(examine, through=through)
    if workers > 1:
        from concurrent.futures import ProcessPoolExecutor

        try:
            # Ctrl-C reaches the workers too, and should end them without a traceback.
            pool = ProcessPoolExecutor(workers, None, signal.signal, (signal.SIGINT, signal.SIG_DFL))
        except (OSError, NotImplementedError):  # some sandboxes have no semaphores
            pass
        else:
            try:
                yield from pool.map(job, files)
            finally:
                pool.shutdown(cancel_futures=True)
            return
    yield from map(job, files)
