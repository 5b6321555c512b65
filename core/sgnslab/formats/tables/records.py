"""A table of any format as records, however a spreadsheet happened to save it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from sgnslab._warnings import warn
from sgnslab.errors import InputError
from sgnslab.formats.input_file import File
from sgnslab.formats.tables import delimited, nested, workbook
from sgnslab.formats.tables.headers import (
    SAMPLE_ROWS,
    Expected,
    Record,
    Row,
    column_names,
    extent,
    find_header,
    is_data,
    is_number,
    survey_rows,
)

Numbered = Iterator[tuple[int, Row]]


@dataclass(frozen=True)
class Table:
    """The rows under a header, each after its number in the file."""

    titles: list[Row]
    header: Row
    rows: Numbered
    blank: list[int]  # the numbers of the blank rows that `rows` has passed over


def records(file: File, encoding: str, sheet: str | None, expected: Expected) -> Iterator[Record]:
    """A table's rows that are not empty, each as text by the name of its column."""
    if file.suffix in nested.SUFFIXES:
        return nested.records(file, encoding, expected)
    table = read_table(file, encoding, sheet, expected, needs_header=False)
    names = column_names(table.header)
    return (dict(zip(names, row, strict=False)) for _, row in table.rows)


def read_table(
    file: File, encoding: str, sheet: str | None, expected: Expected, *, needs_header: bool = True
) -> Table:
    """A workbook's sheet or a delimited file, with every filled row as wide as the header."""
    if file.suffix == ".xlsx":
        rows = enumerate(workbook.rows(file, sheet, expected), 1)
    else:
        rows = enumerate(delimited.rows(file, encoding, expected), 1)
    head: list[tuple[int, Row]] = []
    sample: list[Row] = []
    for number, row in rows:
        head.append((number, row))
        sample += [row] if extent(row) else []
        if len(sample) == SAMPLE_ROWS:
            break
    if not sample:
        return Table([], [], iter(()), [])
    at, header = find_header(sample, expected)
    blank: list[int] = []
    if not needs_header and not any(map(expected, header)) and is_data(header, sample[at + 1 :]):
        warn(f"{file.name!r} seems to have no header, so its first row is read like the others.")
        body = _filled(chain(head, rows), [], blank)
        return Table([], [""] * len(header), _as_wide(body, len(header), file), blank)
    last = sample[at + survey_rows(header, sample[at + 1 :])]
    first = next(number for number, row in head if row is last)
    body = _filled(chain(head[first:], rows), sample[at], blank)
    return Table(sample[:at], header, _as_wide(body, len(header), file), blank)


def _filled(rows: Numbered, header: Row, blank: list[int]) -> Numbered:
    """The rows with something in them. The others go in `blank`, but for empty lines at the end."""
    empty_lines: list[int] = []
    for number, row in rows:
        cells = list(map(str.strip, row))
        if not any(cells):
            (blank if len(cells) > 1 else empty_lines).append(number)
        elif row != header or all(map(is_number, row)):  # pasted tables repeat their header
            if empty_lines:
                blank += empty_lines
                empty_lines.clear()
            yield number, cells


def _as_wide(rows: Numbered, width: int, file: File) -> Numbered:
    for number, row in rows:
        if len(row) > width and extent(row) > width:
            raise InputError(
                f"Row {number:,} of {file.name!r} has {extent(row)} cells, but the header has "
                f"{width}. Put quotes around text that holds the separator."
            )
        yield number, row if len(row) == width else (row + [""] * width)[:width]
