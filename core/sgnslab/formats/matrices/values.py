"""What the cells of a matrix mean: a column is numbers, or labels, or a mistake."""

import re

import numpy as np
import pandas as pd

from sgnslab.errors import InputError
from sgnslab.formats.tables.headers import NO, YES
from sgnslab.text.parsing import MISSING

ANSWERS = dict.fromkeys(YES, 1.0) | dict.fromkeys(NO, 0.0)
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}((,\d{3})+(\.\d+)?|(\.\d{3})+,\d+)")
_ID = re.compile(r"(?i:(^|[\W_])id$|^id[\W_])|[a-z]I[dD]$")  # respondent_id and userID, not paid
_ROW_NAMES = {"column 1", "id", "unnamed: 0", "respondent", "participant", "subject", "caseid"}


def value(cell: str) -> float | None:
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


def numbers(column: pd.Series, file: str) -> pd.Series | None:
    """A column's values, or None if it holds labels."""
    known = {cell: value(cell) for cell in column.unique()}
    values = column.map(known).astype(float)
    if _are_ids(column, values) or _are_letter_codes(str(column.name), known):
        return None
    strange = column.isin([cell for cell, number in known.items() if number is None])
    if not strange.any():
        return values
    cell = column[strange].iloc[0]
    if strange.sum() > values.notna().sum() and not _THOUSANDS.fullmatch(cell):
        return None
    raise InputError(
        f"Column {column.name!r} of {file!r} holds {cell!r} in row {strange.argmax() + 1:,} under "
        "the header. Use plain numbers with no thousands separator, yes or no, or a blank."
    )


def is_row_name(name: str) -> bool:
    """Whether a column's name says that it tells the rows apart."""
    return name.lower() in _ROW_NAMES or bool(_ID.search(name))


def names_the_rows(column: pd.Series) -> bool:
    """Whether a first column has no name, is called "id" or the like, or counts up by one."""
    if str(column.name).lower() in _ROW_NAMES:
        return True
    whole = column.str.fullmatch(r"\d+").all()
    return bool(whole and len(column) > 2 and (column.astype(float).diff().iloc[1:] == 1).all())


def _are_ids(column: pd.Series, values: pd.Series) -> bool:
    """A vote on "voter ID" is named like an id, but holds answers."""
    could_be_data = (values.dropna() <= 1).all() and not column.str.fullmatch(r"0\d+").any()
    return bool(_ID.search(str(column.name))) and not could_be_data


def _are_letter_codes(name: str, known: dict[str, float | None]) -> bool:
    """F beside M, or N beside S, is a code: as an answer its opposite would be T or Y."""
    read = {cell.lower() for cell, number in known.items() if number is not None} - MISSING
    if len(read) != 1 or not read <= set("ynft"):
        return False
    has_other_letter = any(len(cell) == 1 and number is None for cell, number in known.items())
    return has_other_letter or (read == {"f"} and name.lower() in ("sex", "gender"))
