"""Where batches can run: any executor, such as a pool on this machine's cores."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager


class WorkerError(RuntimeError):
    """The executor could not run a batch, for a reason that has nothing to do with the rules."""


@contextmanager
def worker_failures() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # each executor has errors of its own
        raise WorkerError(f"The workers could not play a batch. {described(error)}") from error


@contextmanager
def local_pool(wanted: int) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many processes it has: at most one for each core."""
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    workers = min(wanted, os.cpu_count() or 1)
    # A fork starts at once, with the module compiled, but is unsafe beside other threads.
    forks = sys.platform == "linux" and threading.active_count() == 1
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork" if forks else "spawn"), _enlist)
    try:
        yield pool, workers
    finally:
        pool.shutdown(cancel_futures=True)


def _enlist() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""
    import multiprocessing

    def follow_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


def described(error: Exception) -> str:
    return f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0]}"
