"""Choosing documents by conditions on their metadata."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from sgnslab.errors import InputError
from sgnslab.text.metadata import column_of, is_numeric, with_integers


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
        column = column_of(with_integers(metadata), name)
        if is_numeric(column) and ".." in wanted:
            low, _, high = wanted.partition("..")
            try:
                found = column.astype(float).between(float(low or "-inf"), float(high or "inf"))
            except ValueError:
                raise InputError(f"In {condition!r}, both ends must be numbers or blank.") from None
        else:
            spelled = column.astype("str")
            values = [wanted] if (spelled == wanted).any() else [*map(str.strip, wanted.split(","))]
            if absent := set(values) - set(spelled):
                raise InputError(f"No document has {min(absent)!r} under {name!r}.")
            found = spelled.isin(values)
        mask &= found.to_numpy(bool)
    return mask
