"""Writing files so that nothing is lost: no digit, no word, and no older file on a failure."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._warnings import warn
from sgnslab.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new file, which takes the place of `path` only once it is complete.

    It keeps an older file's mode and group. If `path` is a symbolic link, its target is written.
    """
    with _draft_of(path) as (draft, target):
        with draft.open("wb") as file:
            yield file
        draft.replace(target)


def check_writable(path: Path) -> None:
    """Raise now what `replacing` would raise later, and change nothing."""
    with _draft_of(path) as (draft, target):
        if not os.path.lexists(target):
            # Windows finds fault with a name, such as a long one, only when a file takes it.
            draft.rename(target)
            target.unlink()


@contextmanager
def _draft_of(path: Path) -> Iterator[tuple[Path, Path]]:
    """An empty file, and beside it the one that `path` leads to."""
    target = Path(os.path.realpath(path))
    # On Windows, `tempfile` would hang in a folder that is read-only.
    draft = target.parent / f".{uuid4().hex}.part"
    try:
        if not target.parent.is_dir() or (path.exists() and not path.is_file()):
            raise InputError(
                f"Cannot write {str(path)!r}. Give a file name in a folder that exists."
            )
        if os.path.lexists(target):
            target.open("r+b").close()  # refused if it is read-only, or open in Excel on Windows
            draft.touch(0o600, exist_ok=False)
            _copy_permissions(target, draft)
        else:
            draft.touch(exist_ok=False)
        yield draft, target
    except OSError as error:
        remedy = "Give a short, plain file name in a folder that you can write to."
        if isinstance(error, PermissionError) and os.path.isfile(path):  # noqa: PTH113
            remedy = "If it is open in Excel or another program, close it; or give another name."
        raise InputError(f"Cannot write {str(path)!r}: {error.strerror}. {remedy}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_permissions(source: Path, copy: Path) -> None:
    """As far as the drive allows: a USB stick has neither groups nor modes."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(copy, -1, source.stat().st_gid)
    with suppress(OSError):
        shutil.copymode(source, copy)


def number_lines(vectors: Floats, separator: str) -> Iterator[bytes]:
    """Each row as a line of text. Nine digits tell any two float32 apart."""
    line = separator.join(["%.9g"] * vectors.shape[1]) + "\n"
    return ((line % tuple(row.tolist())).encode() for row in np.asarray(vectors, np.float32))


def writable_words(words: Sequence[str], unwritable: re.Pattern[str]) -> list[str]:
    """Put _ for each character that a format cannot hold. If that word is taken, add _2, _3, ..."""
    written, taken, changed = list(words), set(words), []
    for w, word in enumerate(words):
        if unwritable.search(word):
            stem = unwritable.sub("_", word)
            written[w], copy = stem, 1
            while written[w] in taken:
                copy += 1
                written[w] = f"{stem}_{copy}"
            taken.add(written[w])
            changed.append(w)
    if changed:
        warn(
            f"This format cannot hold the white space or control codes in {len(changed):,} of the "
            f"words, so {words[changed[0]]!r}, for one, is written as {written[changed[0]]!r}."
        )
    return written
