"""Numbers and dates, from the ways that people write them. A column is read as a whole."""

import re

import pandas as pd

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "?", "-", "–", "."}  # among numbers

_WHOLE = r"(0|[1-9][0-9]{0,14})"  # 007 is a code, and a float cannot hold more digits
_NUMBER = r"[-+]?({whole}({mark}[0-9]+)?|{mark}[0-9]+)([eE][-+][0-9]+)?|-?[Ii]nf"
_GROUPED = r"[1-9][0-9]{{0,2}}([{separator} '’][0-9]{{3}}){{1,4}}"

_ISO = r"[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}([T ].*)?"
_DAY_OR_MONTH = r"([0-9]{1,2}(st|nd|rd|th)?|[A-Za-z]{3,9})[-/., ]+"
_YEAR_LAST = rf"({_DAY_OR_MONTH}){{2,3}}([0-9:]+ [-+A-Z0-9]+ )?[0-9]{{4}}([, ].*)?"
_SHORT_YEAR = r"[0-9]{1,2}(/[0-9]{1,2}/|-[A-Za-z]{3}-)[0-9]{2}( .*)?"
_ZONE = r"(:[0-9]{2}(?:\.[0-9]+)?) ?(?:Z|UTC|GMT|[-+][0-9]{2}:?(?:[0-9]{2})?)"
_WEEKDAY = r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "
_CLOCKS = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
_TWITTER = "%b %d %H:%M:%S %Y"


class Ambiguous(ValueError):
    """The cells have two readings. The message gives them, and the remedy."""


def numbers(cells: pd.Series) -> pd.Series | None:
    """The cells as numbers, with a decimal point or a decimal comma, if all are numbers."""
    if not cells.str.startswith("(").all():  # an accountant's (3) is −3, but a list's is not
        cells = cells.str.replace(r"^\((.*)\)$", r"-\1", regex=True)
    cells = _without_unit(cells.str.replace("−", "-"))
    if _all_match(cells, _NUMBER.format(whole=_WHOLE, mark=r"\.")):
        return cells.astype(float)
    readings = []
    for mark, separator in ".,", ",.":
        whole = f"({_WHOLE}|{_GROUPED.format(separator=separator)})"
        if _all_match(cells, _NUMBER.format(whole=whole, mark=re.escape(mark))):
            digits = cells.str.replace(f"[{separator} '’]", "", regex=True)
            readings.append(digits.str.replace(mark, ".").astype(float))
    remedy = "the comma may mark decimals or thousands. Write numbers as 1234.5"
    return _only(readings, cells, remedy)


def dates(cells: pd.Series) -> pd.Series | None:
    """The cells as dates, if all are. A time is kept as its own clock showed it, in no zone."""
    if _all_match(cells, _SHORT_YEAR):
        raise Ambiguous(f"{cells.iloc[0]!r} has no century. Write dates as 2020-01-31")
    if _all_match(cells, _ISO):
        local = cells.str.replace(_ZONE, r"\1", regex=True)
        found = pd.to_datetime(local, format="ISO8601", errors="coerce", utc=True)
        return None if found.hasnans else found.dt.tz_localize(None)
    if not _all_match(cells, _YEAR_LAST):
        return None
    plain = cells.str.replace(r"([0-9])(?:st|nd|rd|th)", r"\1", regex=True)
    plain = plain.str.replace(_ZONE, r"\1", regex=True).str.replace(_WEEKDAY, "", regex=True)
    plain = plain.str.replace(r"([A-Za-z]{3})[A-Za-z]+", r"\1", regex=True)
    plain = plain.str.replace(r"[-/., ]+", " ", regex=True)
    some = plain.iloc[:: 1 + len(plain) // 100]  # which rule an order out quickly
    orders = [order for order in ("%d %m %Y", "%m %d %Y") if not _parsed(some, order).hasnans]
    tried = (_parsed(plain, order) for order in orders)
    remedy = "the day or the month may come first. Write dates as 2020-01-31"
    return _only([found for found in tried if not found.hasnans], cells, remedy)


def period(text: str) -> pd.Period | None:
    """The year, month, day or moment that is typed as 2020, 2020-01, 2020-01-31 and so on."""
    if not re.fullmatch(rf"[0-9]{{4}}(-[0-9]{{1,2}})?|{_ISO}", text):
        return None
    try:
        return pd.Period(text)
    except ValueError:
        return None


def _without_unit(cells: pd.Series) -> pd.Series:
    """The cells without the first one's sign of currency or per cent, if all have it."""
    unit = re.search("[$€£¥%]", cells.iloc[0])
    if unit and cells.str.contains(unit[0], regex=False).all():
        return cells.str.replace(unit[0], "").str.strip()
    return cells


def _parsed(cells: pd.Series, order: str) -> pd.Series:
    """Each cell's date, with a month's number read in this order, or NaT."""
    formats = [day + clock for day in (order, "%d %b %Y", "%b %d %Y") for clock in _CLOCKS]

    def misses_first(form: str) -> bool:
        return pd.isna(pd.to_datetime(cells.iloc[0], format=form, errors="coerce"))

    found = pd.Series(pd.NaT, cells.index, "datetime64[us]")
    for form in sorted([*formats, _TWITTER], key=misses_first):
        if (left := found.isna()).any():
            found[left] = pd.to_datetime(cells[left], format=form, errors="coerce")
    return found


def _all_match(cells: pd.Series, pattern: str) -> bool:
    # Most columns fail at their first cell, and the rest need not be searched.
    return all(some.str.fullmatch(pattern).all() for some in (cells.iloc[:1], cells))


def _only(readings: list[pd.Series], cells: pd.Series, remedy: str) -> pd.Series | None:
    if len(readings) == 2 and (differs := readings[0] != readings[1]).any():
        raise Ambiguous(f"in {cells[differs].iloc[0]!r}, {remedy}")
    return readings[0] if readings else None
