"""Where batches can run: on this machine's cores, or on a Dask cluster."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from unorules.game.errors import SetupError
from unorules.source.text import quoted

_CONNECT_SECONDS = 10


class WorkerError(RuntimeError):
    """The executor could not run a batch, for a reason that has nothing to do with the rules."""


@contextmanager
def worker_failures() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # each executor has errors of its own
        raise WorkerError(f"The workers could not play a batch. {_described(error)}") from error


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


@contextmanager
def dask_cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many threads the cluster has. Dask itself reruns what a dead worker held."""
    from importlib.metadata import version

    if not address.strip():  # Dask would make one up
        raise SetupError("Give the scheduler's address, as HOST:PORT.")
    try:
        import distributed
    except ImportError:
        raise SetupError("A cluster needs Dask. Install it with: pip install 'unorules[cluster]'") from None
    try:
        client: Any = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise SetupError(f"No Dask scheduler answers at {quoted(address)}. {_described(error)}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            raise SetupError(f"The Dask scheduler at {quoted(address)} has no workers.") from None
        ours = version("unorules")
        for worker, theirs in client.run(version, "unorules", on_error="return").items():
            if theirs != ours:
                has = f"unorules {theirs}" if isinstance(theirs, str) else "no unorules"
                raise SetupError(f"The worker {worker} has {has}. Install unorules=={ours} on every machine.")
        executor = client.get_executor(pure=False)
        try:
            yield executor, max(1, sum(client.nthreads().values()))
        finally:
            executor.shutdown(wait=False)


def _described(error: Exception) -> str:
    return f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0]}"
