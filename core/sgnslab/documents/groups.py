"""Which documents share a vector."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from sgnslab._arrays import Integers
from sgnslab._checks import whole_number
from sgnslab._warnings import warn
from sgnslab.errors import InputError
from sgnslab.text.conditions import span
from sgnslab.text.metadata import (
    column_of,
    days,
    is_date,
    is_identifier,
    is_named_as_identifier,
    is_ordered,
    is_time,
    is_whole,
    why_unordered,
    with_integers,
    written,
)
from sgnslab.text.parsing import period

DEFAULT_BINS, MOST_BINS = 10, 10_000
BLANK = "(none)"


@dataclass(frozen=True, eq=False)
class Groups:
    """The groups' labels, each document's group, and a row of metadata for each group."""

    labels: list[Any]
    of_document: Integers
    metadata: pd.DataFrame


def group_documents(metadata: pd.DataFrame, by: str | None, bins: Any) -> Groups:
    """Each document alone, labelled by its row; or by a column's values; or by ranges of them."""
    if by is None:
        if bins is not None:
            raise InputError("bins divides a numeric column; name one with by.")
        return Groups(list(range(len(metadata))), np.arange(len(metadata)), metadata)
    column = column_of(metadata, by)
    if bins is None:
        bins = usual_bins(column)
        if bins and is_whole(column) and not is_time(column):
            warn(
                f"The {column.nunique():,} values of {by!r} are merged into {bins} ranges. If they "
                f"are identifiers, set bins to 0 to keep them apart; if not, set it to {bins}.",
                stacklevel=3,
            )
    if np.ndim(bins) == 0 and whole_number("bins", bins, least=0, most=MOST_BINS) == 0:
        group, values = pd.factorize(column, sort=is_ordered(column))
        labels = list(map(written, values)) if is_date(column) else values.tolist()
    elif is_ordered(column):
        group = pd.factorize(_bins(column, bins), sort=True)[0]
        labels = _ranges(column[group >= 0].groupby(group[group >= 0]).agg(["min", "max"]))
    else:
        raise InputError(f"bins divides numbers and dates, but {why_unordered(column)}")
    if (group < 0).any():
        labels, group = [*labels, BLANK], np.where(group < 0, len(labels), group)
    return Groups(labels, group, _summary(metadata, group))


def parsed_bins(text: str) -> int | tuple[float | str, ...]:
    """`bins` from a number of ranges, or from cuts typed as "at 1861, 1933" or "at 2020-03-01"."""
    try:
        if text.strip().isdigit() and int(text) <= 100:
            return int(text)
        cuts = map(str.strip, text.strip().removeprefix("at").split(","))
        return tuple(cut if "-" in cut and period(cut) else float(cut) for cut in cuts)
    except ValueError:
        raise InputError(
            f"{text!r} is not a number of ranges, nor cuts such as 1861, 1933 or 2020-03-01."
        ) from None


def usual_bins(column: pd.Series) -> int:
    """How many bins a column gets unless asked, where 0 gives each value its own group."""
    many = is_ordered(column) and column.nunique() > DEFAULT_BINS
    return DEFAULT_BINS if many and not is_identifier(column) else 0


def _bins(column: pd.Series, bins: Any) -> pd.Series:
    """Each value's bin: of `bins` equal widths, or between the given edges, each from its left."""
    if np.ndim(bins) == 0:
        values = column if (in_days := days(column)) is None else in_days
        if is_date(column) and values.nunique() < bins:  # too few days to keep each one whole
            values = (column - column.min()).dt.total_seconds()
        values = values.astype(float).where(np.isfinite)
        return pd.cut(values, int(bins), labels=False) if values.count() else values
    if is_date(column):
        edges = [span(column, written(edge).removesuffix(".0"))[0] for edge in bins]
        passed = pd.DatetimeIndex(edges).sort_values().searchsorted(column, side="right")
        return pd.Series(passed, column.index).where(column.notna())
    try:
        edges = np.unique(np.array([-np.inf, *bins, np.inf], float)).tolist()
        return pd.cut(column.astype(float), edges, labels=False, right=False)
    except (TypeError, ValueError):
        raise InputError(f"bins must be a number of bins or their edges, not {bins!r}.") from None


def _ranges(spans: pd.DataFrame) -> list[str]:
    """Each row's least and greatest value, with enough digits to tell any two apart."""
    if is_date(spans["min"]):
        in_days = spans.apply(lambda ends: ends.dt.normalize())
        shares_a_day = (in_days["min"] == in_days["max"].shift()).any()
        rows = (spans if shares_a_day else in_days).itertuples(index=False)
        return [" to ".join(map(written, dict.fromkeys(row))) for row in rows]
    ends = spans.to_numpy().tolist()
    distinct = {end for row in ends for end in row}
    short = not is_whole(spans["min"]) and len({f"{end:g}" for end in distinct}) == len(distinct)
    spelled = "{:g}".format if short else str
    return ["–".join(map(spelled, dict.fromkeys(row))) for row in ends]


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
