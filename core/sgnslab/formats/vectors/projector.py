"""The two files that TensorFlow's Embedding Projector loads: vectors, and a word for each."""

import re
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from sgnslab._arrays import Floats
from sgnslab.formats.writing import number_lines, replacing, writable_words

# The Projector splits at tabs and line ends, and skips a blank line. Spaces inside a word are safe.
_UNWRITABLE = re.compile(r"[^\S ]|^ | $|[\x00-\x1f\ud800-\udfff\ufeff]")


def metadata_path(path: str | PathLike[str]) -> Path:
    """Where the words go when the vectors go to `path`: a.tsv has a_metadata.tsv beside it."""
    return Path(path).parent / f"{Path(path).stem}_metadata.tsv"


def write(path: str | PathLike[str], words: Sequence[str], vectors: Floats) -> tuple[Path, Path]:
    """Write the vectors to `path` and the words beside them, and give both paths."""
    first, second = Path(path), metadata_path(path)
    with replacing(second) as metadata, replacing(first) as numbers:
        numbers.writelines(number_lines(vectors, "\t"))
        metadata.write(_metadata(words))
    return first, second


def to_bytes(words: Sequence[str], vectors: Floats) -> tuple[bytes, bytes]:
    """The two files that `write` would write: the vectors, and the words."""
    return b"".join(number_lines(vectors, "\t")), _metadata(words)


def _metadata(words: Sequence[str]) -> bytes:
    # With one column the Projector expects no header.
    return "".join(f"{word}\n" for word in writable_words(words, _UNWRITABLE)).encode()
