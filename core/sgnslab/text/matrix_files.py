"""A table of proportions, yes/no answers or weights, as numbers with labelled rows and columns."""

import re
from itertools import islice

import numpy as np
import pandas as pd

from sgnslab.errors import InputError
from sgnslab.text import tables
from sgnslab.text.files import MAX_UNPACKED_BYTES, File, Place, files_in

MAX_CELLS = 5_000_000
ANSWERS = dict.fromkeys(["yes", "y", "true", "t"], 1.0) | dict.fromkeys(
    ["no", "n", "false", "f"], 0.0
)
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "?", "-", "–", "."}
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}((,\d{3})+(\.\d+)?|(\.\d{3})+,\d+)")
_DECIMAL_COMMA, _POINT_BEFORE_THREE = r"-?(0,\d+|\d+,\d{1,2})", r"-?[1-9]\d{0,2}\.\d{3}"
TOTALS = {"total", "totals", "grand total"}


def read_matrix(
    source: Place,
    *,
    encoding: str = "utf-8-sig",
    sheet: str | None = None,
    max_cells: int = MAX_CELLS,
    max_unpacked: int = MAX_UNPACKED_BYTES,
) -> pd.DataFrame:
    """Read a table with a header row as floats: yes is 1, no is 0, 40% is 0.4, and blank is NaN.

    Columns of names, such as a member and a party, become the index. So does a first column that
    has no name, is called "id", or numbers the rows.
    """
    file, *others = files_in(source, max_unpacked)
    if others:
        raise InputError(f"A matrix is one file, and this holds {len(others) + 1}. Give just one.")
    text = _cells(file, encoding, sheet, max_cells)
    _refuse_misreadings(text, file.name)
    numbers = {name: _numbers(column, file.name) for name, column in text.items()}
    labels = [name for name, column in numbers.items() if column is None]
    if text.columns[0] not in labels and _numbers_the_rows(text.iloc[:, 0]):
        labels.insert(0, text.columns[0])
    values = pd.DataFrame({name: numbers[name] for name in text if name not in labels})
    if values.empty:
        raise InputError(f"{file.name!r} has no column of numbers or of yes and no.")
    return values.set_index([text[name] for name in labels]) if labels else values


def _cells(file: File, encoding: str, sheet: str | None, max_cells: int) -> pd.DataFrame:
    """The table as text, without the columns that have neither a name nor a value."""
    records = tables.records(file, encoding, sheet, lambda name: False)
    first = list(islice(records, 1))
    if not first:
        raise InputError(f"{file.name!r} has no rows under a header. Give it a row of names first.")
    most_rows = max_cells // max(len(first[0]), 1)
    text = pd.DataFrame([*first, *islice(records, most_rows)], dtype="str").fillna("")
    if len(text) > most_rows:
        raise InputError(f"{file.name!r} has more than {max_cells:,} cells. Use a part of it.")
    # A name that is repeated has its position after it, as in "yes 3".
    heads = [_value(str(name).split()[0]) for name in text.columns[1:]]
    if len(heads) > 1 and all(head is not None and not head > 1 for head in heads):
        raise InputError(f"The first row of {file.name!r} holds values. Add column names above it.")
    return text.loc[:, (text != "").any() | ~text.columns.str.fullmatch(r"column \d+")]


def _refuse_misreadings(text: pd.DataFrame, file: str) -> None:
    """Refuse what would pass for data: a row of totals, and 1.200 among decimal commas."""
    if text.iloc[-1, :1].str.lower().isin(TOTALS).any():
        raise InputError(f"The last row of {file!r} looks like a total. Remove it, or rename it.")
    cells = pd.Series(pd.unique(text.to_numpy().ravel()), dtype="str")
    if cells.str.fullmatch(_DECIMAL_COMMA).any():
        unclear = cells[cells.str.fullmatch(_POINT_BEFORE_THREE)]
        if len(unclear):
            raise InputError(
                f"{file!r} has decimal commas, and also {unclear.iloc[0]!r}. "
                "Use one decimal mark, and no thousands separator."
            )


def _value(cell: str) -> float | None:
    """A cell's number, NaN if it is missing, and None if it is neither."""
    cell = "".join(cell.split()).lower().replace("−", "-")
    if cell in MISSING:
        return np.nan
    scale, cell = (100, cell[:-1]) if cell.endswith("%") else (1, cell)
    if cell in ANSWERS:
        return ANSWERS[cell]
    if _THOUSANDS.fullmatch(cell):
        return None  # 1,234 is about one in some countries and over a thousand in others
    cell = cell.replace(",", ".")
    return float(cell) / scale if _NUMBER.fullmatch(cell) else None


def _numbers(column: pd.Series, file: str) -> pd.Series | None:
    """A column's values, or None if it holds names."""
    known = {cell: _value(cell) for cell in column.unique()}
    strange = column.isin([cell for cell, value in known.items() if value is None])
    values = column.map(known).astype(float)
    if not strange.any():
        return values
    cell = column[strange].iloc[0]
    if strange.sum() > values.notna().sum() and not _THOUSANDS.fullmatch(cell):
        return None
    raise InputError(
        f"Column {column.name!r} of {file!r} holds {cell!r} in row {strange.idxmax() + 1:,} under "
        "the header. Use plain numbers with no thousands separator, yes or no, or a blank."
    )


def _numbers_the_rows(column: pd.Series) -> bool:
    if str(column.name).lower() in ("column 1", "id"):
        return True
    whole = column.str.fullmatch(r"\d+").all()
    return bool(whole and len(column) > 2 and (column.astype(float).diff().iloc[1:] == 1).all())
