"""The rows of a CSV or TSV file, whose first lines show its separator and its use of quotes."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from sgnslab._warnings import warn
from sgnslab.errors import InputError
from sgnslab.formats.input_file import File
from sgnslab.formats.tables.headers import SAMPLE_ROWS, Expected, Row, find_header, is_number

NO_SEPARATOR = "\0"
_ID = re.compile(r"\s*[^\s\d]*\d\S*\s*")  # one word with a digit in it


def rows(file: File, encoding: str, expected: Expected) -> Iterator[Row]:
    """Every row, blank or not."""
    csv.field_size_limit(2**31 - 1)  # a cell may hold a whole book
    with file.text(encoding) as text:
        lines = map(file.checked, text)
        head = list(islice(lines, 5 * SAMPLE_ROWS))
        if head and head[0].lower().startswith("sep="):  # Excel's note to itself
            head[0] = "\n"
        separator = _separator(head, "\t,;|" if file.suffix == ".tsv" else ",;\t|", expected)
        # Programs write tab-separated text with its quotes as they are; spreadsheets double them.
        if separator == "\t" and has_stray_quote(head):
            yield from csv.reader(chain(head, lines), delimiter="\t", quoting=csv.QUOTE_NONE)
        else:
            yield from _quoted_rows(chain(head, lines), separator, file.name)


def _quoted_rows(lines: Iterable[str], separator: str, file: str) -> Iterator[Row]:
    """Rows as the csv module reads them, unless a quotation mark has swallowed other rows."""
    taken: list[str] = []  # the lines of the row in hand

    def noting() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    reader = _reader(noting(), separator, strict=True)
    width, warned = 0, False
    while True:
        taken.clear()
        try:
            row = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if separator != "\t" or not _are_rows(taken, separator, width):
                raise InputError(
                    f"Line {reader.line_num - len(taken) + 1:,} of {file!r} has a quote that is "
                    f'not closed or not doubled ({error}). Inside quoted text, write " as "".'
                ) from None
            yield from (line.rstrip("\n").split("\t") for line in taken)
            continue
        width = len(row) or width
        if len(taken) == 1 or not _are_rows(taken, separator, width):
            yield row
            continue
        if not warned:
            warned = True
            _warn_of_quotes(reader.line_num - len(taken) + 1, reader.line_num, separator, file)
        yield from (line.rstrip("\n").split("\t") for line in taken) if separator == "\t" else [row]


def _are_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether each line would be a whole row if quotes meant nothing.

    Prose seldom holds a tab but often a comma, so without tabs each must also begin with an id.
    """
    split = [line.split(separator) for line in lines if line.strip()]
    begins_row = str.strip if separator == "\t" else _ID.fullmatch
    return width > 1 and all(len(row) == width and begins_row(row[0]) for row in split)


def _warn_of_quotes(first: int, last: int, separator: str, file: str) -> None:
    outcome = (
        "They are read as rows. If they are one cell, save the table as .xlsx."
        if separator == "\t"
        else "They are read as one cell. If they are rows, remove those quotes."
    )
    warn(
        f"Lines {first:,} to {last:,} of {file!r} lie between two quotes, yet each looks like a "
        f"row. {outcome}"
    )


def _separator(head: list[str], candidates: str, expected: Expected) -> str:
    """The separator that gives rows of one width under a header, or none for a single column."""
    merits = {s: merit for s in candidates if (merit := _merit(head, s, expected))}
    if merits:
        return max(merits, key=merits.__getitem__)
    # R and NumPy put spaces between cells, but so does prose: the cells must be numbers or quoted.
    last = next((line for line in reversed(head) if line.strip()), "").split()
    spaced = len(last) > 1 and (all(map(is_number, last[1:])) or '" "' in head[0])
    return " " if spaced and _merit(head, " ", expected) else NO_SEPARATOR


def _merit(head: list[str], separator: str, expected: Expected) -> tuple[float, ...] | None:
    filled = [row for row in _reader(head, separator) if any(map(str.strip, row))]
    if not filled:
        return None
    titles, header = find_header(filled, expected)
    body = filled[titles + 1 :]
    if len(body) > 2 and len(body[-1]) == 1:
        body.pop()  # a note under the table
    even = sum(len(row) == len(header) for row in body) / len(body) if body else 1
    named = any(map(expected, header))
    if len(header) > 1 and (named or (even >= 0.75 and not expected(filled[0][0]))):
        # Decimal commas split rows evenly too, but leave the real header short or like a title.
        return named, even, -titles, len(filled[titles]) == len(header), len(header)
    return None


def _reader(lines: Iterable[str], separator: str, *, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=separator, strict=strict, skipinitialspace=separator == " ")


def has_stray_quote(head: list[str]) -> bool:
    try:
        list(_reader(head, "\t", strict=True))
    except csv.Error as error:
        return "expected after" in str(error)
    return False
