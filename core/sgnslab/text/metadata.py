"""What a metadata column holds (amounts, years, dates, identifiers or paths), and how it reads."""

import re
from itertools import takewhile

import numpy as np
import pandas as pd

from sgnslab._warnings import warn
from sgnslab.errors import InputError
from sgnslab.text import parsing

MOST_IDS = 30  # with no other sign, up to this many whole numbers are taken to name things
_ID_WORDS = {"id", "ids", "code", "identifier"}
_UNNAMED = {"", "column 1", "Unnamed: 0", "...1"}  # as our readers, pandas and readr call it
# Among words, only what programs write for a blank: None may be a religion, and Nan a name.
_NO_WORD = {"", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"}
_NO_NUMBER = parsing.MISSING | {"none", "<na>", "nat", "#div/0!", "#value!", "#ref!", "#num!"}
_REGIONS = {"EMEA", "APAC", "LATAM"}  # beside which NA is North America


def typed(table: pd.DataFrame) -> pd.DataFrame:
    """The table with each column as the type that its values are. Typing it again changes nothing.

    Blanks and NA are missing. A column whose other cells are all numbers, or all dates, becomes
    that. In any other, values that differ only in letter case are one. An unnamed column of row
    numbers is left out.
    """
    table = table.infer_objects()
    for place, (_, column) in enumerate(table.items()):
        table.isetitem(place, _typed(column))
    table = with_integers(table)
    return table.drop(columns=[name for name in table if _numbers_the_rows(table, name)])


def _typed(column: pd.Series) -> pd.Series:
    if is_date(column):
        return column.dt.tz_localize(None).dt.as_unit("us")
    is_category = isinstance(column.dtype, pd.CategoricalDtype)
    kind = column.cat.categories.dtype if is_category else column.dtype
    if not pd.api.types.is_string_dtype(kind) or column.name == "file":
        return column
    codes, distinct = pd.factorize(column.astype("str"))
    cells = pd.Series(distinct, name=column.name).str.normalize("NFC")
    cells = cells.str.replace("[\\s\u00a0\u202f]+", " ", regex=True).str.strip()
    values = _numbers_or_dates(cells)
    if values is None:
        values = _one_spelling(_words(cells), np.bincount(codes[codes >= 0]))
    return values.reindex(codes).set_axis(column.index)


def _numbers_or_dates(cells: pd.Series) -> pd.Series | None:
    filled = cells[~cells.str.lower().isin(_NO_NUMBER)].str.normalize("NFKC")
    if filled.empty:
        return None
    try:
        if (found := parsing.numbers(filled)) is not None:
            return found
        return None if (found := parsing.dates(filled)) is None else found.dt.as_unit("us")
    except parsing.Ambiguous as doubt:
        warn(f"{cells.name!r} is kept as text, which has no ranges: {doubt}.")
        return None


def _words(cells: pd.Series) -> pd.Series:
    """The cells that are not missing. Among codes of two capitals, NA is one too: Namibia's."""
    words = cells[~cells.isin(_NO_WORD)]
    are_codes = len(words) and (words.str.fullmatch("[A-Z]{2}").all() or words.isin(_REGIONS).any())
    return cells[~cells.isin(_NO_WORD - {"NA"})] if are_codes else words


def _one_spelling(words: pd.Series, times: np.ndarray) -> pd.Series:
    """Each word in its commonest letter case. Identifiers may differ in nothing else."""
    folded = words.str.normalize("NFKC").str.lower()
    if is_named_as_identifier(words) or folded.nunique() == words.nunique():
        return words
    commonest_first = words.iloc[np.argsort(-times[words.index], kind="stable")]
    usual = commonest_first.groupby(folded).transform("first").sort_index()
    other = (usual != words).idxmax()
    warn(
        f"Values of {words.name!r} that differ only in letter case are taken as one, such as "
        f"{words[other]!r} and {usual[other]!r}."
    )
    return usual


def _numbers_the_rows(table: pd.DataFrame, name: object) -> bool:
    if name not in _UNNAMED or not is_whole(table[name]) or is_time(table[name]):
        return False
    within_file = table[[name, "file"] if "file" in table else [name]]
    return not within_file.dropna().duplicated().any()


def is_date(column: pd.Series) -> bool:
    return pd.api.types.is_datetime64_any_dtype(column)


def is_ordered(column: pd.Series) -> bool:
    """Whether it holds numbers or dates, and so has ranges."""
    return is_numeric(column) or is_date(column)


def why_unordered(column: pd.Series) -> str:
    """Why a column has no ranges, with the value that is most likely to blame."""
    values = column.dropna().astype("str")
    odd = values[~values.str.fullmatch(r"[-+0-9.,/: ]+")]
    example = abridged(next(iter(odd if len(odd) else values), ""), 30)
    return (
        f"{column.name!r} holds text, such as {example!r}. For ranges, each of its cells must be "
        "a number such as 1234.5, a date such as 2020-01-31, or blank."
    )


def written(value: object) -> str:
    """A value as it is shown, which for a date is with no time of midnight."""
    return str(value).removesuffix(" 00:00:00") if isinstance(value, pd.Timestamp) else str(value)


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
        if pd.api.types.is_float_dtype(column) and is_whole(column):
            kind = "Int64" if column.hasnans else "int64"
            table.isetitem(place, column.astype(kind))
    return table


def days(column: pd.Series) -> pd.Series | None:
    """Dates, or numbers such as 20240131, as days since 1970. None for any other column."""
    if is_date(column):
        return (column - pd.Timestamp(0).as_unit("s")).dt.days
    if not is_whole(column) or not _all_between(column, 1000_01_01, 2999_12_31):
        return None
    dates = pd.to_datetime(column.astype("Int64").astype("str"), format="%Y%m%d", errors="coerce")
    return None if dates.count() < column.count() else days(dates)


def is_time(column: pd.Series) -> bool:
    """Whether it looks like years or dates."""
    return days(column) is not None or (is_whole(column) and _all_between(column, 1400, 2100))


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
