"""Files to a corpus."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

import pandas as pd

from sgnslab.errors import InputError
from sgnslab.text.corpus import Corpus

FilePath = str | PathLike[str]

# Read as prose, these would turn column names and markup into words.
_TABLE_SUFFIXES = {".csv", ".tsv", ".json", ".jsonl", ".xlsx"}


def read_corpus(
    source: FilePath | Iterable[FilePath],
    *,
    text_column: str | None = None,
    encoding: str = "utf-8-sig",
) -> Corpus:
    """Read a plain text file, or several.

    Each file is one document, so windows run on across line ends. The metadata's `file` column
    holds the files' names. `text_column` belongs to tables, and is an error for plain text.
    """
    paths = [Path(path) for path in ([source] if isinstance(source, str | PathLike) else source)]
    if not paths:
        raise InputError("The list of files is empty. Give at least one text file.")
    texts = [_read_text(path, encoding) for path in paths]
    if text_column is not None:
        raise InputError(f"Plain text has no column {text_column!r}. Leave text_column out.")
    return Corpus.from_texts(texts, metadata=pd.DataFrame({"file": [path.name for path in paths]}))


def _read_text(path: Path, encoding: str) -> str:
    name = repr(str(path))
    if path.suffix.lower() in _TABLE_SUFFIXES:
        raise InputError(f"{name} is a table, not plain text. Save its text as a .txt file.")
    try:
        text = path.read_text(encoding=encoding)
    except OSError as error:
        raise InputError(
            f"Cannot read {name}: {error.strerror}. Give the path of a text file."
        ) from error
    except LookupError as error:
        raise InputError(
            f"There is no text encoding {encoding!r}. Try 'utf-8', 'cp1252' or 'utf-16'."
        ) from error
    except UnicodeError as error:
        raise InputError(
            f"{name} is not {encoding} text. Set encoding to the file's own, such as 'cp1252' or "
            "'utf-16', or save it as plain UTF-8 text."
        ) from error
    if "\0" in text:
        raise InputError(
            f"{name} is not plain text: it holds NUL bytes. Save it as plain UTF-8 text, or set "
            "encoding if it is UTF-16."
        )
    if not text.strip():
        raise InputError(f"{name} is empty. Give a file with some text in it.")
    return text
