"""The threaded loop over tiles that every sum over all cells uses.

Kernels are serial and release the GIL; the threads are Python's. Numba's own `parallel=True`
would abort the process when two visitors fit at once under the `workqueue` layer.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import pairwise
from typing import TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from sgnslab._arrays import Integers

T = TypeVar("T")
R = TypeVar("R")

TILE_ROWS = 128


def all_cores() -> int:
    """The number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def tiles(n_rows: int, size: int = TILE_ROWS) -> list[slice]:
    """Consecutive slices that cover `n_rows` rows."""
    return [slice(first, min(first + size, n_rows)) for first in range(0, n_rows, size)]


def rows_in_cache(n_columns: int) -> int:
    """How many dense float64 rows make a tile of about a megabyte."""
    return max(1, 2**17 // n_columns)


def even_shares(bounds: Integers, shares: int) -> list[slice]:
    """Consecutive slices of rows with about equal work, which for row r is its gap in `bounds`."""
    cuts = np.searchsorted(bounds, np.arange(1, shares) / shares * bounds[-1])
    return [slice(*ends) for ends in pairwise(np.unique([0, *cuts, len(bounds) - 1]).tolist())]


def map_tiles(
    work: Callable[[slice], R], n_rows: int, threads: int | None = None, size: int = TILE_ROWS
) -> Iterator[R]:
    """Yield `work(rows)` for each tile in order, so sums do not depend on the number of threads."""
    return map_threads(work, tiles(n_rows, size), threads)


def map_threads(
    work: Callable[[T], R], items: Iterable[T], threads: int | None, ahead: int = 3
) -> Iterator[R]:
    """An ordered map on threads, with at most `ahead` results a thread waiting in memory."""
    items = list(items)
    threads = min(threads or all_cores(), len(items))
    if threads <= 1:
        yield from map(work, items)
        return
    waiting: deque[Future[R]] = deque()
    with serial_blas(), ThreadPoolExecutor(threads) as pool:
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) > ahead * threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


_blas = cache(ThreadpoolController)
_blas_lock = threading.Lock()
_blas_limit = ExitStack()
_blas_users = 0


@contextmanager
def serial_blas() -> Iterator[None]:
    """Hold BLAS to one thread a call while tiles have the cores.

    The limit is process-wide, so the first to enter sets it and the last to leave lifts it.
    """
    global _blas_users
    with _blas_lock:
        if _blas_users == 0:
            _blas_limit.enter_context(_blas().limit(limits=1, user_api="blas"))
        _blas_users += 1
    try:
        yield
    finally:
        with _blas_lock:
            _blas_users -= 1
            if _blas_users == 0:
                _blas_limit.close()
