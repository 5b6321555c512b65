"""Writing word2vec's two formats: a line "words dimensions", then each word with its vector.

Both hold float32. In text a word's numbers follow it on its line; in binary they are little-endian.
"""

import re
from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path

import numpy as np

from sgnslab._arrays import Floats
from sgnslab.formats.writing import number_lines, replacing, writable_words

# White space ends a word. Control codes, surrogates and the byte-order mark do not survive readers.
_UNWRITABLE = re.compile(r"[\s\x00-\x1f\ud800-\udfff\ufeff]")


def write(
    path: str | PathLike[str], words: Sequence[str], vectors: Floats, *, binary: bool = False
) -> None:
    """Write to exactly `path`. A file already there is replaced only by a complete one."""
    with replacing(Path(path)) as file:
        file.writelines(_entries(words, vectors, binary))


def to_bytes(words: Sequence[str], vectors: Floats, *, binary: bool = False) -> bytes:
    """The file that `write` would write."""
    return b"".join(_entries(words, vectors, binary))


def _entries(words: Sequence[str], vectors: Floats, binary: bool) -> Iterator[bytes]:
    yield f"{len(words)} {vectors.shape[1]}\n".encode()
    rows = (
        (row.tobytes() + b"\n" for row in np.asarray(vectors, "<f4"))
        if binary
        else number_lines(vectors, " ")
    )
    for word, row in zip(writable_words(words, _UNWRITABLE), rows, strict=True):
        yield word.encode() + b" " + row
