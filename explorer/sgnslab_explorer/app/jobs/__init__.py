"""How to write slow work: mark a function as a `stage`, and call `checkpoint` as it goes.

Calling a stage describes work. `table` does it, once for all the visitors who want it.
"""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from sgnslab_explorer.app.jobs.queue import LOOK_AGAIN, Queue
from sgnslab_explorer.app.jobs.table import Call, JobTable, Progress, current

T = TypeVar("T")

TABLE = JobTable()


class Work(Call[T]):
    """A call whose result can be waited for."""

    def result(self) -> T:
        """Wait for the value. Inside a job, that job keeps this one wanted while it waits."""
        if (parent := current.get()) is None:
            return TABLE.request(self, object()).result()
        job = parent.table.request(self, parent)
        if not job.future.done():
            with elsewhere():
                parent.waiting_for = job
                try:
                    while not job.wait(LOOK_AGAIN):
                        parent.stop_if_unwanted()
                finally:
                    parent.waiting_for = None
                    parent.table.release(parent)
        return job.result()


def stage(
    label: str, *, stored: bool = False, long: bool = False
) -> Callable[[Callable[..., T]], Callable[..., Work[T]]]:
    """Make calls of a function describe work and not do it.

    A `stored` stage takes settings first, and nothing else that a visitor typed. Its results are
    written to disk if those settings are of a sample. A `long` stage pauses for any other that a
    visitor is waiting for.
    """

    def decorate(function: Callable[..., T]) -> Callable[..., Work[T]]:
        @functools.wraps(function)
        def describe(*arguments: Any) -> Work[T]:
            return Work(function, arguments, label, stored and arguments[0].is_of_sample, long)

        return describe

    return decorate


def checkpoint(progress: Progress | None = None) -> None:
    """Inside a job: report progress, take a turn as slow work, or raise Stopped if unwanted."""
    if (job := current.get()) is not None:
        job.own_progress = progress or job.own_progress
        job.stop_if_unwanted()
        if job.queue is not job.table.slow or job.must_pause():
            job.move_to(job.table.slow)


@contextmanager
def elsewhere(queue: Queue | None = None) -> Iterator[None]:
    """Inside a job: free its place while it waits for work elsewhere, which may have a queue."""
    if (job := current.get()) is None:
        yield
        return
    job.move_to(queue)
    try:
        yield
    finally:
        job.move_to(job.table.quick)
