"""CSV, TSV, xlsx and JSON Lines as records, however a spreadsheet happened to save them."""

import csv
import io
import json
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from sgnslab.errors import InputError
from sgnslab.text.files import File

SAMPLE_ROWS, MOST_TITLE_ROWS = 200, 6

Row = list[str]
Record = dict[str, str]
Expected = Callable[[str], bool]  # whether a cell is a column's name that the caller looks for


def records(file: File, encoding: str, sheet: str | None, expected: Expected) -> Iterator[Record]:
    """A table's rows that are not empty, each as text by the name of its column."""
    if file.suffix == ".xlsx":
        return _under_header(file, _sheet_rows(file, sheet, expected), expected)
    if file.suffix in (".jsonl", ".ndjson"):
        return _json_records(file, encoding)
    return _under_header(file, _delimited_rows(file, encoding, expected), expected)


def _under_header(file: File, rows: Iterator[Row], expected: Expected) -> Iterator[Record]:
    numbered = ((n, row) for n, row in enumerate(rows, 1) if any(map(str.strip, row)))
    sample = list(islice(numbered, SAMPLE_ROWS))
    if not sample:
        return
    at = _header([row for _, row in sample], expected)
    header = sample[at][1]
    names: list[str] = []
    for i, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {i}"
        names.append(f"{name} {i}" if name in names else name)
    for number, row in chain(sample[at + 1 :], numbered):
        if _extent(row) > len(names):
            raise InputError(
                f"Row {number:,} of {file.name!r} has {_extent(row)} cells, but the header has "
                f"{len(names)}. Put quotes around text that holds the separator."
            )
        if row != header:  # tables that were pasted together repeat it
            yield dict(zip(names, map(str.strip, chain(row, [""] * len(names))), strict=False))


def _extent(row: Row) -> int:
    """The number of cells up to the last that is filled."""
    return next((i for i in range(len(row), 0, -1) if row[i - 1].strip()), 0)


def _header(rows: list[Row], expected: Expected) -> int:
    """The first row as wide as the table, which a title is not; or one with a known name."""
    usual = Counter(map(_extent, rows[::-1])).most_common(1)[0][0]
    wide = [i for i, row in enumerate(rows[: MOST_TITLE_ROWS + 1]) if _extent(row) >= usual]
    return next((i for i in wide if any(map(expected, rows[i]))), wide[0] if wide else 0)


def _delimited_rows(file: File, encoding: str, expected: Expected) -> Iterator[Row]:
    csv.field_size_limit(2**31 - 1)  # a cell may hold a whole book
    with file.text(encoding) as text:
        lines = map(file.checked, text)
        head = list(islice(lines, 5 * SAMPLE_ROWS))
        if head and head[0].lower().startswith("sep="):  # Excel's note to itself
            head[0] = "\n"
        dialect = _dialect(head, "\t,;|" if file.suffix == ".tsv" else ",;\t|", expected)
        reader = csv.reader(chain(head, lines), **dialect, strict=True)
        try:
            yield from reader
        except csv.Error as error:
            raise InputError(
                f"Line {reader.line_num:,} of {file.name!r} has a quote that is not closed or not "
                f'doubled ({error}). Inside quoted text, write " as "".'
            ) from None


def _dialect(head: list[str], separators: str, expected: Expected) -> dict[str, Any]:
    """The separator that gives rows of one width under a header, or none for a single column."""
    merits = {}
    for separator in separators:
        rows = _rows(head, separator)
        if not rows:
            continue
        titles = _header(rows, expected)
        header, *body = rows[titles:]
        even = sum(len(row) == len(header) for row in body) / len(body) if body else 1
        named = any(map(expected, header))
        if len(header) > 1 and (named or (even >= 0.75 and not expected(rows[0][0]))):
            # Decimal commas split rows evenly too, but leave the real header looking like a title.
            merits[separator] = (named, even, -titles, len(header))
    if merits:
        best = max(merits, key=merits.__getitem__)
        # Programs write tab-separated text with its quotes as they are; spreadsheets double them.
        raw = best == "\t" and _has_stray_quote(head)
        return {"delimiter": best, "quoting": csv.QUOTE_NONE if raw else csv.QUOTE_MINIMAL}
    return {"delimiter": "\0"}


def _rows(lines: Iterable[str], separator: str) -> list[Row]:
    return [row for row in csv.reader(lines, delimiter=separator) if any(map(str.strip, row))]


def _has_stray_quote(head: list[str]) -> bool:
    try:
        list(csv.reader(head, delimiter="\t", strict=True))
    except csv.Error as error:
        return "expected after" in str(error)
    return False


def _sheet_rows(file: File, sheet: str | None, expected: Expected) -> Iterator[Row]:
    import openpyxl  # takes a fifth of a second, which other formats need not wait for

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
            yield ["" if cell is None else str(cell) for cell in row]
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
