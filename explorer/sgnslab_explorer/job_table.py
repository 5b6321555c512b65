"""One table of slow work for the whole process, shared by every visitor.

Equal requests share a job. A job that nobody wants any more stops at its next checkpoint and is
not kept. Finished jobs are the cache, and the least recently used go when it is too large.
A job whose result `sgnslab warm` has stored reads it from disk. Any other waits for a turn,
which it gives up while it waits for another job, so jobs cannot block each other for good.
"""

from __future__ import annotations

import logging
import math
import os
import sys
import threading
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from sgnslab.errors import InputError
from sgnslab.solvers.null_model import unwarned
from sgnslab_explorer import disk_cache
from sgnslab_explorer.footprint import footprint
from sgnslab_explorer.turns import Turns

if TYPE_CHECKING:
    from sgnslab_explorer.jobs import Work

T = TypeVar("T")

CACHE_BYTES = 400 * 2**20
IN_USE = 2.5  # times CACHE_BYTES, beyond which even results that pages are showing go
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


class Job(Generic[T]):
    """Work that is queued, running or done."""

    def __init__(self, work: Work[T], table: JobTable, rank: float) -> None:
        self.work, self.table, self.rank = work, table, rank
        self.seconds = 0.0  # of its turns so far
        self._leasing = threading.Lock()
        self.future: Future[T] = Future()
        self.leases: dict[Hashable, float] = {}  # subscriber → when its interest lapses
        self.own_progress = Progress(work.label)
        self.waiting_for: Job[Any] | None = None
        self.looked_up = threading.Event()  # set once the job is done, or known not to be on disk
        self.kept: dict[int, int] = {}  # the footprint of its arguments and result, once done
        self.stale_at = math.inf

    @property
    def progress(self) -> Progress:
        if self.table.turns.is_queued(self):
            return Progress(f"{self.work.label}: waiting for its turn")
        other = self.waiting_for
        return self.own_progress if other is None else other.progress

    @property
    def is_queued(self) -> bool:
        other = self.waiting_for
        return self.table.turns.is_queued(self) or (other is not None and other.is_queued)

    @property
    def wanted(self) -> bool:
        return max(self.leases.copy().values(), default=0) > time.monotonic()

    def hold(self, subscriber: Hashable, seconds: float) -> None:
        """Keep the job wanted for this long, in place of the subscriber's earlier lease."""
        with self._leasing:
            now = time.monotonic()
            live = {who: end for who, end in self.leases.items() if end > now}
            self.leases = live | {subscriber: now + seconds}

    def release(self, subscriber: Hashable) -> None:
        with self._leasing:
            self.leases.pop(subscriber, None)

    def take_turn(self) -> None:
        self.table.turns.take(self, self.rank, lambda: self.table.stop_if_unwanted(self))

    def end_turn(self) -> None:
        self.seconds += self.table.turns.leave(self)

    def wait(self, seconds: float) -> bool:
        """Whether the job ends within `seconds`."""
        return bool(wait([self.future], max(seconds, 0)).done)


class JobTable:
    """Jobs by their work, least recently requested first."""

    def __init__(self, cache_bytes: int = CACHE_BYTES) -> None:
        self.cache_bytes = cache_bytes
        self.reads_disk = True
        self.turns = Turns(AT_ONCE, MOST_AT_ONCE)
        self._seconds: dict[Callable[..., Any], float] = {}  # that each stage took last time
        self._jobs: OrderedDict[Work[Any], Job[Any]] = OrderedDict()
        self._lock = threading.Lock()

    def request(self, work: Work[T], subscriber: Hashable, seconds: float = math.inf) -> Job[T]:
        """The job for `work`, begun if need be, and wanted by `subscriber` for `seconds`."""
        with self._lock:
            job = self._jobs.get(work)
            if job is None or job.stale_at < time.monotonic():
                # Quick stages go ahead of slow ones, but only of those that came a little earlier.
                rank = time.monotonic() + min(10 * self._seconds.get(work.function, 0), 20)
                job = self._jobs[work] = Job(work, self, rank)
                threading.Thread(target=self._run, args=[job], daemon=True).start()
            self._jobs.move_to_end(work)
            job.hold(subscriber, seconds)
            return job

    def find(self, work: Work[T]) -> Job[T] | None:
        """The job for `work`, if there is one already."""
        with self._lock:
            return self._jobs.get(work)

    def results(self) -> dict[Work[Any], Any]:
        """The value of every job in the table that has succeeded."""
        with self._lock:
            futures = {work: job.future for work, job in self._jobs.items() if job.future.done()}
        return {work: done.result() for work, done in futures.items() if not done.exception()}

    def stop_if_unwanted(self, job: Job[Any]) -> None:
        # Under the lock, so that a request either keeps this job alive or begins a new one.
        with self._lock:
            if not job.wanted:
                if self._jobs.get(job.work) is job:
                    del self._jobs[job.work]
                raise Stopped

    def _run(self, job: Job[Any]) -> None:
        current.set(job)
        try:
            value = disk_cache.load(job.work.key) if self.reads_disk else None
            if value is None:
                job.looked_up.set()
                if sys.platform == "linux":  # elsewhere this would lower the whole process
                    os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), BACKGROUND)
                job.take_turn()
                try:
                    with unwarned():  # pages tell the visitor, and the terminal stays quiet
                        value = job.work.function(*job.work.arguments)
                finally:
                    job.end_turn()
                self._seconds[job.work.function] = job.seconds
            job.kept = footprint(job.work, value)
        except Exception as error:
            job.kept = footprint(job.work)
            reported = _reported(error, job.work.label)
            if isinstance(reported, Failed):
                job.stale_at = time.monotonic() + RETRY_SECONDS
            job.future.set_exception(reported)
        else:
            job.future.set_result(value)
        job.looked_up.set()
        self._evict(job)

    def _evict(self, newest: Job[Any]) -> None:
        with self._lock:
            done = [job for job in self._jobs.values() if job.future.done()]
            # What jobs share, such as an upload, counts once, and until the last of them goes.
            sizes = {part: size for job in done for part, size in job.kept.items()}
            holders = Counter(part for job in done for part in job.kept)
            total = sum(sizes.values())
            for job in sorted(done, key=lambda job: job.wanted):
                if not job.wanted:
                    goes = total > self.cache_bytes
                else:
                    goes = total > IN_USE * self.cache_bytes and job is not newest
                if goes:
                    del self._jobs[job.work]
                    holders.subtract(job.kept.keys())
                    total -= sum(size for part, size in job.kept.items() if not holders[part])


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
