"""A file of pairs, baskets, edges or a matrix, to counts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from sgnslab._checks import one_of
from sgnslab._messages import naming
from sgnslab.counts import Counts
from sgnslab.errors import InputError
from sgnslab.formats.files import MAX_UNPACKED_BYTES, Place, one_table
from sgnslab.formats.input_file import File
from sgnslab.formats.matrices.reader import matrix_in
from sgnslab.formats.pairs.baskets import read_baskets
from sgnslab.formats.pairs.kinds import KINDS, ambiguous, kinds_of
from sgnslab.formats.pairs.layout import Layout, layout_of, pair_columns
from sgnslab.formats.pairs.reader import read_pairs
from sgnslab.sources.baskets import count_purchases
from sgnslab.sources.graphs import count_walks


def read_counts(
    source: Place,
    *,
    kind: str | None = None,
    columns: Sequence[str | int] | None = None,
    window: int = 5,
    encoding: str = "utf-8-sig",
    sheet: str | None = None,
    max_unpacked: int = MAX_UNPACKED_BYTES,
) -> Counts:
    """Read one file, in any of the formats of a table, with a header or without.

    Args:
        kind: "pairs" has two columns of labels, and perhaps one of counts. "graph" is the same for
            edges and their weights. "baskets" has one on each line, or columns for the basket and
            the item. "matrix" has a header and a row for each label. None is for a file whose
            header makes its kind plain.
        columns: which columns those are, by name or by position from 1.
        window: how many steps apart two nodes of a walk may be.
    """
    if kind is not None:
        one_of("kind", kind, KINDS)
    if isinstance(columns, str):
        columns = [name.strip() for name in columns.split(",")]
    file = one_table(source, max_unpacked)
    layout = layout_of(file, encoding, sheet)
    kind = kind or _plain_kind(layout, has_columns=columns is not None)
    if kind == "matrix":
        if columns is not None:
            raise InputError("A matrix is read whole. " + naming("Leave `columns` out."))
        counts = _matrix(file, encoding, sheet)
    elif kind == "baskets":
        counts = count_purchases(*read_baskets(file, encoding, sheet, layout, columns))
    else:
        places = pair_columns(layout, columns)
        pairs = read_pairs(file, encoding, sheet, layout, places)
        if kind == "graph":
            counts = count_walks(*pairs, window=window)
        else:
            names = layout.names[places[0]], layout.names[places[1]]
            counts = Counts.from_pairs(*pairs, names=names if layout.header else None)
    reading = {"kind": kind, "columns": columns and [*map(str, columns)]}
    reading |= {"encoding": encoding, "sheet": sheet}
    walking = {"window": int(window)} if kind == "graph" else {}
    return with_reading(counts, reading | walking)


def with_reading(counts: Counts, reading: dict[str, Any]) -> Counts:
    """The counts with what a model needs to read them again, and to know them when it has."""
    totals = {"totals": list(totals_of(counts))}
    return replace(counts, settings=counts.settings | {"reading": reading} | totals)


def totals_of(counts: Counts) -> tuple[float, float]:
    """The sum of the counts, and a sum that changes if a count moves to another cell.

    Unlike a checksum of bytes, these can be compared across machines that round differently.
    """
    rows, columns = (np.sin(np.arange(1, size + 1)) for size in counts.shape)
    return counts.total, float(rows @ (counts.matrix @ columns))


def _plain_kind(layout: Layout, has_columns: bool) -> str:
    kinds = [kind for kind in kinds_of(layout) if kind != "text"]
    if has_columns:
        kinds = [kind for kind in kinds if kind != "matrix"]
    if len(kinds) != 1:
        raise ambiguous(layout.file, kinds or ["text", *KINDS])
    return kinds[0]


def _matrix(file: File, encoding: str, sheet: str | None) -> Counts:
    table = matrix_in(file, encoding, sheet)
    keys = table.index if table.index.nlevels > 1 else [(label,) for label in table.index]
    labels = [" ".join(map(str, key)) for key in keys]
    cells = table.to_numpy()
    if len(wrong := np.argwhere(~np.isfinite(cells) | (cells < 0))):
        row, column = wrong[0]
        found = "no count" if np.isnan(cells[row, column]) else f"the count {cells[row, column]:g}"
        raise InputError(
            f"Row {row + 1:,} under the header of {file.name!r} ({labels[row]!r}) has {found} for "
            f"{table.columns[column]!r}. A count is a finite number that is not negative, or 0."
        )
    name = table.index.name
    names = None if name in (None, "column 1") else (name, "column")
    return Counts.from_matrix(cells, words=labels, contexts=list(table.columns), names=names)
