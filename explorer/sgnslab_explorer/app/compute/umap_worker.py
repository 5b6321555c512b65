"""UMAP in a process of its own, where its slow start and its kernels cannot hold up a page.

The pool is loky's, which starts a fresh interpreter. `multiprocessing` would run the server's main
script again there, and a fork is unsafe once Numba has run.
"""

import os
import threading
from collections.abc import Iterable
from concurrent.futures import Future
from typing import Any

import pandas as pd
from loky import BrokenProcessPool, ProcessPoolExecutor
from loky.process_executor import ShutdownExecutorError

import sgnslab as sl
from sgnslab.projection.vectors import HasVectors, Vectors, most_frequent
from sgnslab_explorer.app.compute import umap_process
from sgnslab_explorer.app.jobs import elsewhere
from sgnslab_explorer.app.jobs.queue import Queue
from sgnslab_explorer.app.jobs.table import Failed, Stopped

# A layout is serial, so thread pools would only take memory and cores from the fits.
ONE_THREAD = "NUMBA_NUM_THREADS OMP_NUM_THREADS OPENBLAS_NUM_THREADS VECLIB_MAXIMUM_THREADS"
# With a safe path, a file such as random.py in the working folder is not taken for a library.
ENVIRONMENT = dict.fromkeys([*ONE_THREAD.split(), "PYTHONSAFEPATH"], "1")


class _Worker:
    """A pool of one process, which begins to warm up at once."""

    def __init__(self) -> None:
        # A killed worker leaves a lock, which a helper process clears up. It need not say so.
        os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
        self.pool = ProcessPoolExecutor(
            1, initializer=umap_process.follow_server, initargs=[os.getpid()], env=ENVIRONMENT
        )
        self.warming: Future[None] = self.pool.submit(umap_process.warm)
        # At exit loky waits for the warming to end. It does so from this hook, before `atexit`.
        threading._register_atexit(stop)  # type: ignore[attr-defined]

    def layout(self, vectors: Vectors, options: dict[str, Any]) -> pd.DataFrame:
        self.warming.result()
        return self.pool.submit(sl.project, vectors, **options).result()


_worker: _Worker | None = None
_starting = threading.Lock()  # held briefly, so that start() never waits for a layout
_queue = Queue(1)


def start() -> _Worker:
    """The worker, which is started if need be. Returns at once."""
    global _worker
    with _starting:
        _worker = _worker or _Worker()
        return _worker


def stop() -> None:
    """End the worker at once. The next request starts another."""
    global _worker
    with _starting:
        if _worker is not None:
            _worker.pool.shutdown(kill_workers=True)
        _worker = None


def project(
    model: HasVectors, *, n_words: int = 1000, keep: Iterable[str] = (), **options: Any
) -> pd.DataFrame:
    """`sgnslab.project` in the worker, one call at a time. Waits for the worker to warm.

    A job that nobody wants by the time of its turn is skipped. A PCA needs no worker.
    """
    if options.get("method") == "pca":
        return sl.project(model, n_words=n_words, keep=keep, **options)
    vectors = most_frequent(model, n_words, keep)
    with elsewhere(_queue):
        return _layout(vectors, options | {"n_words": len(vectors.words)})


def _layout(vectors: Vectors, options: dict[str, Any]) -> pd.DataFrame:
    for _ in range(2):
        try:
            return start().layout(vectors, options)
        except BrokenProcessPool:
            stop()
        except ShutdownExecutorError:
            raise Stopped from None
    raise Failed("UMAP's process stopped twice, perhaps for lack of memory. Map fewer words.")
