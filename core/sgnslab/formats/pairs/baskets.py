"""Baskets in either of their shapes: one a line, or a table of basket and item."""

import re
from array import array
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from sgnslab._messages import naming
from sgnslab.errors import InputError
from sgnslab.formats.input_file import File
from sgnslab.formats.pairs.layout import Layout, pair_columns
from sgnslab.formats.pairs.names import BASKETS, is_usual, stem
from sgnslab.formats.pairs.reader import Labels, read_pairs
from sgnslab.formats.pairs.rows import first_number, rows_of
from sgnslab.formats.tables.headers import Row, extent

_NUMBERED_ITEM = re.compile(r"(item|product)[ _]?(\d+|\(s\)|s)", re.IGNORECASE)


def read_baskets(
    file: File,
    encoding: str,
    sheet: str | None,
    layout: Layout,
    columns: Sequence[str | int] | None,
) -> tuple[Any, pd.Categorical, str]:
    """The basket and the item of each purchase, and what the file calls an item."""
    if columns is None and not _is_table(layout, has_fields=first_number(file) == 0):
        return *_lines(file, encoding, sheet, layout), "item"
    if (columns is None and len(layout.filled) > 2) or (columns is not None and len(columns) != 2):
        raise InputError(
            naming("Set `columns` to the basket's column and the item's, from ")
            + f"{', '.join(map(repr, layout.names[:20]))}."
        )
    places = pair_columns(layout, columns)
    if columns is None and stem(layout.names[places[1]]) in BASKETS:
        places.reverse()
    baskets, items, _ = read_pairs(file, encoding, sheet, layout, places)
    return baskets.codes, items, layout.names[places[1]] if layout.header else "item"


def _is_table(layout: Layout, has_fields: bool) -> bool:
    header = layout.header or []
    if _heads_lines(header, layout):
        return False
    cells = {cell.lower() for row in layout.body for cell in row[1:]}
    if layout.width > 2 and cells <= {"0", "1", "true", "false", ""}:
        raise InputError(
            f"{layout.file!r} has a column for each item. List each basket's items on a line, "
            + naming("or set `kind` to 'matrix'.")
        )
    is_even = all(extent(row) == len(header) for row in layout.body)
    is_keyed = is_even and set(layout.column(0)).isdisjoint(layout.column(layout.width - 1))
    if has_fields or any(map(is_usual, header)) or (is_keyed and layout.is_sure and layout.body):
        return True
    if len(layout.filled) != 2 or sum(extent(row) < 2 for row in layout.body) > 1:
        return False
    # Two columns are also what baskets of two items look like, but there an item is in either.
    first, second = map(layout.column, layout.filled)
    if set(first).isdisjoint(second):
        return len(set(first)) < len(first)
    is_grouped = len(list(groupby(first))) == len(set(first)) < len(first)
    if not all(map(str.isdecimal, first)):
        return False
    if is_grouped or header:
        return True
    raise InputError(
        f"Each row of {layout.file!r} may be two items, or a basket and an item. "
        + naming("For two items set `kind` to 'pairs', or else set `columns` to 1,2.")
    )


def _heads_lines(row: Row, layout: Layout) -> bool:
    """Whether a row is a header such as "basket, item 1, item 2", and not itself a basket."""
    cells = [cell for cell in map(str.strip, row) if cell]
    items = cells[1:] if cells and stem(cells[0]) in {*BASKETS, "id"} else cells
    later = {cell for each in layout.body if each != row for cell in each}
    is_like_data = any(map(_NUMBERED_ITEM.fullmatch, later))
    return len(items) > 1 and all(map(_NUMBERED_ITEM.fullmatch, items)) and not is_like_data


def _lines(
    file: File, encoding: str, sheet: str | None, layout: Layout
) -> tuple[Any, pd.Categorical]:
    items, sizes, start = Labels(), array("q"), 0
    rows = (row for row in rows_of(file, encoding, sheet) if any(row))
    for number, row in enumerate(rows):
        if number == 0 and _heads_lines(row, layout):
            start = 0 if _NUMBERED_ITEM.fullmatch(row[0].strip()) else 1
            continue
        items.extend(basket := [*filter(str.strip, row[start:])])
        sizes.append(len(basket))
    return np.repeat(np.arange(len(sizes)), sizes), items.categorical()
