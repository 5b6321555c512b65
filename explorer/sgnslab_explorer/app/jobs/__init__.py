"""How to write slow work: mark a function as a `stage`, and call `checkpoint` as it goes.

Calling a stage describes work. `table` does it, once for all the visitors who want it.
"""

import functools
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from sgnslab_explorer.app.jobs.table import Call, JobTable, Progress, Stopped, current

T = TypeVar("T")

TABLE = JobTable()


class Work(Call[T]):
    """A call whose result can be waited for."""

    def result(self) -> T:
        """Wait for the value. Inside a job, that job keeps this one wanted while it waits."""
        parent = current.get()
        subscriber = parent or object()
        since = parent.rank if parent and parent.is_urgent else math.inf
        job = (parent.table if parent else TABLE).request(self, subscriber, since=since)
        try:
            if parent is not None:
                parent.waiting_for = job
            if not job.future.done():
                with idle():
                    while not job.wait(0.05):
                        checkpoint()
            return job.result()
        finally:
            job.release(subscriber)
            if parent is not None:
                parent.waiting_for = None


def stage(
    label: str, *, stored: bool = False
) -> Callable[[Callable[..., T]], Callable[..., Work[T]]]:
    """Make calls of a function describe work and not do it.

    A `stored` stage takes settings first, and nothing else that a visitor typed. Its results are
    written to disk if those settings are of a sample.
    """

    def decorate(function: Callable[..., T]) -> Callable[..., Work[T]]:
        @functools.wraps(function)
        def describe(*arguments: Any) -> Work[T]:
            return Work(function, arguments, label, stored and arguments[0].is_of_sample)

        return describe

    return decorate


def checkpoint(progress: Progress | None = None) -> None:
    """Inside a job: report progress, and raise Stopped if nobody wants the result any more."""
    job = current.get()
    if job is not None:
        job.own_progress = progress or job.own_progress
        job.table.stop_if_unwanted(job)
        job.give_way()


@contextmanager
def idle() -> Iterator[None]:
    """Inside a job: let another job compute while this one only waits."""
    job = current.get()
    if job is not None:
        job.release_core()
    try:
        yield
    except Stopped:
        job = None
        raise
    finally:
        if job is not None:
            job.acquire_core()
