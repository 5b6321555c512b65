"""A table of proportions, yes/no answers or weights, as numbers with labelled rows and columns."""

from itertools import islice

import numpy as np
import pandas as pd

from sgnslab._warnings import warn
from sgnslab.errors import InputError
from sgnslab.formats.files import MAX_UNPACKED_BYTES, Place, one_table
from sgnslab.formats.input_file import File
from sgnslab.formats.matrices.values import ANSWERS, is_row_name, names_the_rows, numbers, value
from sgnslab.formats.tables import nested
from sgnslab.formats.tables.headers import Record, column_names
from sgnslab.formats.tables.records import Table, read_table

MAX_CELLS = 5_000_000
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

    Columns of names or ids, such as a member and a party, become the index. So does a first column
    that has no name or numbers the rows. Warnings say what became labels and what was left out.
    """
    return matrix_in(one_table(source, max_unpacked), encoding, sheet, max_cells)


def matrix_in(
    file: File, encoding: str, sheet: str | None, max_cells: int = MAX_CELLS
) -> pd.DataFrame:
    if file.suffix in nested.SUFFIXES:
        table = _from_records(file, encoding, max_cells)
    else:
        table = read_table(file, encoding, sheet, lambda name: False)
    text = _cells(table, file.name, max_cells)
    _refuse_misreadings(text, file.name)
    first = text.columns[0]
    read = text.drop(columns=first) if names_the_rows(text[first]) else text
    by_column = {name: numbers(column, file.name) for name, column in read.items()}
    values = pd.DataFrame(
        {name: column for name, column in by_column.items() if column is not None}
    )
    if values.empty:
        raise InputError(f"{file.name!r} has no column of numbers or of yes and no.")
    header = dict(zip(column_names(table.header), table.header, strict=True))
    notes = _check_header(header, text, values, file.name)
    labels = text.drop(columns=values.columns)
    notes += _left_out(table, values, file.name) + _labelled(labels, first, file.name)
    for note in notes:
        warn(note)
    if labels.empty:
        return values.reset_index(drop=True)
    return values.set_index([labels[name] for name in labels])


def _from_records(file: File, encoding: str, max_cells: int) -> Table:
    found: list[Record] = []
    names: dict[str, str] = {}
    for record in nested.records(file, encoding, lambda name: False):
        found.append(record)
        names |= record
        if len(found) * len(names) > max_cells:
            break  # which `_cells` refuses
    rows = ([record.get(name, "") for name in names] for record in found)
    return Table([], list(names), enumerate(rows, 1), [])


def _cells(table: Table, file: str, max_cells: int) -> pd.DataFrame:
    """The table as text by row number, without columns that have neither a name nor a value."""
    most_rows = max_cells // max(len(table.header), 1)
    rows = dict(islice(table.rows, most_rows + 1))
    if not rows:
        raise InputError(f"{file!r} has no rows under a header. Give it a row of names first.")
    if len(rows) > most_rows:
        raise InputError(f"{file!r} has more than {max_cells:,} cells. Use a part of it.")
    text = pd.DataFrame(list(rows.values()), list(rows), column_names(table.header), dtype="str")
    named = np.array([bool(cell.strip()) for cell in table.header])
    return text.loc[:, (text != "").any() | named]


def _check_header(
    header: dict[str, str], text: pd.DataFrame, values: pd.DataFrame, file: str
) -> list[str]:
    """Refuse a first row that is one more row of values. Returns a note if it might be."""
    heads = []
    for name in values:
        cell = header[name].strip().lower()
        # "y" and "n" are fair names for columns of numbers.
        is_name = cell in ANSWERS and not (text[name].str.lower().isin(ANSWERS).any())
        if is_name or (head := value(cell)) is None:
            return []
        heads.append(head)
    row = pd.Series(heads)
    if row.is_unique and row.notna().all() and row.max() > 1:  # years, say, or questions' numbers
        if values.max(axis=None) <= 1:
            return []
        if row.is_monotonic_increasing or len(values.columns) < len(text.columns):
            return [
                f"The first row of {file!r} holds numbers, which are taken as the columns' names. "
                "If they are values, add column names above them."
            ]
    raise InputError(f"The first row of {file!r} holds values. Add column names above it.")


def _left_out(table: Table, values: pd.DataFrame, file: str) -> list[str]:
    notes = []
    if table.titles:
        title = " ".join(" ".join(table.titles[0]).split())[:60]
        notes.append(f"Left out what is above the header of {file!r}, which begins {title!r}.")
    if table.blank:
        notes.append(f"Left out of {file!r}, as blank: {_rows(sorted(table.blank))}.")
    if empty := values.index[values.isna().all(axis=1)].tolist():
        notes.append(f"{file!r} has no values in {_rows(empty)}. Remove any that is only a note.")
    return notes


def _rows(numbers: list[int]) -> str:
    more = f" and {len(numbers) - 5:,} more" if len(numbers) > 5 else ""
    return f"row{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:5]))}{more}"


def _labelled(labels: pd.DataFrame, first: str, file: str) -> list[str]:
    """A note of the columns that are labels, unless that is just a first one of distinct names."""
    if labels.empty or (list(labels) == [first] and _are_plainly_names(labels[first])):
        return []
    shown = [f"{name!r} (such as {_example(labels[name])!r})" for name in labels.columns[:10]]
    more = f" and {labels.shape[1] - 10:,} more" if labels.shape[1] > 10 else ""
    return [
        f"These columns of {file!r} label the rows, and are not data: {', '.join(shown)}{more}. "
        "A column of data holds only numbers, yes or no, and blanks."
    ]


def _are_plainly_names(column: pd.Series) -> bool:
    has_values = column.map(value).notna().any()
    return column.is_unique and (not has_values or is_row_name(str(column.name)))


def _example(column: pd.Series) -> str:
    """The commonest cell that is no value, if there is one."""
    cells = column.value_counts().index
    return str(next((cell for cell in cells if value(cell) is None), cells[0]))[:30]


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
