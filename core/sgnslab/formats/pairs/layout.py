"""Where a table of pairs begins, whether it has a header, and which columns are the pair."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from sgnslab._messages import naming
from sgnslab.errors import InputError
from sgnslab.formats.input_file import File
from sgnslab.formats.matrices.values import is_row_name, value
from sgnslab.formats.pairs.names import COUNTS, TIMES, is_usual, stem
from sgnslab.formats.pairs.rows import first_number, rows_of
from sgnslab.formats.tables.headers import Row, column_names, extent, find_header, is_number
from sgnslab.text.parsing import MISSING

HEAD_ROWS = 2000
_NO_COUNT = MISSING | {"inf", "-inf", "infinity"}


@dataclass(frozen=True)
class Layout:
    """What a file's first rows show of it."""

    file: str
    titles: list[Row]
    header: Row | None
    is_sure: bool  # that the header is no pair
    body: list[Row]  # the first rows under it that are not blank
    skipped: int  # the rows above the body, blank or not
    width: int

    @property
    def names(self) -> list[str]:
        return column_names(((self.header or []) + [""] * self.width)[: self.width])

    def column(self, place: int) -> list[str]:
        return [row[place] for row in self.body if place < len(row) and row[place]]

    def is_numeric(self, place: int) -> bool:
        cells = self.column(place)
        return 2 * sum(value(cell) is not None for cell in cells) >= len(cells) > 0

    @property
    def filled(self) -> list[int]:
        """The columns that hold data. pandas and R put unnamed row numbers before them."""
        places = [i for i in range(self.width) if self.column(i) or self._is_needed(i)]
        is_unnamed = self.header is not None and not self.header[0]
        return places[1:] if is_unnamed and places[:1] == [0] and len(places) > 2 else places

    def _is_needed(self, place: int) -> bool:
        """Whether a column's name says that its blanks are missing labels or counts."""
        return bool(self.header and self.body) and is_usual(self.names[place])


def layout_of(file: File, encoding: str, sheet: str | None) -> Layout:
    head = [[*map(str.strip, row)] for row in islice(rows_of(file, encoding, sheet), HEAD_ROWS)]
    places = [i for i, row in enumerate(head) if any(row)]
    if not places:
        raise InputError(f"{file.name!r} is empty. Give a file with some rows in it.")
    rows = [head[i] for i in places]
    at, first = find_header(rows, lambda name: False)
    below = rows[at + 1 :]
    is_header = first_number(file) == 0 or _is_header(first, below)
    if is_header is False:
        labels = {cell for row in rows[at:] for cell in row if cell}
        while at and not labels.isdisjoint(rows[at - 1]):  # no title, but a row that lacks a cell
            at -= 1
        width = max(map(extent, rows[at:]))
        return Layout(file.name, rows[:at], None, True, rows[at:], places[at], width)
    body = [row for row in below if row != first]  # pasted tables repeat their header
    return Layout(file.name, rows[:at], first, bool(is_header), body, places[at] + 1, extent(first))


def _is_header(first: Row, below: list[Row]) -> bool | None:
    """Whether a first row names the columns. None if it might also be a pair of rare labels."""
    below = [row for row in below if row != first]
    cells = first[: extent(first)]
    columns = [[row[i] for row in below if i < len(row) and row[i]] for i in range(len(cells))]
    over_numbers = [
        cell
        for cell, column in zip(cells, columns, strict=True)
        if 2 * sum(map(is_number, column)) > len(column)
    ]
    if all(map(is_usual, cells)) or (not cells[0] and len(cells) > 2 and not is_number(cells[-1])):
        return True
    if over_numbers:
        return not all(is_number(cell) or cell.lower() in _NO_COUNT for cell in over_numbers)
    seen = Counter(cell for column in columns for cell in column)
    shapes = {re.sub(r"\d+", "0", cell) for cell in seen}  # u7 is like u12
    if not below or any(re.sub(r"\d+", "0", cell) in shapes for cell in cells):
        return False
    has_rare_pair = any(all(seen[cell] <= 1 for cell in row) for row in below)
    return None if has_rare_pair and not any(map(is_usual, cells)) else True


def pair_columns(layout: Layout, wanted: Sequence[str | int] | None) -> list[int]:
    """The places of the two columns of labels, and then of the counts if there are any."""
    remedy = naming("Set `columns` to two columns of labels, and then any column of counts, from ")
    remedy += f"{', '.join(map(repr, layout.names[:20]))}."
    if wanted is not None:
        places = [_place(layout, str(name), remedy) for name in wanted]
        if len(places) not in (2, 3) or len(set(places)) < len(places):
            raise InputError("A pair takes two different columns, or three with a count. " + remedy)
        return places
    if not layout.body or len(layout.filled) < 2:
        raise InputError(f"{layout.file!r} has no pairs. Put two labels in each row.")
    if (found := plain_columns(layout)) is None:
        raise InputError(f"It is not plain which columns of {layout.file!r} to count. " + remedy)
    return found


def plain_columns(layout: Layout) -> list[int] | None:
    """The columns that `pair_columns` takes unasked, if the table leaves no doubt."""
    places, names = layout.filled, layout.names
    numeric = [i for i in places if layout.is_numeric(i)]
    named = [i for i in places if layout.header and stem(names[i]) in COUNTS]
    if len(places) != 3:
        return places if len(places) == 2 and not set(named) & set(numeric) else None
    if named or (numeric == places[:1] and not layout.header):  # as `uniq -c` writes them
        count = (named or numeric)[-1]
    else:
        count = places[2]
        is_other = stem(names[count]) in TIMES or is_row_name(names[count])
        if count not in numeric or is_other:
            return None
    return [*(i for i in places if i != count), count]


def _place(layout: Layout, name: str, remedy: str) -> int:
    """A column by its name, in any case, or by its position from 1."""
    names = layout.names
    for known in names, [each.lower() for each in names]:
        for spelling in name, " ".join(name.lower().split()):
            if spelling in known:
                return known.index(spelling)
    if name.isdecimal() and 1 <= int(name) <= len(names):
        return int(name) - 1
    raise InputError(f"{layout.file!r} has no column {name!r}. " + remedy)
