"""Choosing documents by conditions on their metadata."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from sgnslab.errors import InputError
from sgnslab.text.metadata import column_of, is_date, is_ordered, why_unordered
from sgnslab.text.parsing import period
from sgnslab.text.tokenizer import normalize


def matching(metadata: pd.DataFrame, conditions: Iterable[str]) -> np.ndarray:
    """A mask of the documents that meet conditions such as year=1933.. and party=Whig."""
    mask = np.ones(len(metadata), bool)
    for condition in conditions:
        name, equals, wanted = map(str.strip, condition.partition("="))
        if not equals:
            raise InputError(
                f"{condition!r} is not a condition. Write one as year=1933.., year=1800..1900 "
                "or party=Whig,Democratic."
            )
        column = column_of(metadata, name)
        if not wanted:
            found = column.isna()
        elif is_ordered(column) and ".." in wanted:
            low, _, high = map(str.strip, wanted.partition(".."))
            found = _between(column, low, high)
        else:
            found = _among(column, wanted)
        mask &= found.to_numpy(bool, na_value=False)
    return mask


def span(column: pd.Series, text: str) -> tuple[Any, Any]:
    """The least and greatest value that `text` means in a column. Among dates, 2020 is a year."""
    if is_date(column):
        if (named := period(text)) is not None:
            return named.start_time, named.end_time
        kind = "dates, such as 2020, 2020-01 or 2020-01-31"
    else:
        try:
            number = int(text) if text.isdecimal() else float(text)
            return number, number
        except ValueError:
            kind = "numbers, such as 1933 or 0.5"
    raise InputError(f"The values of {column.name!r} must be {kind}, not {text!r}.")


def _between(column: pd.Series, low: str, high: str) -> pd.Series:
    found = column.notna()
    if low:
        found &= column >= span(column, low)[0]
    if high:
        found &= column <= span(column, high)[1]
    return found


def _among(column: pd.Series, wanted: str) -> pd.Series:
    """The rows with one of the values that commas part, unless all of `wanted` is one value."""
    if not is_ordered(column) and (whole := _equal(column, wanted)).any():
        return whole
    found = pd.Series(False, column.index)
    for value in map(str.strip, wanted.split(",")):
        if not value or not (equal := _equal(column, value)).any():
            why = f" {why_unordered(column)}" if ".." in value else ""
            raise InputError(f"No document has {value!r} under {column.name!r}.{why}")
        found |= equal
    return found


def _equal(column: pd.Series, value: str) -> pd.Series:
    if is_ordered(column):
        return _between(column, value, value)
    spelled = column.astype("str")
    if (exact := spelled == value).any():
        return exact
    alike = [each for each in spelled.dropna().unique() if normalize(each) == normalize(value)]
    return spelled.isin(alike)
