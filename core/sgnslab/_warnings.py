"""Warnings, which each thread can send to a place of its own."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_receiver: ContextVar[Callable[[str], object] | None] = ContextVar("receiver", default=None)


def warn(message: str, stacklevel: int = 2) -> None:
    """Tell the user of something that did not stop the work, as a `UserWarning` by default."""
    if (receive := _receiver.get()) is None:
        warnings.warn(message, stacklevel=stacklevel + 1)
    else:
        receive(message)


@contextmanager
def warnings_to(receive: Callable[[str], object] = lambda message: None) -> Iterator[None]:
    """Hand this thread's warnings to `receive`, or drop them.

    `warnings.catch_warnings` acts on every thread, so one visitor would get another's warnings.
    """
    earlier = _receiver.set(receive)
    try:
        yield
    finally:
        _receiver.reset(earlier)
