"""UMAP in a process of its own, where its slow start and its kernels cannot hold up a page.

The process is a fresh interpreter running `umap_process`. `multiprocessing` would run the
server's main script again there, and a fork is unsafe once Numba has run.
"""

import atexit
import contextlib
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from typing import IO, Any, cast

import pandas as pd

from sgnslab.projection.vectors import HasVectors, most_frequent
from sgnslab_explorer.job_table import Failed, Progress
from sgnslab_explorer.jobs import checkpoint, resting
from sgnslab_explorer.turns import Turns

# A layout is serial, so thread pools would only take memory and cores from the fits.
ONE_THREAD = dict.fromkeys(["NUMBA_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
LOST = (EOFError, OSError, pickle.UnpicklingError)


class _Worker:
    """One process, and the pipes to it."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "sgnslab_explorer.umap_process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ONE_THREAD,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        self.requests = cast(IO[bytes], self.process.stdin)
        self.replies = cast(IO[bytes], self.process.stdout)
        self.warm = False
        self.warming = threading.Thread(target=self._wait_until_warm, daemon=True)
        self.warming.start()

    def _wait_until_warm(self) -> None:
        with contextlib.suppress(*LOST):
            self.warm = pickle.load(self.replies) == "warm"

    def is_alive(self) -> bool:
        return self.process.poll() is None

    def ask(self, request: bytes) -> pd.DataFrame | Exception:
        while self.warming.is_alive():
            self.warming.join(0.1)
            checkpoint()
        # Sent as bytes, so that the process can read it without importing anything.
        pickle.dump(request, self.requests)
        self.requests.flush()
        return pickle.load(self.replies)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


_worker: _Worker | None = None
_starting = threading.Lock()  # held briefly, so that start() never waits for a layout
_asking = Turns(1, 1)


def _living_worker() -> _Worker:
    global _worker
    with _starting:
        if _worker is None or not _worker.is_alive():
            _worker = _Worker()
        return _worker


def start() -> None:
    """Begin warming a worker, unless one is running. Returns at once."""
    _living_worker()


def is_warm() -> bool:
    """Whether a layout could begin without waiting for imports and compiling."""
    worker = _worker
    return worker is not None and worker.warm and worker.is_alive()


def project(
    model: HasVectors, *, n_words: int = 1000, keep: Iterable[str] = (), **options: Any
) -> pd.DataFrame:
    """`sgnslab.project` in the worker, one call at a time. Waits for the worker to warm.

    A job that nobody wants by the time of its turn is skipped.
    """
    vectors = most_frequent(model, n_words, keep)
    request = pickle.dumps((vectors, options | {"n_words": len(vectors.words)}))
    ticket, queued = object(), Progress("Laying out the map: waiting for its turn")
    with resting():
        _asking.take(ticket, time.monotonic(), lambda: checkpoint(queued))
        try:
            checkpoint(Progress("Laying out the map"))
            return _layout(request)
        finally:
            _asking.leave(ticket)


def _layout(request: bytes) -> pd.DataFrame:
    for _ in range(2):
        worker = _living_worker()
        try:
            reply = worker.ask(request)
        except LOST:
            worker.kill()
            continue
        if isinstance(reply, Exception):
            raise reply
        return reply
    raise Failed("UMAP's process stopped twice, perhaps for lack of memory. Map fewer words.")


@atexit.register
def stop() -> None:
    """End the worker. The next request starts another."""
    if _worker is not None:
        _worker.kill()
