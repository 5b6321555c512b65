"""Each answer as a sentence, the same in a notebook, on the command line and in the app."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from sgnslab._phrasing import listed
from sgnslab.words.units import EACH_DOCUMENT, LEAST_UNITS, Units

LEVEL = 0.05
MOST_LISTED = 10  # groups


def quoted(words: Iterable[object]) -> str:
    return listed(f"“{word}”" for word in words)


def evidence(units: Units, n_units: Mapping[Any, int]) -> str:
    """The independent unit, and how many each group has."""
    name = "the document" if units.name == EACH_DOCUMENT else f"“{units.name}”"
    if len(n_units) == 1:
        sizes = f"{max(n_units.values()):,} in all"
    elif len(n_units) > MOST_LISTED:
        sizes = f"{min(n_units.values()):,} to {max(n_units.values()):,} in each group"
    else:
        sizes = listed(f"{n:,} in “{group}”" for group, n in n_units.items())
    copies = " Copies of one text share a unit." * bool(units.copies)
    return f"The independent unit is {name}, with {sizes}.{copies}"


def with_summary(
    table: pd.DataFrame, answer: str, units: Units, n_units: Mapping[Any, int]
) -> pd.DataFrame:
    """The table, with the unit in its corner, where it is seen, and in its `attrs`."""
    sizes = [f"{n:,}" for n in n_units.values()]
    shown = ", ".join(sizes[:MOST_LISTED]) + ", …" * (len(sizes) > MOST_LISTED)
    table = table.rename_axis(columns=f"unit: {units.name} ({shown})")
    table.attrs = {"summary": f"{answer} {evidence(units, n_units)}".strip(), "unit": units.name}
    return table


def discoveries(table: pd.DataFrame, by: str, n_words: int, n_units: Mapping[Any, int]) -> str:
    found = table.index[table["q_value"] < LEVEL]
    if len(found):
        said = (
            f"{len(found):,} of {len(table):,} words differ{'s' * (len(found) == 1)} by "
            f"{by}, at a false discovery rate of {LEVEL:.0%}. The surest large differences are in "
            f"{quoted(found[:3])}."
        )
    elif can_tell(n_units):
        said = f"None of {len(table):,} words differs by {by} more than chance explains."
    else:
        said = f"This text cannot show whether any of {len(table):,} words differs by {by}."
    rest = n_words - len(table)
    return said + too_few(n_units) + f" Words with too few uses to test: {rest:,}." * bool(rest)


def can_tell(n_units: Mapping[Any, int]) -> bool:
    """Whether two groups have enough units that a large difference would seldom be missed."""
    return sum(n >= LEAST_UNITS for n in n_units.values()) >= 2


def too_few(n_units: Mapping[Any, int]) -> str:
    if not (few := [group for group, n in n_units.items() if n < LEAST_UNITS]):
        return ""
    who = quoted(few) if len(few) <= 4 else f"{len(few):,} groups"
    verb = "has" if len(few) == 1 else "have"
    return f" {who} {verb} too few to tell: under {LEAST_UNITS} units can hide a large difference."


def sharing(a: str, b: str, cosine: float, shared: pd.DataFrame) -> str:
    both = f"{quoted([a, b])} have a cosine of {cosine:.2f}"
    if shared.empty:
        return f"{both}, and share no context more often than chance predicts."
    return f"{both}. Both occur near {quoted(shared.index[:3])} more often than chance predicts."


def leaning(table: pd.DataFrame, first: list[str], second: list[str], rare_poles: list[str]) -> str:
    if rare_poles:
        return (
            f"There are no intervals: the units that use {quoted(rare_poles)} are too few to tell."
        )
    ordered = table.sort_values("position")
    sides = [
        ("Toward " + quoted(first), ordered.index[ordered["low"] > 0][::-1]),
        ("Toward " + quoted(second), ordered.index[ordered["high"] < 0]),
        (
            "Not clearly toward either",
            ordered.index[(ordered["low"] <= 0) & (ordered["high"] >= 0)],
        ),
        (
            "With no interval, as their units are too few to tell",
            ordered.index[ordered["low"].isna()],
        ),
    ]
    return " ".join(f"{side}: {', '.join(words)}." for side, words in sides if len(words))
