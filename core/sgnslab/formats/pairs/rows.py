"""The rows of a file of labels, which unlike a table of texts may be ragged or have comments."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from sgnslab.errors import InputError
from sgnslab.formats.input_file import File
from sgnslab.formats.pairs.names import is_usual
from sgnslab.formats.tables import nested, workbook
from sgnslab.formats.tables.delimited import has_stray_quote
from sgnslab.formats.tables.headers import SAMPLE_ROWS, Row, is_number

PIECE = 2**18  # characters
# Among names a comment needs its space, since a label may be a #hashtag.
_COMMENT = re.compile(r"^(?:[#%]+(?: .*)?|sep=.)$", re.MULTILINE)
_COMMENT_AMONG_NUMBERS = re.compile(r"^[#%].*", re.MULTILINE)
_NETWORKX_DATA = re.compile(r" \{(?:'weight':( [^,}]*))?\}$", re.MULTILINE)


def rows_of(file: File, encoding: str, sheet: str | None) -> Iterator[Row]:
    """Every row, with a comment as an empty one. Records come after a row of their keys."""
    if file.suffix == ".xlsx":
        return workbook.rows(file, sheet, is_usual)
    if file.suffix in nested.SUFFIXES:
        return _from_records(file, encoding)
    return _delimited(file, encoding)


def first_number(file: File) -> int:
    """The number by which a user knows the first of `rows_of`."""
    return 0 if file.suffix in nested.SUFFIXES else 1


def _from_records(file: File, encoding: str) -> Iterator[Row]:
    records = nested.records(file, encoding, is_usual)
    head = list(islice(records, SAMPLE_ROWS))
    yield (names := list(dict.fromkeys(name for record in head for name in record)))
    for record in chain(head, records):
        yield [record.get(name, "") for name in names]


def _delimited(file: File, encoding: str) -> Iterator[Row]:
    csv.field_size_limit(2**31 - 1)
    with file.text(encoding) as text:
        pieces: Iterator[str] = map(
            file.checked, iter(lambda: text.read(PIECE) + text.readline(), "")
        )
        first = next(pieces, "")
        if first.startswith("%%MatrixMarket"):  # whose line of sizes would pass for a pair
            raise InputError(
                f"{file.name!r} is a Matrix Market file. Remove its first line and its line of "
                "sizes, and the rest is a table of pairs."
            )
        cells = re.findall(r"[^\s,;]+", _COMMENT_AMONG_NUMBERS.sub("", first))
        is_numeric = bool(cells) and all(map(is_number, cells[:SAMPLE_ROWS]))
        comment = _COMMENT_AMONG_NUMBERS if is_numeric else _COMMENT
        pieces = (_without_notes(piece, comment) for piece in chain([first], pieces))
        head = list(io.StringIO(next(pieces)))
        separator = _separator(head[: 5 * SAMPLE_ROWS], file.suffix)
        is_unquoted = separator == "\t" and has_stray_quote(head)
        lines = chain(head, chain.from_iterable(map(io.StringIO, pieces)))
        reader = _reader(lines, separator, strict=True, quoting=csv.QUOTE_NONE * is_unquoted)
        try:
            yield from reader
        except csv.Error as error:
            raise InputError(
                f"{file.name!r} has a quote that is not closed or not doubled, in or above line "
                f'{reader.line_num:,} ({error}). Inside quoted text, write " as "".'
            ) from None


def _without_notes(piece: str, comment: re.Pattern[str]) -> str:
    if any(mark in piece for mark in "#%="):  # which is much faster than the search
        piece = comment.sub("", piece)
    return _NETWORKX_DATA.sub(r"\1", piece)


def _separator(head: list[str], suffix: str) -> str:
    """The mark that splits the most lines, or a space if none splits a tenth of them."""
    split = {mark: sum(len(row) > 1 for row in _reader(head, mark)) for mark in "\t;,|"}
    best = max(split, key=split.__getitem__)
    least = 1 if suffix in (".csv", ".tsv") else max(1, len(head) // 10)
    return best if split[best] >= least else " "


def _reader(lines: Iterable[str], separator: str, **options: Any) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, **options)
