"""The model file: an .npz of named arrays and one JSON record. Reading it never runs code.

The record is the array `sgnslab`, the bytes of {"format": 1, "words": [...], "header": {...}}.
Words go there because NumPy's own strings lose trailing NULs and pad every word to the longest.
"""

import json
import zlib
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile

from sgnslab.errors import InputError

FORMAT = 1
_RECORD = "sgnslab"
# What zipfile, NumPy and json raise between them on a damaged or foreign file.
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, TypeError, ValueError)


def write(
    file: BinaryIO, words: list[str], arrays: dict[str, np.ndarray], header: dict[str, Any]
) -> None:
    """Write the words, some named arrays and a header that JSON can hold."""
    record = {"format": FORMAT, "words": list(words), "header": header}
    # A setting taken from an array is a NumPy scalar, which json does not know.
    encoded = json.dumps(record, default=np.generic.item).encode("ascii")
    members = {**arrays, _RECORD: np.frombuffer(encoded, np.uint8)}
    np.savez(file, allow_pickle=False, **members)


def read(path: str | PathLike[str]) -> tuple[list[str], dict[str, np.ndarray], dict[str, Any]]:
    """The words, arrays and header that `write` was given."""
    name = repr(str(path))
    try:
        with Path(path).open("rb") as file, NpzFile(file, allow_pickle=False) as archive:
            record = json.loads(bytes(archive[_RECORD]))
            if record["format"] <= FORMAT:
                arrays = {key: archive[key] for key in archive.files if key != _RECORD}
                return record["words"], arrays, record["header"]
    except OSError as error:
        raise InputError(
            f"Cannot read {name}: {error.strerror}. Give the path of a saved model."
        ) from error
    except _DAMAGE as error:
        raise InputError(
            f"{name} is not a sgnslab model, or is damaged or cut short. "
            "Give a file written by `sgnslab train` or `model.save`."
        ) from error
    raise InputError(
        f"{name} is in model format {record['format']}, and this version reads up to {FORMAT}. "
        "Upgrade sgnslab to open it."
    )
