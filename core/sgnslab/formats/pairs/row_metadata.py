"""Facts about the rows of some counts, by which a map can be coloured."""

from collections.abc import Iterable

import pandas as pd

from sgnslab._warnings import warn
from sgnslab.errors import InputError
from sgnslab.formats.files import MAX_UNPACKED_BYTES, Place, one_table
from sgnslab.formats.pairs.reader import cleaned
from sgnslab.formats.tables.records import records
from sgnslab.text.metadata import typed


def read_metadata(
    source: Place,
    labels: Iterable[str],
    *,
    encoding: str = "utf-8-sig",
    sheet: str | None = None,
    max_unpacked: int = MAX_UNPACKED_BYTES,
) -> pd.DataFrame:
    """A table's other columns, with a row for each of `labels`, for `Counts.with_metadata`.

    Its key is the column that holds the most labels. Case is ignored where no spelling is exact.
    """
    file, labels = one_table(source, max_unpacked), list(labels)
    table = pd.DataFrame(records(file, encoding, sheet, lambda name: False)).fillna("")
    keys = {name: _as_labels(column, labels) for name, column in table.items()}
    key = max(keys, key=lambda name: keys[name].nunique(), default=None)
    if key is None or keys[key].isna().all():
        raise InputError(
            f"No column of {file.name!r} holds the rows' labels, such as {labels[0]!r}. Add one."
        )
    table = table.assign(**{str(key): keys[key]}).dropna().drop_duplicates().set_index(key)
    if table.columns.empty:
        raise InputError(f"{file.name!r} holds only labels. Add a column of facts about them.")
    if table.index.has_duplicates:
        twice = table.index[table.index.duplicated()][0]
        raise InputError(f"{file.name!r} has different rows for {twice!r}. Keep one of them.")
    if missing := [label for label in labels if label not in table.index]:
        warn(f"{file.name!r} lacks {len(missing):,} of the labels, such as {missing[0]!r}.")
    return typed(table).reindex(labels)


def _as_labels(column: pd.Series, labels: list[str]) -> pd.Series:
    """The label that each cell spells, if any."""
    cells = column.map(cleaned)
    exact = cells.map({cleaned(label): label for label in labels})
    taken = set(exact)
    folded = {cleaned(label).lower(): label for label in labels if label not in taken}
    return exact.where(exact.notna(), cells.str.lower().map(folded))
