"""The rows of an .xlsx workbook's sheet, as text."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any
from xml.etree import ElementTree

from sgnslab._messages import naming
from sgnslab.errors import InputError
from sgnslab.formats.input_file import File
from sgnslab.formats.tables.headers import MOST_TITLE_ROWS, Expected, Row


def rows(file: File, sheet: str | None, expected: Expected) -> Iterator[Row]:
    """Every row, blank or not. A cell that is merged down several rows is in each of them."""
    import openpyxl  # takes a fifth of a second, which other formats need not wait for
    from openpyxl.utils.escape import unescape  # Excel writes a carriage return as _x000D_

    with file.binary() as stream:
        content = io.BytesIO(stream.read())
    try:
        book = openpyxl.load_workbook(content, read_only=True, data_only=True)
        if (page := _chosen(book.worksheets, sheet, expected, file.name)) is not None:
            text = (["" if c is None else unescape(str(c)) for c in row] for row in page.values)
            yield from _filled_down(text, _merged(content, page.title), expected)
    except (KeyError, SyntaxError, zipfile.BadZipFile):
        raise InputError(f"{file.name!r} is not a whole .xlsx workbook. Save it again.") from None


def _chosen(pages: list[Any], sheet: str | None, expected: Expected, file: str) -> Any:
    for page in pages:
        page.reset_dimensions()  # some writers record them wrongly
    filled = {page.title: page for page in pages if any(map(any, page.values))}
    if sheet is None:
        chosen = [page for page in filled.values() if page.sheet_state == "visible"]
        # A sheet of notes beside the data has no header that is looked for.
        chosen = [page for page in chosen if _has_name(page.values, expected)] or chosen
    else:
        chosen = [page for name, page in filled.items() if name.lower() == sheet.lower()]
    if filled and len(chosen) != 1:
        names = ", ".join(map(repr, filled))
        raise InputError(
            f"{file!r} has the sheets {names}. " + naming("Set `sheet` to one of them.")
        )
    return next(iter(chosen), None)


def _has_name(rows: Iterable[tuple[Any, ...]], expected: Expected) -> bool:
    return any(expected(str(cell)) for row in islice(rows, 2 * MOST_TITLE_ROWS) for cell in row)


def _merged(content: io.BytesIO, title: str) -> dict[int, list[tuple[int, int]]]:
    """By the row where they begin, the first column (from 0) and last row of merged cells.

    openpyxl gives these only after it has loaded every cell, which takes far more memory.
    """
    from openpyxl.utils import range_boundaries

    archive = zipfile.ZipFile(content)
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    listed = {sheet.get("name"): sheet.attrib for sheet in sheets}[title]
    link = next(value for key, value in listed.items() if key.endswith("}id"))
    target = {each.get("Id"): each.attrib["Target"] for each in links}[link]
    page = archive.read(target[1:] if target.startswith("/") else f"xl/{target}")
    merged = defaultdict(list)
    for cells in re.findall(rb'mergeCell ref="([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)"', page):
        left, top, _, bottom = range_boundaries(cells.decode())
        merged[top].append((left - 1, bottom))
    return merged


def _filled_down(
    rows: Iterable[Row], merged: dict[int, list[tuple[int, int]]], expected: Expected
) -> Iterator[Row]:
    above: list[tuple[int, int, str]] = []  # the column, last row and value of each that goes on
    for number, row in enumerate(rows, 1):
        above = [each for each in above if each[1] >= number]
        if any(row):  # a row that only makes the cells above it taller stays blank
            for column, _, value in above:
                row += [""] * (column + 1 - len(row))
                row[column] = value
        for column, bottom in merged.get(number, ()):
            if column < len(row) and not expected(row[column]):  # a tall header is no document
                above.append((column, bottom, row[column]))
        yield row
