"""One table of slow work for the whole process, shared by every visitor.

Equal requests share a job. A job that nobody wants any more stops at its next checkpoint and is
not kept. Finished jobs go to a cache that is bounded by size. A job whose result is stored on disk
reads it. Any other computes only while it holds the table's semaphore, which it
lets go while it waits for another job, so jobs cannot block each other for good.
"""

from __future__ import annotations

import logging
import math
import os
import sys
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from sgnslab._warnings import warnings_to
from sgnslab.errors import InputError
from sgnslab_explorer.app.jobs.semaphore import PrioritySemaphore
from sgnslab_explorer.app.state import disk_cache
from sgnslab_explorer.app.state.memory import size_of

T = TypeVar("T")

CACHE_BYTES = 600 * 2**20
LARGEST_SHARE = 1 / 4  # of the cache, that one result counts for: a page needs several at once
AT_ONCE, MOST_AT_ONCE = 2, 6
BACKGROUND = min(os.nice(0) + 5, 19) if sys.platform == "linux" else 0  # so pages draw first
RETRY_SECONDS = 10  # after which work that failed by no fault of its input may be tried again

current: ContextVar[Job[Any] | None] = ContextVar("job", default=None)  # that this thread runs


class Stopped(Exception):
    """Raised inside a job that nobody wants any more."""


class Failed(InputError):
    """Work failed by no fault of its input. Pages show the message, and may ask again."""


@dataclass(frozen=True)
class Progress:
    """How far a job has come. `partial` is whatever a page can draw before the end."""

    text: str
    fraction: float = 0.0
    partial: Any = None


@dataclass(frozen=True)
class Call(Generic[T]):
    """A call that has not been made. The `repr` of its arguments must say all that decides it."""

    function: Callable[..., T]
    arguments: tuple[Hashable, ...]
    label: str
    is_stored: bool = False  # on disk, as soon as it has been computed

    @property
    def key(self) -> str:
        """The call as text, which is the same in every process."""
        return f"{self.function.__module__}.{self.function.__qualname__}{self.arguments!r}"


@dataclass(frozen=True)
class Background:
    """A subscriber that can wait. Work that only such subscribers want gives way to any other."""

    visitor: Hashable


class Job(Generic[T]):
    """A call that is queued, running or done. It does not keep the call's arguments alive."""

    def __init__(self, call: Call[T], table: JobTable, rank: float) -> None:
        self.key, self.label, self.table, self.rank = call.key, call.label, table, rank
        self.seconds = 0.0  # that it has computed so far
        self._leasing = threading.Lock()
        self.future: Future[T] = Future()
        self.leases: dict[Hashable, float] = {}  # subscriber → when its interest lapses
        self.own_progress = Progress(call.label)
        self.waiting_for: Job[Any] | None = None
        self.looked_up = threading.Event()  # set once the job is done, or known not to be on disk
        self.size = 0  # of its result
        self.stale_at = math.inf

    @property
    def progress(self) -> Progress:
        if self.table.cores.is_queued(self):
            return Progress(f"{self.label}: waiting for its turn")
        other = self.waiting_for
        return self.own_progress if other is None else other.progress

    @property
    def is_queued(self) -> bool:
        other = self.waiting_for
        return self.table.cores.is_queued(self) or (other is not None and other.is_queued)

    @property
    def subscribers(self) -> list[Hashable]:
        """Those whose lease has not lapsed."""
        now = time.monotonic()
        return [who for who, end in self.leases.copy().items() if end > now]

    @property
    def wanted(self) -> bool:
        return bool(self.subscribers)

    @property
    def is_urgent(self) -> bool:
        """Whether a visitor is waiting for it, directly or through other jobs."""
        return any(
            who.is_urgent if isinstance(who, Job) else not isinstance(who, Background)
            for who in self.subscribers
        )

    def give_way(self) -> None:
        """Pause while this job is not urgent and another is."""
        if self.table.cores.is_held_by(self) and self._must_wait():
            self.release_core()
            self.acquire_core()

    def _must_wait(self) -> bool:
        return not self.is_urgent and self.table.has_urgent_work()

    def hold(self, subscriber: Hashable, seconds: float) -> None:
        """Keep the job wanted for this long, in place of the subscriber's earlier lease."""
        with self._leasing:
            now = time.monotonic()
            live = {who: end for who, end in self.leases.items() if end > now}
            self.leases = live | {subscriber: now + seconds}

    def release(self, subscriber: Hashable) -> None:
        with self._leasing:
            self.leases.pop(subscriber, None)

    def acquire_core(self) -> None:
        while self._must_wait():
            self.table.stop_if_unwanted(self)
            time.sleep(0.1)
        self.table.cores.acquire(self, self.rank, lambda: self.table.stop_if_unwanted(self))

    def release_core(self) -> None:
        self.seconds += self.table.cores.release(self)

    def result(self) -> T:
        """The value. An error is raised as a copy, whose traceback does not stay in the cache."""
        if (error := self.future.exception()) is not None:
            raise type(error)(*error.args)
        return self.future.result()

    def wait(self, seconds: float) -> bool:
        """Whether the job ends within `seconds`."""
        return bool(wait([self.future], max(seconds, 0)).done)


class JobTable:
    """Jobs by the key of their call."""

    def __init__(self, cache_bytes: int = CACHE_BYTES) -> None:
        self.reads_disk = True
        self.cores = PrioritySemaphore(AT_ONCE, MOST_AT_ONCE)
        self._seconds: dict[Callable[..., Any], float] = {}  # that each stage took last time
        # A job is here while its thread, the cache, or someone who waits for it holds it.
        self._jobs: WeakValueDictionary[str, Job[Any]] = WeakValueDictionary()
        self._cache: LRUCache[str, Job[Any]] = LRUCache(
            cache_bytes, lambda job: min(job.size, cache_bytes * LARGEST_SHARE)
        )
        self._unfinished: set[Job[Any]] = set()
        self._lock = threading.Lock()

    def request(
        self,
        call: Call[T],
        subscriber: Hashable,
        seconds: float = math.inf,
        since: float = math.inf,
    ) -> Job[T]:
        """The job for `call`, begun if need be, and wanted by `subscriber` for `seconds`.

        A new job joins the queue as if asked for at `since`, so a chain of jobs queues only once.
        """
        with self._lock:
            self._cache.get(key := call.key)  # which marks it as recently used
            job = self._jobs.get(key)
            if job is None or job.stale_at < time.monotonic():
                # Quick stages go ahead of slow ones, but only of those that came a little earlier.
                delay = min(2 * self._seconds.get(call.function, 0), 20)
                job = self._jobs[key] = Job(call, self, min(since, time.monotonic()) + delay)
                self._unfinished.add(job)
                threading.Thread(target=self._run, args=[job, call], daemon=True).start()
            job.hold(subscriber, seconds)
            return job

    def find(self, call: Call[T]) -> Job[T] | None:
        """The job for `call`, if there is one already."""
        with self._lock:
            return self._jobs.get(call.key)

    def has_urgent_work(self) -> bool:
        return any(job.is_urgent for job in self._unfinished.copy())

    def waiting_visitors(self) -> int:
        """How many visitors are waiting for a job."""
        live = {who for job in self._unfinished.copy() for who in job.subscribers}
        return sum(not isinstance(who, Job | Background) for who in live)

    def results(self) -> dict[str, Any]:
        """The value of every job that has succeeded, by its key."""
        with self._lock:
            futures = {key: job.future for key, job in self._jobs.items() if job.future.done()}
        return {key: done.result() for key, done in futures.items() if not done.exception()}

    def stop_if_unwanted(self, job: Job[Any]) -> None:
        # Under the lock, so that a request either keeps this job alive or begins a new one.
        with self._lock:
            if not job.wanted:
                if self._jobs.get(job.key) is job:
                    del self._jobs[job.key]
                raise Stopped

    def _run(self, job: Job[T], call: Call[T]) -> None:
        current.set(job)
        try:
            value = disk_cache.load(job.key) if self.reads_disk else None
            is_new = value is None
            value = self._compute(job, call) if value is None else value
            self._keep(job, value)
            job.future.set_result(value)
            if is_new and call.is_stored:
                with suppress(Exception):  # the next start then computes it again
                    disk_cache.store(job.key, value)
        except Exception as error:
            reported = _reported(error, job.label)
            if isinstance(reported, Failed):
                job.stale_at = time.monotonic() + RETRY_SECONDS
            self._keep(job, None)
            job.future.set_exception(reported)
        job.looked_up.set()

    def _compute(self, job: Job[T], call: Call[T]) -> T:
        job.looked_up.set()
        if sys.platform == "linux":  # elsewhere this would lower the whole process
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), BACKGROUND)
        job.acquire_core()
        try:
            with warnings_to():  # pages tell the visitor, and the terminal stays quiet
                return call.function(*call.arguments)
        finally:
            job.release_core()
            self._seconds[call.function] = job.seconds

    def _keep(self, job: Job[Any], value: object) -> None:
        job.size = size_of(value) + len(job.key)
        with self._lock:
            self._unfinished.discard(job)
            if self._jobs.get(job.key) is job:
                self._cache[job.key] = job


def _reported(error: Exception, label: str) -> Exception:
    """A new error for visitors: the first one's traceback would hold the data, and name files."""
    if isinstance(error, Stopped):
        return Stopped()
    if isinstance(error, InputError):
        return (Failed if isinstance(error, Failed) else InputError)(str(error))
    if isinstance(error, MemoryError):
        return Failed(f"{label} ran out of memory. Use fewer words or dimensions, or try later.")
    logging.getLogger(__name__).error("%s failed", label, exc_info=error)
    return Failed(f"{label} failed unexpectedly. Try other settings; the server's log says why.")
