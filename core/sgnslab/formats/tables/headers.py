"""Which of a table's first rows names its columns."""

import re
from collections import Counter
from collections.abc import Callable

SAMPLE_ROWS, MOST_TITLE_ROWS = 200, 6

Row = list[str]
Record = dict[str, str]  # a row, by the names of its columns
Expected = Callable[[str], bool]  # whether a cell is a column's name that the caller looks for

_NUMBER = re.compile(r"\s*[-+]?(\d+[.,]?\d*|\.\d+)(e[-+]?\d+)?%?\s*", re.IGNORECASE)
_FIGURES = re.compile(r"[-+]?\d[-+\d.,/: TZ]*")  # a number or a date
_QUALTRICS = {("StartDate", "Start Date"), ("ResponseId", "Response ID")}
YES, NO = ("yes", "y", "true", "t"), ("no", "n", "false", "f")


def find_header(rows: list[Row], expected: Expected) -> tuple[int, Row]:
    """The header's position among rows that are not blank, and a cell of it for each column.

    It is the first row as wide as the table, which a title is not; or one with a known name.
    """
    usual = Counter(map(extent, rows[::-1])).most_common(1)[0][0]
    wide = [i for i, row in enumerate(rows[: MOST_TITLE_ROWS + 1]) if extent(row) >= usual]
    at = next((i for i in wide if any(map(expected, rows[i]))), wide[0] if wide else 0)
    if at and _lacks_corner(rows[at - 1], rows[at:], expected):
        return at - 1, ["", *rows[at - 1]]
    return at, rows[at]


def is_data(first: Row, below: list[Row]) -> bool:
    """Whether a first row is like those below it in some column, and like a name in none."""
    below = [row for row in below if row != first]  # pasted tables repeat their header
    alike = []
    for i, cell in enumerate(map(str.strip, first)):
        column = [row[i].strip() for row in below if i < len(row) and row[i].strip()]
        if cell in column:
            alike.append(True)
        elif column and all(map(_FIGURES.fullmatch, column)):
            alike.append(bool(_FIGURES.fullmatch(cell)))
        elif len(column) > 10 * len(set(column)):
            alike.append(False)  # a few labels, again and again, and this is none of them
    return bool(alike) and all(alike)


def survey_rows(header: Row, below: list[Row]) -> int:
    """How many more rows of header Qualtrics wrote: its questions, and in a CSV file their ids."""
    for count, row in enumerate(below[:2], 1):
        if any(re.match(r"""\{["']ImportId["']""", cell) for cell in row):
            return count
    restated = zip(header, below[0] if below else [], strict=False)
    return int(any(pair in _QUALTRICS for pair in restated))


def column_names(header: Row) -> list[str]:
    """Distinct names: a blank or a repeated one gets its position."""
    names: dict[str, None] = {}
    for i, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {i}"
        names[f"{name} {i}" if name in names else name] = None
    return list(names)


def extent(row: Row) -> int:
    """The number of cells up to the last that is filled."""
    return next((i for i in range(len(row), 0, -1) if row[i - 1].strip()), 0)


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def _lacks_corner(above: Row, rows: list[Row], expected: Expected) -> bool:
    """Whether `above` is a header as R writes it, with no cell over the rows' distinct names."""
    first = rows[0]
    if any(len(row) != len(above) + 1 for row in rows) or any(map(expected, first)):
        return False
    if len({row[0] for row in rows}) < len(rows) or not all(map(str.strip, above)):
        return False
    if any(map(expected, above)):
        # A comma in every text also makes the rows one too long, but a space comes after it.
        return len(above) > 1 and not any(cell.startswith(" ") for row in rows for cell in row)
    # So does a comma in a title, above a header that may be of years.
    is_title = any(cell.startswith(" ") for cell in above) or (len(above) == 1 and " " in above[0])
    values = (is_number(cell) or cell.lower() in (*YES, *NO, "na") for cell in first[1:])
    return not is_title and any(values)
