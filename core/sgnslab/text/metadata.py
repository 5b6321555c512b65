"""What a metadata column holds (amounts, years, dates, identifiers or paths), and how it reads."""

import re
from itertools import takewhile

import numpy as np
import pandas as pd

from sgnslab.errors import InputError

MOST_IDS = 30  # with no other sign, up to this many whole numbers are taken to name things
_ID_WORDS = {"id", "ids", "code", "identifier"}


def typed(table: pd.DataFrame) -> pd.DataFrame:
    """The table with each column as the type that its values are."""
    return table.infer_objects()


def is_numeric(column: pd.Series) -> bool:
    """Whether it holds numbers, which True and False are not."""
    return pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column)


def is_whole(column: pd.Series) -> bool:
    """Whether it holds whole numbers, apart from any blanks."""
    if not pd.api.types.is_float_dtype(column):
        return pd.api.types.is_integer_dtype(column)
    values = column.dropna().to_numpy(float)
    return bool(((np.abs(values) < 2**53) & (values == np.round(values))).all())


def with_integers(table: pd.DataFrame) -> pd.DataFrame:
    """Whole numbers as integers. One blank makes pandas hold a column of years as 1953.0."""
    table = table.copy()
    for place, (_, column) in enumerate(table.items()):
        if is_whole(column):
            kind = "Int64" if column.hasnans else "int64"
            table.isetitem(place, column.astype(kind))
    return table


def days(column: pd.Series) -> pd.Series | None:
    """Dates such as 20240131 as days since 1970, or None if the column holds anything else."""
    if not is_whole(column) or not _all_between(column, 1000_01_01, 2999_12_31):
        return None
    dates = pd.to_datetime(column.astype("Int64").astype("str"), format="%Y%m%d", errors="coerce")
    if dates.count() < column.count():
        return None
    return (dates - pd.Timestamp(0).as_unit("s")).dt.days


def is_time(column: pd.Series) -> bool:
    """Whether it looks like years or dates."""
    return is_whole(column) and (_all_between(column, 1400, 2100) or days(column) is not None)


def is_named_as_identifier(column: pd.Series) -> bool:
    """Whether its name ends as speaker_id and zipCode do."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", str(column.name))
    return bool(words) and words[-1].lower() in _ID_WORDS


def is_identifier(column: pd.Series) -> bool:
    """Whether it holds whole numbers that are named as identifiers, or are few and not times."""
    few = column.nunique() <= MOST_IDS and not is_time(column)
    return is_whole(column) and (few or is_named_as_identifier(column))


def without_shared_folder(column: pd.Series) -> pd.Series:
    """The `file` column without the folders that all its paths are in. Others are unchanged."""
    if column.name != "file" or not all(isinstance(path, str) for path in column):
        return column
    folders = zip(*(path.split("/")[:-1] for path in column), strict=False)
    shared = takewhile(lambda names: len(set(names)) == 1, folders)
    return column.str[sum(len(names[0]) + 1 for names in shared) :]


def abridged(text: str, most: int) -> str:
    """At most `most` characters. The middle goes, since names often differ only at the end."""
    head = (most - 1) // 2
    return text if len(text) <= most else f"{text[:head]}…{text[head + 1 - most :]}"


def _all_between(column: pd.Series, low: int, high: int) -> bool:
    return column.count() > 0 and bool(column.dropna().between(low, high).all())


def column_of(metadata: pd.DataFrame, name: object) -> pd.Series:
    if not isinstance(name, str) or name not in metadata:
        known = ", ".join(map(repr, metadata.columns)) or "none"
        raise InputError(f"The corpus has no metadata column {name!r}. Its columns are: {known}.")
    return metadata[name]
