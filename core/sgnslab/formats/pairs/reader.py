"""Columns of labels and counts, read a batch of rows at a time, with each label kept once."""

import itertools
import math
import re
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from sgnslab._arrays import Floats
from sgnslab._warnings import warn
from sgnslab.errors import InputError
from sgnslab.formats.input_file import File
from sgnslab.formats.matrices.values import value
from sgnslab.formats.pairs.layout import Layout
from sgnslab.formats.pairs.rows import first_number, rows_of
from sgnslab.formats.tables.headers import Row, extent

BATCH = 500  # rows: more would stay long enough for the garbage collector to visit them
WAITING = 2**19  # labels, which pandas numbers together far faster than a dict does singly


class Pairs(NamedTuple):
    rows: pd.Categorical
    columns: pd.Categorical
    counts: Floats | None


class Labels:
    """A growing column of labels, as a number for each."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = defaultdict(itertools.count().__next__)
        self._codes = array("i")
        self._waiting: list[str] = []

    def extend(self, labels: Iterable[str]) -> None:
        self._waiting += labels
        if len(self._waiting) > WAITING:
            self._number_waiting()

    def _number_waiting(self) -> None:
        codes, distinct = pd.factorize(pd.array(self._waiting, dtype="str"))
        numbers = np.array([self._numbers[label] for label in distinct.tolist()], np.int32)
        self._codes.frombytes(numbers[codes].tobytes())
        self._waiting.clear()

    def categorical(self) -> pd.Categorical:
        self._number_waiting()
        merged, labels = pd.factorize(pd.Series([*map(cleaned, self._numbers)], dtype="str"))
        codes = merged.astype(np.int32)[np.frombuffer(self._codes, np.int32)]
        return pd.Categorical.from_codes(codes, labels)


def cleaned(label: str) -> str:
    """A label without the differences that no one can see."""
    return unicodedata.normalize("NFC", re.sub(r"\r?\s", " ", label.strip()))


def read_pairs(
    file: File, encoding: str, sheet: str | None, layout: Layout, places: list[int]
) -> Pairs:
    """The two columns of labels at `places`, and the counts at a third if there is one."""
    if not layout.is_sure:
        warn(
            f"The first row of {file.name!r}, {', '.join(layout.names)}, is taken as its header. "
            "If it is a pair, add a header above it."
        )
    if layout.titles and (layout.header is None or extent(layout.titles[-1]) > 1):
        warn(f"Left out the title of {file.name!r}, which begins {layout.titles[0][0][:60]!r}.")
    if len(places) == 3 and (cell := _grouped_by_points(layout.column(places[2]))):
        warn(
            f"The count {cell!r} in {file.name!r} is read with a decimal point. If the point "
            "separates thousands, remove it."
        )
    rows = islice(rows_of(file, encoding, sheet), layout.skipped, None)
    first, second, counts = Labels(), Labels(), array("d")
    for numbers, batch in _batches(rows, first_number(file) + layout.skipped):
        if (columns := _regular(batch, layout, places)) is None:
            columns = _row_by_row(zip(numbers, batch, strict=True), layout, places)
        first.extend(columns[0])
        second.extend(columns[1])
        counts.extend(columns[2] if len(places) == 3 else ())
    weights = np.frombuffer(counts) if len(places) == 3 else None
    return Pairs(first.categorical(), second.categorical(), weights)


def _grouped_by_points(counts: list[str]) -> str | None:
    """A count such as 1.234, if only whole numbers and decimal commas stand beside its like."""
    pointed = [cell for cell in counts if "." in cell]
    are_alike = all(re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", cell) for cell in pointed)
    return pointed[0] if are_alike and 0 < len(pointed) < len(counts) else None


def _batches(rows: Iterator[Row], number: int) -> Iterator[tuple[range, list[Row]]]:
    while batch := list(islice(rows, BATCH)):
        yield range(number, number := number + len(batch)), batch


def _regular(batch: list[Row], layout: Layout, places: list[int]) -> list[list[Any]] | None:
    """A batch's columns, quickly, if no row of it needs a second look."""
    if set(map(len, batch)) != {layout.width}:
        return None
    columns: list[list[Any]] = [[*map(itemgetter(i), batch)] for i in places]
    if not all(map(str.strip, columns[0] + columns[1])) or layout.header in batch:
        return None
    if len(columns) == 2:
        return columns
    with suppress(ValueError):
        counts = [*map(float, columns.pop())]
        if min(counts) >= 0 and math.isfinite(sum(counts)):
            return [*columns, counts]
    return None


def _row_by_row(
    rows: Iterable[tuple[int, Row]], layout: Layout, places: list[int]
) -> list[list[Any]]:
    columns: list[list[Any]] = [[] for _ in places]
    for number, row in rows:
        if any(row := [*map(str.strip, row)]) and row != layout.header:
            cells = _checked(row, f"Row {number:,} of {layout.file!r}", layout, places)
            for column, cell in zip(columns, cells, strict=True):
                column.append(cell)
    return columns


def _checked(row: Row, where: str, layout: Layout, places: list[int]) -> Sequence[str | float]:
    if extent(row) > layout.width:
        raise InputError(
            f"{where} has {extent(row)} cells, and the table has {layout.width} columns. "
            "Put quotes around a label that holds the separator."
        )
    cells = [row[i] if i < len(row) else "" for i in places]
    if not all(cells[:2]):
        name = layout.names[places[cells.index("")]]
        raise InputError(f"{where} has no label under {name!r}. Fill it in, or remove the row.")
    if len(cells) == 2:
        return cells
    count = value(cells[2])
    if count is None or not 0 <= count < math.inf:
        found = f"the count {cells[2][:30]!r}" if cells[2] else "no count"
        raise InputError(
            f"{where} has {found}. A count is a finite number that is not negative, with no "
            "thousands separator."
        )
    return cells[0], cells[1], count
