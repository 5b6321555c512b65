"""The model file: an .npz of named arrays and one JSON record. Reading it never runs code.

The record is the array `sgnslab`, the bytes of {"format": 1, "words": [...], "header": {...}}.
Words go there because NumPy's own strings lose trailing NULs and pad every word to the longest.
Format 2 adds "contexts" to the header, for columns that are not the words. A file that needs no
such list is written as format 1, which older releases open.
"""

import json
import zlib
from contextlib import nullcontext
from os import PathLike
from pathlib import Path
from typing import IO, Any, BinaryIO
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile

from sgnslab.errors import InputError

FORMAT = 2
_RECORD = "sgnslab"
# What zipfile, NumPy and json raise between them on a damaged or foreign file.
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, TypeError, ValueError)


def write(
    file: BinaryIO, words: list[str], arrays: dict[str, np.ndarray], header: dict[str, Any]
) -> None:
    """Write the words, some named arrays and a header that JSON can hold."""
    record = {
        "format": FORMAT if "contexts" in header else 1,
        "words": list(words),
        "header": header,
    }
    # A setting taken from an array is a NumPy scalar, which json does not know.
    encoded = json.dumps(record, default=np.generic.item).encode("ascii")
    members = {**arrays, _RECORD: np.frombuffer(encoded, np.uint8)}
    np.savez(file, allow_pickle=False, **members)


def read(
    path: str | PathLike[str] | IO[bytes],
) -> tuple[list[str], dict[str, np.ndarray], dict[str, Any]]:
    """The words, arrays and header that `write` was given."""
    is_path = isinstance(path, str | PathLike)
    name = repr(str(path if is_path else getattr(path, "name", "The file")))
    try:
        opened = Path(path).open("rb") if isinstance(path, str | PathLike) else nullcontext(path)  # noqa: SIM115
        with opened as file, NpzFile(file, allow_pickle=False) as archive:
            record = json.loads(bytes(archive[_RECORD]))
            if record["format"] <= FORMAT:
                arrays = {key: archive[key] for key in archive.files if key != _RECORD}
                words, header = record["words"], dict(record["header"])
    except OSError as error:
        raise InputError(
            f"Cannot read {name}: {error.strerror}. Give the path of a saved model."
        ) from error
    except _DAMAGE as error:
        raise InputError(
            f"{name} is not a sgnslab model, or is damaged or cut short. "
            "Give a file written by `sgnslab train` or `model.save`."
        ) from error
    if record["format"] > FORMAT:
        raise InputError(
            f"{name} is in model format {record['format']}, and this version reads up to {FORMAT}. "
            "Upgrade sgnslab to open it."
        )
    if fault := _fault(words, header.get("contexts", words), arrays):
        raise InputError(f"{name} is damaged: {fault}. Fit the model again, or use another copy.")
    return words, arrays, header


def _fault(words: Any, contexts: Any, arrays: dict[str, np.ndarray]) -> str | None:
    """What keeps these from being vectors for these words, if anything does."""
    for what, labels in ("words", words), ("contexts", contexts):
        if not (isinstance(labels, list) and labels and all(isinstance(s, str) for s in labels)):
            return f"it has no list of {what}"
    vectors = arrays.get("word_vectors")
    if not isinstance(vectors, np.ndarray) or vectors.ndim != 2 or not vectors.shape[1]:
        return "it has no table of word vectors"
    table: tuple[int, ...] = len(words), vectors.shape[1]
    shapes = dict.fromkeys(["word_biases", "noise", "kept"], table[:1]) | {"word_vectors": table}
    shapes |= {"context_vectors": (len(contexts), table[1]), "context_biases": (len(contexts),)}
    for key, array in arrays.items():
        what = key.replace("_", " ")
        if not isinstance(array, np.ndarray) or array.dtype.kind not in "fiu":
            return f"its {what} are not numbers"
        if array.shape != shapes.get(key, array.shape):
            side = "contexts" if contexts is not words and "context" in key else "words"
            return f"it has {shapes[key][0]:,} {side}, but {what} of shape {array.shape}"
        if key == "history" and array.shape[1:] != (3,):
            return "its history is not a table of steps, seconds and losses"
        if key != "history" and not np.isfinite(array).all():
            return f"its {what} hold NaN or infinity"
    return None
