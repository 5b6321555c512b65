"""The documents' metadata, gathered a row at a time and kept by column."""

from array import array
from collections import defaultdict

import numpy as np
import pandas as pd

from sgnslab._warnings import warn
from sgnslab.formats.tables.headers import Record

MANY_COLUMNS = 100  # beyond these, a column must be filled in one row of as many


class Metadata:
    """Holds only the cells that are filled, so that rows with different keys cost no more."""

    def __init__(self) -> None:
        self._length = 0
        self._columns: dict[str, tuple[array[int], list[str]]] = defaultdict(
            lambda: (array("q"), [])
        )

    def add(self, record: Record) -> None:
        for name, cell in record.items():
            rows, cells = self._columns[name]
            if cell:
                rows.append(self._length)
                cells.append(cell)
        self._length += 1

    def table(self) -> pd.DataFrame:
        """Every cell as text, for `Corpus.with_metadata` to give it its type."""
        filled = {name: len(cells) for name, (_, cells) in self._columns.items() if cells}
        least = self._length / MANY_COLUMNS if len(filled) > MANY_COLUMNS else 0
        if rare := [name for name, size in filled.items() if size < least]:
            warn(
                f"Left out {len(rare):,} columns of metadata, such as {rare[0]!r}: fewer than one "
                f"document in {MANY_COLUMNS} has a value in them.",
                stacklevel=3,
            )
        columns = {name: self._column(name) for name, size in filled.items() if size >= least}
        return pd.DataFrame(columns, index=range(self._length))

    def _column(self, name: str) -> pd.Series:
        rows, cells = self._columns[name]
        spread = np.full(self._length, "", object)
        spread[np.frombuffer(rows, np.int64)] = cells
        return pd.Series(spread, dtype="str")
