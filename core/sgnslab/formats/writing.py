"""Writing a file so that a failure loses nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from sgnslab.errors import InputError


@contextmanager
def reporting_failure(path: Path) -> Iterator[None]:
    """Turn the system's refusal to write `path` into an InputError."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot write {str(path)!r}: {error.strerror}. "
            "Give a file name in a folder that you can write to."
        ) from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new file, which takes the place of `path` only once it is complete."""
    partial = path.parent / f".{uuid4().hex}.part"
    with reporting_failure(path):
        try:
            with partial.open("xb") as file:
                yield file
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
