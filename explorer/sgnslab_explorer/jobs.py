"""How to write slow work: mark a function as a `stage`, and call `checkpoint` as it goes.

Calling a stage describes work. `job_table` does it, once for all the visitors who want it.
"""

import functools
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from sgnslab_explorer.job_table import JobTable, Progress, Stopped, current

T = TypeVar("T")

TABLE = JobTable()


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
        parent, subscriber = current.get(), object()
        job = TABLE.request(self, subscriber)
        try:
            if parent is not None:
                parent.waiting_for = job
            if not job.future.done():
                with resting():
                    while not job.wait(0.05):
                        checkpoint()
            return job.future.result()
        finally:
            job.release(subscriber)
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


def checkpoint(progress: Progress | None = None) -> None:
    """Inside a job: report progress, and raise Stopped if nobody wants the result any more."""
    job = current.get()
    if job is not None:
        job.own_progress = progress or job.own_progress
        job.table.stop_if_unwanted(job)


@contextmanager
def resting() -> Iterator[None]:
    """Inside a job: let another have its turn while this one only waits."""
    job = current.get()
    if job is not None:
        job.end_turn()
    try:
        yield
    except Stopped:
        job = None
        raise
    finally:
        if job is not None:
            job.take_turn()
