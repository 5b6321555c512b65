"""One table of slow work for the whole process, shared by every visitor.

Equal requests share a job. A job that nobody wants any more stops at its next checkpoint and is
not kept. Finished jobs are the cache, and the least recently used go when it is too large.
A job whose result `sgnslab warm` has stored reads it from disk.
"""

from __future__ import annotations

import dataclasses
import functools
import math
import os
import sys
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import numpy as np
import pandas as pd
from scipy import sparse

from sgnslab.errors import InputError
from sgnslab_explorer import disk_cache

T = TypeVar("T")

CACHE_BYTES = 400 * 2**20
BACKGROUND = min(os.nice(0) + 5, 19) if sys.platform == "linux" else 0  # so pages draw first
RETRY_SECONDS = 10  # after which work that failed by no fault of its input may be tried again


class Stopped(Exception):
    """Raised inside a job that nobody wants any more."""


@dataclass(frozen=True)
class Work(Generic[T]):
    """A call that has not been made. Equal calls are the same work."""

    function: Callable[..., T]
    arguments: tuple[Hashable, ...]
    label: str = field(compare=False)

    @property
    def key(self) -> str:
        """The call as text, which is the same in every process."""
        return f"{self.function.__module__}.{self.function.__qualname__}{self.arguments!r}"

    def result(self) -> T:
        """Wait for the value. Inside a job, that job keeps this one wanted while it waits."""
        parent, subscriber = _current.get(), object()
        job = TABLE.request(self, subscriber)
        try:
            if parent is not None:
                parent.waiting_for = job
            while not job.wait(0.05):
                checkpoint()
            return job.future.result()
        finally:
            job.leases.pop(subscriber)
            if parent is not None:
                parent.waiting_for = None


def stage(label: str) -> Callable[[Callable[..., T]], Callable[..., Work[T]]]:
    """Make calls of a function, whose arguments must be hashable, describe work and not do it."""

    def decorate(function: Callable[..., T]) -> Callable[..., Work[T]]:
        @functools.wraps(function)
        def describe(*arguments: Hashable) -> Work[T]:
            return Work(function, arguments, label)

        return describe

    return decorate


@dataclass(frozen=True)
class Progress:
    """How far a job has come. `partial` is whatever a page can draw before the end."""

    text: str
    fraction: float = 0.0
    partial: Any = None


class Job(Generic[T]):
    """Work that is running or done."""

    def __init__(self, work: Work[T]) -> None:
        self.work = work
        self.future: Future[T] = Future()
        self.leases: dict[Hashable, float] = {}  # subscriber → when its interest lapses
        self.own_progress = Progress(work.label)
        self.waiting_for: Job[Any] | None = None
        self.looked_up = threading.Event()  # set once the job is done, or known not to be on disk
        self.size = 0
        self.stale_at = math.inf

    @property
    def progress(self) -> Progress:
        other = self.waiting_for
        return self.own_progress if other is None else other.progress

    @property
    def wanted(self) -> bool:
        return max(self.leases.copy().values(), default=0) > time.monotonic()

    def hold(self, subscriber: Hashable, seconds: float) -> None:
        """Keep the job wanted for this long, in place of the subscriber's earlier lease."""
        self.leases[subscriber] = time.monotonic() + seconds

    def wait(self, seconds: float) -> bool:
        """Whether the job ends within `seconds`."""
        return bool(wait([self.future], max(seconds, 0)).done)


class JobTable:
    """Jobs by their work, least recently requested first."""

    def __init__(self, cache_bytes: int = CACHE_BYTES) -> None:
        self.cache_bytes = cache_bytes
        self.reads_disk = True
        self._jobs: OrderedDict[Work[Any], Job[Any]] = OrderedDict()
        self._lock = threading.Lock()

    def request(self, work: Work[T], subscriber: Hashable, seconds: float = math.inf) -> Job[T]:
        """The job for `work`, begun if need be, and wanted by `subscriber` for `seconds`."""
        with self._lock:
            job = self._jobs.get(work)
            if job is None or job.stale_at < time.monotonic():
                job = self._jobs[work] = Job(work)
                threading.Thread(target=self._run, args=[job], daemon=True).start()
            self._jobs.move_to_end(work)
            job.hold(subscriber, seconds)
            return job

    def results(self) -> dict[Work[Any], Any]:
        """The value of every job in the table that has succeeded."""
        with self._lock:
            futures = {work: job.future for work, job in self._jobs.items() if job.future.done()}
        return {work: done.result() for work, done in futures.items() if not done.exception()}

    def stop_if_unwanted(self, job: Job[Any]) -> None:
        # Under the lock, so that a request either keeps this job alive or begins a new one.
        with self._lock:
            if not job.wanted:
                del self._jobs[job.work]
                raise Stopped

    def _run(self, job: Job[Any]) -> None:
        _current.set(job)
        try:
            value = disk_cache.load(job.work.key) if self.reads_disk else None
            if value is None:
                job.looked_up.set()
                if sys.platform == "linux":  # elsewhere this would lower the whole process
                    os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), BACKGROUND)
                value = job.work.function(*job.work.arguments)
        except InputError as error:
            job.future.set_exception(InputError(str(error)))  # a traceback would hold the data
        except Exception as error:
            job.stale_at = time.monotonic() + RETRY_SECONDS
            job.future.set_exception(error)
        else:
            job.size = _size(value)
            job.future.set_result(value)
        job.looked_up.set()
        self._evict()

    def _evict(self) -> None:
        overhead = 4096  # of a job itself, so that many tiny results are bounded too
        with self._lock:
            total = sum(job.size + overhead for job in self._jobs.values())
            for work, job in list(self._jobs.items()):
                if total <= self.cache_bytes:
                    break
                if job.future.done() and not job.wanted:
                    total -= self._jobs.pop(work).size + overhead


TABLE = JobTable()
_current: ContextVar[Job[Any] | None] = ContextVar("job", default=None)


def checkpoint(progress: Progress | None = None) -> None:
    """Inside a job: report progress, and raise Stopped if nobody wants the result any more."""
    job = _current.get()
    if job is not None:
        job.own_progress = progress or job.own_progress
        TABLE.stop_if_unwanted(job)


def _size(value: Any) -> int:
    """Roughly the bytes that a result keeps alive."""
    if isinstance(value, np.ndarray):
        return value.nbytes
    if sparse.issparse(value):
        return value.data.nbytes + value.indices.nbytes
    if isinstance(value, pd.DataFrame | pd.Series):
        return int(np.sum(value.memory_usage(deep=True)))
    if dataclasses.is_dataclass(value):
        return sum(_size(getattr(value, part.name)) for part in dataclasses.fields(value))
    if isinstance(value, dict):
        return _size(list(value.values()))
    if isinstance(value, list | tuple):
        return sum(map(_size, value))
    return sys.getsizeof(value)
