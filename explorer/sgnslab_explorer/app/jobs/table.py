"""One table of slow work for the whole process, shared by every visitor.

Equal requests share a job. A job that nobody wants any more stops at its next checkpoint and is
not kept. Finished jobs go to a cache that is bounded by size.

A job begins in the queue for quick work, and moves to that for slow work at its first checkpoint.
It has at most one place, and none while it waits for another job, so jobs cannot deadlock.
"""

from __future__ import annotations

import copy
import itertools
import logging
import math
import os
import sys
import threading
import time
from collections.abc import Callable, Container, Hashable
from concurrent.futures import Future, wait
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from sgnslab._warnings import warnings_to
from sgnslab.errors import InputError
from sgnslab_explorer.app.jobs.queue import Queue
from sgnslab_explorer.app.state import disk_cache
from sgnslab_explorer.app.state.memory import size_of

E = TypeVar("E", bound=BaseException)
T = TypeVar("T")

CACHE_BYTES = 600 * 2**20
LARGEST_SHARE = 1 / 4  # of the cache, that one result counts for: a page needs several at once
PLACES = 4  # in each queue, so that a few long jobs leave room for others
NICENESS = min(os.nice(0) + 5, 19) if sys.platform == "linux" else 0  # so pages draw first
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
    is_long: bool = False  # so that it is never urgent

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

    def __init__(self, call: Call[T], table: JobTable, number: int) -> None:
        self.key, self.label, self.table, self.number = call.key, call.label, table, number
        self.is_long = call.is_long
        self.future: Future[T] = Future()
        self.subscribers: set[Hashable] = set()  # the visitors and jobs that want it
        self.queue: Queue | None = None
        self.waiting_for: Job[Any] | None = None
        self.own_progress = Progress(call.label)
        self.looked_up = threading.Event()  # set once the job is done, or known not to be on disk
        self.size = 0  # of its result
        self.retry_at = math.inf

    @property
    def progress(self) -> Progress:
        if (other := self.waiting_for) is not None:
            return other.progress
        if self.is_queued():
            return Progress(f"{self.label}: waiting for its turn")
        return self.own_progress

    def is_queued(self) -> bool:
        if (other := self.waiting_for) is not None:
            return other.is_queued()
        return (queue := self.queue) is not None and self in queue.waiting

    def is_urgent(self) -> bool:
        """Whether it is short, and a visitor is waiting for it, directly or through other jobs."""
        return not self.is_long and any(
            who.is_urgent() if isinstance(who, Job) else not isinstance(who, Background)
            for who in self.subscribers.copy()
        )

    def must_pause(self) -> bool:
        return not self.is_urgent() and self.table.has_urgent_work()

    def stop_if_unwanted(self) -> None:
        if self.table.drop_if_unwanted(self):
            raise Stopped

    def move_to(self, queue: Queue | None) -> None:
        """Give up the job's place, and wait for one in `queue`."""
        if self.queue is not None:
            self.queue.leave(self)
        self.queue = queue
        if queue is not None:
            queue.enter(self)

    def result(self) -> T:
        """The value. An error is raised as a copy, whose traceback does not stay in the cache."""
        if (error := self.future.exception()) is not None:
            raise _bare_copy(error)
        return self.future.result()

    def wait(self, seconds: float) -> bool:
        """Whether the job ends within `seconds`."""
        return bool(wait([self.future], max(seconds, 0)).done)


class JobTable:
    """Jobs by the key of their call."""

    def __init__(self, cache_bytes: int = CACHE_BYTES) -> None:
        self.reads_disk = True
        self.quick, self.slow = Queue(PLACES), Queue(PLACES)
        # A job is here while its thread, the cache, or someone who waits for it holds it.
        self._jobs: WeakValueDictionary[str, Job[Any]] = WeakValueDictionary()
        self._cache: LRUCache[str, Job[Any]] = LRUCache(
            cache_bytes, lambda job: min(job.size, cache_bytes * LARGEST_SHARE)
        )
        self._unfinished: set[Job[Any]] = set()
        self._numbers = itertools.count()
        self._lock = threading.Lock()

    def request(self, call: Call[T], subscriber: Hashable) -> Job[T]:
        """The job for `call`, begun if need be. `subscriber` wants it until `release`."""
        with self._lock:
            self._cache.get(key := call.key)  # which marks it as recently used
            job = self._jobs.get(key)
            if job is None or job.retry_at < time.monotonic():
                job = self._jobs[key] = Job(call, self, next(self._numbers))
                self._unfinished.add(job)
                threading.Thread(target=self._run, args=[job, call], daemon=True).start()
            if job in self._unfinished:
                job.subscribers.add(subscriber)
            return job

    def release(self, subscriber: Hashable, keep: Container[Job[Any]] = ()) -> None:
        """The subscriber no longer wants any job but those in `keep`."""
        with self._lock:
            for job in self._unfinished:
                if job not in keep:
                    job.subscribers.discard(subscriber)

    def find(self, call: Call[T]) -> Job[T] | None:
        """The job for `call`, if there is one already."""
        with self._lock:
            return self._jobs.get(call.key)

    def has_urgent_work(self) -> bool:
        """A job that waits for another does not count, or it would hold up a long one for good."""
        return any(job.is_urgent() and not job.waiting_for for job in self._unfinished.copy())

    def results(self) -> dict[str, Any]:
        """The value of every job that has succeeded, by its key."""
        with self._lock:
            futures = {key: job.future for key, job in self._jobs.items() if job.future.done()}
        return {key: done.result() for key, done in futures.items() if not done.exception()}

    def drop_if_unwanted(self, job: Job[Any]) -> bool:
        # Under the lock, so that a request either keeps this job alive or begins a new one.
        with self._lock:
            if not job.subscribers and self._jobs.get(job.key) is job:
                del self._jobs[job.key]
            return not job.subscribers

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
            if isinstance(reported, Failed | Stopped):
                job.retry_at = time.monotonic() + RETRY_SECONDS
            self._keep(job, None)
            job.future.set_exception(reported)
        job.looked_up.set()

    def _compute(self, job: Job[T], call: Call[T]) -> T:
        job.looked_up.set()
        if sys.platform == "linux":  # elsewhere this would lower the whole process
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), NICENESS)
        try:
            job.move_to(self.quick)
            with warnings_to():  # pages tell the visitor, and the terminal stays quiet
                return call.function(*call.arguments)
        finally:
            job.move_to(None)

    def _keep(self, job: Job[Any], value: object) -> None:
        job.size = size_of(value) + len(job.key)
        with self._lock:
            self._unfinished.discard(job)
            job.subscribers.clear()
            if self._jobs.get(job.key) is job:
                self._cache[job.key] = job


def _bare_copy(error: E) -> E:
    """Without the frames, which a copy keeps once Dask has been imported."""
    bare = copy.copy(error).with_traceback(None)
    bare.__cause__ = bare.__context__ = None
    return bare


def _reported(error: Exception, label: str) -> Exception:
    """A new error for visitors: the first one's traceback would hold the data, and name files."""
    if isinstance(error, Stopped | InputError):
        return _bare_copy(error)
    if isinstance(error, MemoryError):
        return Failed(f"{label} ran out of memory. Use fewer words or dimensions, or try later.")
    logging.getLogger(__name__).error("%s failed", label, exc_info=error)
    return Failed(f"{label} failed unexpectedly. Try other settings; the server's log says why.")
