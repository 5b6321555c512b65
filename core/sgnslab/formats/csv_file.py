"""A table as a CSV file that a spreadsheet opens without running any of it."""

import csv
import io

import numpy as np
import pandas as pd

from sgnslab.text.metadata import written

FORMULA_MARKS = ("=", "+", "-", "@")


def to_bytes(table: pd.DataFrame) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs. Numbers keep every digit.

    Text that would start a formula gets an apostrophe in front. The index is written too, unless it
    only numbers the rows and has no name.
    """
    if not isinstance(table.index, pd.RangeIndex) or table.index.name is not None:
        names = ["" if name is None else name for name in table.index.names]
        table = table.reset_index(names=names, allow_duplicates=True)
    header = [table.columns.get_level_values(level) for level in range(table.columns.nlevels)]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for rows in (header, table.itertuples(index=False, name=None)):
        writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, np.number):
        value = value.item()
    if value is None or value is pd.NA or value != value:
        return ""
    if isinstance(value, int | float):
        return value
    text = written(value)
    return f"'{text}" if text.lstrip().startswith(FORMULA_MARKS) else text
