"""Each answer as a sentence, the same in a notebook, on the command line and in the app."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import pandas as pd

from sgnslab._phrasing import counted, listed

if TYPE_CHECKING:
    from sgnslab.usage.placing import Placed
    from sgnslab.usage.word_use import WordUse

LEVEL = 0.05
FEW_CLUSTERS = 12


def quoted(words: Iterable[object]) -> str:
    return listed(f"“{word}”" for word in words)


def basis(found: Placed) -> str:
    how = "Its place" if found.is_fitted else "It is placed by regression, with no refit, and that"
    uses, documents = counted(found.uses, "use"), counted(len(found.bags.parts), "document")
    return f"{how} rests on {uses} in {documents}."


def meaning(use: WordUse, found: Placed) -> str:
    return f"Here “{use.word}” is used most like {quoted(use.neighbors(n=3).index)}. {basis(found)}"


def summary(use: WordUse) -> str:
    assert use.p_value is not None and use.interval is not None
    digits = 3 if use.p_value < 0.1 else 2
    p = "p < 0.001" if use.p_value < 0.001 else f"p = {use.p_value:.{digits}f}"
    low, high = use.interval
    size = f"{use.size:.2f} in log odds (95% interval {low:.2f} to {high:.2f})"
    if use.p_value >= LEVEL:
        said = f"There is no clear difference in the use of “{use.word}” by {use.by} ({p}). "
        said += f"Its estimated size is {size}."
    else:
        said = f"The use of “{use.word}” differs by {use.by} ({p}). The difference is {size}"
        rank = use.percentile
        said += "." if rank is None else f", larger than for {rank:.0f}% of words as frequent."
    if use.n_clusters < FEW_CLUSTERS:
        said += f" With only {use.n_clusters} clusters, even a large difference can be missed."
    if len(out := use.left_out) > 4:
        return f"{said} {len(out):,} groups have too few uses, and are left out."
    return f"{said} Left out for too few uses: {quoted(out)}." if out else said


def discoveries(table: pd.DataFrame, by: str, n_words: int) -> str:
    found = table.index[table["q_value"] < LEVEL]
    rest = n_words - len(table)
    untested = f" Words with too few uses to test: {rest:,}." if rest else ""
    if not len(found):
        return f"None of {len(table):,} words differs by {by} more than chance explains.{untested}"
    return (
        f"{len(found):,} of {len(table):,} words differ{'s' * (len(found) == 1)} by "
        f"{by}, at a false discovery rate of {LEVEL:.0%}. The surest large differences are in "
        f"{quoted(found[:3])}.{untested}"
    )


def sharing(a: str, b: str, cosine: float, shared: pd.DataFrame) -> str:
    both = f"{quoted([a, b])} have a cosine of {cosine:.2f}"
    if shared.empty:
        return f"{both}, and share no context more often than chance predicts."
    return f"{both}. Both occur near {quoted(shared.index[:3])} more often than chance predicts."


def leaning(table: pd.DataFrame, first: Iterable[str], second: Iterable[str]) -> str:
    ordered = table.sort_values("position")
    is_first, is_second = ordered["low"] > 0, ordered["high"] < 0
    sides = [
        ("Toward " + quoted(first), ordered.index[is_first][::-1]),
        ("Toward " + quoted(second), ordered.index[is_second]),
        ("Not clearly toward either", ordered.index[~is_first & ~is_second]),
    ]
    return " ".join(f"{side}: {', '.join(words)}." for side, words in sides if len(words))
