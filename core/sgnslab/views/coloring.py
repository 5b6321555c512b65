"""A map's colours, from a column of a table: numbers on a scale, and other values by category."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from sgnslab._arrays import Floats, Integers
from sgnslab._phrasing import listed
from sgnslab.errors import InputError
from sgnslab.text.metadata import is_date, is_ordered, written
from sgnslab.text.phrases import JOINER
from sgnslab.text.vocabulary import label
from sgnslab.views import geography, palette

CLUSTERS = "(clusters)"  # in place of a column, it colours by clusters of the vectors
SHADES = 64

Colors: TypeAlias = pd.Series | pd.DataFrame | Mapping[Any, Any]


@dataclass(frozen=True, eq=False)
class Coloring:
    title: str
    codes: Integers  # by word, an index into `colors`, or −1 for a blank
    colors: list[str]
    labels: list[str]  # of each category, or of the two ends of a scale
    is_scale: bool


def as_table(colors: Colors) -> pd.DataFrame:
    """What a user gave, as a table with a row for each label."""
    if isinstance(colors, pd.DataFrame):
        return colors.rename(columns=str)
    if not isinstance(colors, pd.Series | Mapping):
        raise InputError("colors takes a Series or a dict by label, such as metadata[column].")
    column = pd.Series(colors)
    return column.to_frame("colour" if column.name is None else str(column.name))


def first_choice(table: pd.DataFrame) -> str:
    """The column to show of a table that was given for its colours."""
    return next(iter([*geography.columns(table), *table.columns]), "")


def for_words(table: pd.DataFrame, words: Sequence[str]) -> pd.DataFrame:
    """The table's row for each word, or a blank one. "New York" also serves new_york."""
    labels = pd.Index([*map(label, table.index)], dtype=object)  # Arrow's `isin` is far slower
    as_tokens = labels.str.strip().str.lower().str.replace(" ", JOINER)
    is_loose = ~labels.isin(words)
    found = pd.concat([table.set_axis(labels), table.set_axis(as_tokens)[is_loose]])
    return found[~found.index.duplicated()].reindex(words)


def coloring(table: pd.DataFrame, column: str) -> Coloring:
    """The colours of a table's rows. The commonest categories get one each."""
    if column not in table:
        choices = f"Choose from {listed(table.columns)}." if len(table.columns) else "Give a table."
        raise InputError(f"There is no column {column!r} to colour the map by. {choices}")
    values = (
        table[column].mask(table[column].astype(object).isin([np.inf, -np.inf, ""])).infer_objects()
    )
    if values.isna().all():
        raise InputError(
            f"The column {column!r} has no value for anything on the map. "
            "The table's labels must be those of the map."
        )
    if is_ordered(values) and values.nunique() > 1:
        return _on_a_scale(values, column)
    values = values.astype(object).map(written, na_action="ignore")
    kinds = list(values.value_counts().index)
    named = sorted(kinds[: len(palette.CATEGORIES)])
    codes = pd.Index(named).get_indexer(pd.Index(values))
    colors = list(palette.CATEGORIES[: len(named)])
    if len(kinds) > len(named):
        codes[(codes < 0) & values.notna().to_numpy()] = len(named)
        named, colors = [*named, f"{len(kinds) - len(named):,} more"], [*colors, palette.SLATE]
    return Coloring(column, codes, colors, named, is_scale=False)


def _on_a_scale(values: pd.Series, title: str) -> Coloring:
    """A few far values share the end colours, or they would leave one colour for all the rest."""
    known = values.dropna()
    numbers: Floats = ((known - known.min()) / (known.max() - known.min())).to_numpy(float)
    first, third = np.quantile(numbers, [0.25, 0.75])
    reach = third - first or 1
    inside = known[(first - reach <= numbers) & (numbers <= third + reach)]
    low, high = (inside if inside.nunique() > 1 else known).agg(["min", "max"])
    share = ((values - low) / (high - low)).to_numpy(float, na_value=np.nan)
    codes = np.nan_to_num(np.round(share.clip(0, 1) * (SHADES - 1)), nan=-1).astype(np.int64)
    ends = [written(end) if is_date(values) else _number(end, high - low) for end in (low, high)]
    labels = ["≤ " * bool(low > known.min()) + ends[0], "≥ " * bool(high < known.max()) + ends[1]]
    return Coloring(title, codes, _shades(), labels, is_scale=True)


def _number(value: float, span: float) -> str:
    """To about a hundredth of the scale's span."""
    decimals = max(0, 2 - int(np.floor(np.log10(span))))
    return np.format_float_positional(round(value, decimals), trim="-").replace("-", "−")


def _shades() -> list[str]:
    stops = np.array([list(bytes.fromhex(color[1:])) for color in palette.VALUE_SCALE])
    places = np.linspace(0, len(stops) - 1, SHADES)
    rgb = np.column_stack([np.interp(places, range(len(stops)), each) for each in stops.T])
    return ["#" + shade.tobytes().hex() for shade in rgb.round().astype(np.uint8)]
