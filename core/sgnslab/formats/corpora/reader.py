"""Files to a corpus."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice, starmap
from typing import Any

from sgnslab._checks import one_of
from sgnslab._messages import naming
from sgnslab._warnings import warn
from sgnslab.errors import InputError
from sgnslab.formats.corpora import plain_text
from sgnslab.formats.corpora.columns import is_text_name, plain_name, text_column_of
from sgnslab.formats.corpora.file_metadata import described
from sgnslab.formats.corpora.metadata import Metadata
from sgnslab.formats.files import MAX_UNPACKED_BYTES, TABLE_SUFFIXES, Place, files_in
from sgnslab.formats.input_file import File
from sgnslab.formats.tables.headers import SAMPLE_ROWS, Record
from sgnslab.formats.tables.records import records
from sgnslab.text.corpus import Corpus
from sgnslab.text.tokenizer import Tokenizer, split_runs

# Read as prose, these would turn their markup into words.
_ADVICE = {
    ".xls": "Save it as .xlsx or .csv.",
    ".ods": "Save it as .xlsx or .csv.",
}

Document = tuple[Iterable[str], Record]  # its runs between white space, and its metadata


class NoWords(InputError):
    """The files could be read, but hold no word."""


def read_corpus(
    source: Place | Iterable[Place],
    *,
    text_column: str | None = None,
    encoding: str = "utf-8-sig",
    document: str = "file",
    sheet: str | None = None,
    max_unpacked: int = MAX_UNPACKED_BYTES,
    verbatim: bool = False,
    keep_text: bool = False,
    **tokens: Any,
) -> Corpus:
    """Read a file, a folder, a zip, or a list of them. Any file may be a .gz, .bz2 or .xz.

    A table that lists the text files beside it is their metadata, unless `text_column` is set.

    Args:
        text_column: in a table (.csv, .tsv, .xlsx, .json, .jsonl or .parquet), where each row is a
            document. None finds it if that is plain. The other columns become the metadata.
        document: in plain text, whether a document is a "file", a "paragraph" or a "line".
            Windows run on across line ends within a document.
        sheet: which sheet of a workbook, if several have something in them.
        max_unpacked: the most bytes that may come out of archives.
        verbatim: True counts the text as it stands, with a Project Gutenberg licence, a chat's
            names and times, repeated captions, and both halves of a word split at a line's end.
        keep_text, tokens: `lowercase`, `stop_words` and the other options of `Corpus.from_texts`.
    """
    one_of("document", document, plain_text.DOCUMENTS)
    tokenizer, files = Tokenizer(**tokens), files_in(source, max_unpacked)
    if text_column is not None and not any(file.suffix in TABLE_SUFFIXES for file in files):
        raise InputError(
            f"Plain text has no column {text_column!r}. " + naming("Leave `text_column` out.")
        )
    sources = described(files, text_column, encoding, sheet)
    metadata = Metadata()

    def documents_of(file: File, facts: Record) -> Iterator[Document]:
        origin = {"file": file.name} | facts
        if file.suffix in _ADVICE:
            raise InputError(
                f"{file.name!r} is in a format that is not read. {_ADVICE[file.suffix]}"
            )
        if file.suffix not in TABLE_SUFFIXES:
            texts = plain_text.documents(file, document, encoding, verbatim)
            return ((runs, origin) for runs in texts)
        rows = _rows(file, text_column, encoding, sheet)
        return rows if len(sources) == 1 else ((runs, origin | row) for runs, row in rows)

    def all_runs() -> Iterator[Iterable[str]]:
        for runs, record in chain.from_iterable(starmap(documents_of, sources)):
            metadata.add(record)
            yield runs

    corpus = Corpus.from_runs(all_runs(), tokenizer, keep_text)
    if corpus.n_tokens == 0:
        what = f"{files[0].name!r} is" if len(files) == 1 else f"All {len(files):,} files are"
        raise NoWords(f"{what} empty of words. Give a file with some text in it.")
    reading: dict[str, Any] = {
        "text_column": text_column,
        "encoding": encoding,
        "document": document,
    }
    reading |= {"sheet": sheet, "verbatim": verbatim}
    return replace(corpus, reading=reading).with_metadata(metadata.table())


def _rows(file: File, wanted: str | None, encoding: str, sheet: str | None) -> Iterator[Document]:
    rows = records(file, encoding, sheet, partial(is_text_name, wanted=wanted))
    sample = list(islice(rows, SAMPLE_ROWS))
    column = text_column_of(sample, wanted, file.name) if sample else ""
    without_text = 0
    for record in chain(sample, rows):
        # A JSON record may spell a key otherwise than the first did.
        key = column if column in record else _respelled(column, record)
        if runs := split_runs(record.pop(key, "")):
            yield runs, record
        else:
            without_text += 1
    if without_text:
        warn(
            f"Left out {without_text:,} of the rows of {file.name!r}: "
            f"they have no text under {column!r}."
        )


def _respelled(column: str, record: Record) -> str:
    return next((name for name in record if plain_name(name) == plain_name(column)), column)
