"""Which documents share a vector."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from sgnslab._arrays import Integers
from sgnslab.errors import InputError, warn, whole_number
from sgnslab.text.metadata import (
    column_of,
    days,
    is_identifier,
    is_named_as_identifier,
    is_numeric,
    is_time,
    is_whole,
    with_integers,
)

DEFAULT_BINS, MOST_BINS = 10, 10_000
BLANK = "(none)"


@dataclass(frozen=True, eq=False)
class Groups:
    """The groups' labels, each document's group, and a row of metadata for each group."""

    labels: list[Any]
    of_document: Integers
    metadata: pd.DataFrame


def group_documents(metadata: pd.DataFrame, by: str | None, bins: Any) -> Groups:
    """Each document alone, labelled by its row; or by a column's values; or by bins of numbers."""
    table = with_integers(metadata)
    if by is None:
        if bins is not None:
            raise InputError("bins divides a numeric column; name one with by.")
        return Groups(list(range(len(table))), np.arange(len(table)), table)
    column = column_of(table, by)
    if bins is None:
        bins = usual_bins(column)
        if bins and is_whole(column) and not is_time(column):
            warn(
                f"The {column.nunique():,} values of {by!r} are merged into {bins} ranges. If they "
                f"are identifiers, set bins to 0 to keep them apart; if not, set it to {bins}.",
                stacklevel=3,
            )
    if np.ndim(bins) == 0 and whole_number("bins", bins, least=0, most=MOST_BINS) == 0:
        group, values = pd.factorize(column, sort=is_numeric(column))
        labels = values.tolist()
    elif is_numeric(column):
        group = pd.factorize(_bins(column, bins), sort=True)[0]
        labels = _ranges(column[group >= 0].groupby(group[group >= 0]).agg(["min", "max"]))
    else:
        raise InputError(f"bins divides numbers, and {by!r} holds other values. Leave bins out.")
    if (group < 0).any():
        labels, group = [*labels, BLANK], np.where(group < 0, len(labels), group)
    return Groups(labels, group, _summary(table, group))


def parsed_bins(text: str) -> int | tuple[float, ...]:
    """`bins` from a number of ranges, or from cuts typed as "at 1861, 1933"."""
    try:
        if text.strip().isdigit() and int(text) <= 100:
            return int(text)
        return tuple(float(cut) for cut in text.strip().removeprefix("at").split(","))
    except ValueError:
        raise InputError(
            f"{text!r} is not a number of ranges, nor cuts such as 1861, 1933."
        ) from None


def usual_bins(column: pd.Series) -> int:
    """How many bins a column gets unless asked, where 0 gives each value its own group."""
    many = is_numeric(column) and column.nunique() > DEFAULT_BINS
    return DEFAULT_BINS if many and not is_identifier(column) else 0


def _bins(column: pd.Series, bins: Any) -> pd.Series:
    """Each value's bin: of `bins` equal widths, or between the given edges, each from its left."""
    values = column.astype(float)
    if np.ndim(bins) == 0:
        values = values if (in_days := days(column)) is None else in_days
        values = values.where(np.isfinite(values))
        return pd.cut(values, int(bins), labels=False) if values.count() else values
    try:
        return pd.cut(values, np.unique([-np.inf, *bins, np.inf]), labels=False, right=False)
    except (TypeError, ValueError):
        raise InputError(f"bins must be a number of bins or their edges, not {bins!r}.") from None


def _ranges(spans: pd.DataFrame) -> list[str]:
    """Each row's least and greatest value, with enough digits to tell any two apart."""
    ends = spans.to_numpy().tolist()
    distinct = {end for span in ends for end in span}
    short = not is_whole(spans["min"]) and len({f"{end:g}" for end in distinct}) == len(distinct)
    written = "{:g}".format if short else str
    return ["–".join(map(written, dict.fromkeys(span))) for span in ends]


def _summary(table: pd.DataFrame, group: Integers) -> pd.DataFrame:
    """A row a group: the mean of amounts, the middle date, and the commonest of anything else."""
    summary = pd.DataFrame(index=pd.RangeIndex(group.max() + 1))
    for place, (name, column) in enumerate(table.items()):
        parts = column.groupby(group)
        if days(column) is not None:
            typical = parts.quantile(interpolation="lower")
        elif pd.api.types.is_numeric_dtype(column) and not is_named_as_identifier(column):
            typical = column.astype(float).groupby(group).mean()
        else:
            typical = parts.agg(lambda part: next(iter(part.value_counts().index), None))
        summary.insert(place, name, typical, allow_duplicates=True)
    return with_integers(summary)
