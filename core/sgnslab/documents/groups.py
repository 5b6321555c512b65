"""Which documents share a vector."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from sgnslab.arrays import Integers
from sgnslab.errors import InputError, whole_number
from sgnslab.text.corpus import Corpus

DEFAULT_BINS = 10


@dataclass(frozen=True, eq=False)
class Groups:
    """The groups' labels, each document's group, and a row of metadata for each group."""

    labels: list[Any]
    of_document: Integers
    metadata: pd.DataFrame


def group_documents(corpus: Corpus, by: str | None, bins: Any) -> Groups:
    """Each document alone, labelled by its row; or by a column's values; or by bins of numbers."""
    table = corpus.metadata
    if by is None:
        if bins is not None:
            raise InputError("bins divides a numeric column; name one with by.")
        return Groups(list(range(len(corpus))), np.arange(len(corpus)), table)
    if not isinstance(by, str) or by not in table:
        known = ", ".join(map(repr, table.columns)) or "none"
        raise InputError(f"The corpus has no metadata column {by!r}. Its columns are: {known}.")
    column = table[by]
    numeric = pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column)
    if bins is not None and not numeric:
        raise InputError(f"bins divides numbers, and {by!r} holds other values. Leave bins out.")
    if numeric and (bins is not None or column.nunique() > DEFAULT_BINS):
        codes = _bins(column, DEFAULT_BINS if bins is None else bins)
        spans = column.groupby(codes).agg(["min", "max"])
        names = [
            f"{low:g}" if low == high else f"{low:g}–{high:g}" for low, high in spans.to_numpy()
        ]
        labels, group = names, pd.factorize(codes, sort=True)[0]
    else:
        group, values = pd.factorize(column, sort=numeric)
        labels = values.tolist()
    if (group < 0).any():
        labels, group = [*labels, "(none)"], np.where(group < 0, len(labels), group)
    return Groups(labels, group, _summary(table, group).set_axis(pd.RangeIndex(len(labels))))


def _bins(column: pd.Series, bins: Any) -> pd.Series:
    """Each value's bin: of `bins` equal widths, or between the given edges, each from its left."""
    if np.ndim(bins) == 0:
        return pd.cut(column, whole_number("bins", bins, most=10_000), labels=False)
    try:
        return pd.cut(column, np.unique([-np.inf, *bins, np.inf]), labels=False, right=False)
    except (TypeError, ValueError):
        raise InputError(f"bins must be a number of bins or their edges, not {bins!r}.") from None


def _summary(table: pd.DataFrame, group: Integers) -> pd.DataFrame:
    """The mean of each numeric column in each group, and the commonest value of any other."""

    def typical(column: pd.Series) -> Any:
        if pd.api.types.is_numeric_dtype(column):
            return column.mean()
        return next(iter(column.value_counts().index), None)

    return table.groupby(group).agg(typical)
