"""CSV, TSV, xlsx and JSON Lines as records, however a spreadsheet happened to save them."""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from sgnslab.errors import InputError
from sgnslab.formats.files import File
from sgnslab.formats.tables import delimited
from sgnslab.formats.tables.headers import (
    MOST_TITLE_ROWS,
    SAMPLE_ROWS,
    Expected,
    Row,
    column_names,
    extent,
    find_header,
    is_number,
)

JSON_SUFFIXES = (".jsonl", ".ndjson")

Record = dict[str, str]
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
    if file.suffix in JSON_SUFFIXES:
        return _json_records(file, encoding)
    table = read_table(file, encoding, sheet, expected)
    names = column_names(table.header)
    return (dict(zip(names, row, strict=False)) for _, row in table.rows)


def read_table(file: File, encoding: str, sheet: str | None, expected: Expected) -> Table:
    """A workbook's sheet or a delimited file, with every filled row as wide as the header."""
    if file.suffix == ".xlsx":
        rows = enumerate(_sheet_rows(file, sheet, expected), 1)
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
    first = next(number for number, row in head if row is sample[at])
    blank: list[int] = []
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


def _sheet_rows(file: File, sheet: str | None, expected: Expected) -> Iterator[Row]:
    import openpyxl  # takes a fifth of a second, which other formats need not wait for
    from openpyxl.utils.escape import unescape  # Excel writes a carriage return as _x000D_

    with file.binary() as stream:
        content = io.BytesIO(stream.read())
    try:
        book = openpyxl.load_workbook(content, read_only=True, data_only=True)
        for page in book.worksheets:
            page.reset_dimensions()  # some writers record them wrongly
        filled = {p.title: p for p in book.worksheets if any(map(any, p.values))}
        if sheet is None:
            chosen = [page for page in filled.values() if page.sheet_state == "visible"]
            # A sheet of notes beside the data has no header that is looked for.
            chosen = [page for page in chosen if _has_name(page.values, expected)] or chosen
        else:
            chosen = [page for name, page in filled.items() if name.lower() == sheet.lower()]
        if filled and len(chosen) != 1:
            names = ", ".join(map(repr, filled))
            raise InputError(f"{file.name!r} has the sheets {names}. Set sheet to one of them.")
        for row in chosen[0].values if chosen else ():
            yield ["" if cell is None else unescape(str(cell)) for cell in row]
    except (KeyError, SyntaxError, zipfile.BadZipFile):
        raise InputError(f"{file.name!r} is not a whole .xlsx workbook. Save it again.") from None


def _has_name(rows: Iterable[tuple[Any, ...]], expected: Expected) -> bool:
    return any(expected(str(cell)) for row in islice(rows, 2 * MOST_TITLE_ROWS) for cell in row)


def _json_records(file: File, encoding: str) -> Iterator[Record]:
    with file.text(encoding) as text:
        for number, line in enumerate(text, 1):
            if not file.checked(line).strip():
                continue
            try:
                record = json.loads(line)
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                raise InputError(
                    f"Line {number:,} of {file.name!r} is not a JSON object. JSON Lines has one "
                    'whole object a line, such as {"text": "..."}.'
                )
            yield {name.strip(): _json_text(value) for name, value in record.items()}


def _json_text(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(map(_json_text, value))
    return "" if value is None else str(value).strip()
