"""What the Word page's questions share."""

from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from sgnslab.text.metadata import (
    abridged,
    is_named_as_identifier,
    is_ordered,
    is_time,
    written,
)
from sgnslab.text.passages import OWN_COLUMNS
from sgnslab.views import palette
from sgnslab.words.design import MOST_GROUPS
from sgnslab.words.units import EACH_DOCUMENT
from sgnslab_explorer.app.messages import markdown_text
from sgnslab_explorer.app.panels.controls import phrases_in
from sgnslab_explorer.app.state import url

BY, CLUSTER, ONLY = (url.Param(name, "", str) for name in ("by", "cluster", "only"))
FROM_DATA = "chosen from the data"
MOST_SOURCES = 3  # columns named under a passage
FEW_GROUPS = 5


def sentence(text: str) -> None:
    st.container(key="answer").markdown(markdown_text(text))


def bar(label: str, **look: Any) -> Any:
    return st.column_config.ProgressColumn(
        label, min_value=0, max_value=1, color=palette.BLUE, **look
    )


def words_box(
    label: str, param: url.Param[tuple[str, ...]], usual: tuple[str, ...] = ()
) -> tuple[str, ...]:
    words = param.get() or usual
    tie = param.widget(", ".join(words), phrases_in)
    st.text_input(label, placeholder="Words, with commas between", **tie)
    return words


def only_box(metadata: pd.DataFrame) -> tuple[str, ...]:
    if metadata.columns.empty:
        return ()
    hint = (
        "Such as `year=1933..`, `year=1800..1900` or `party=Whig,Democratic`. Join "
        "several with `;`."
    )
    st.text_input("Only documents with", placeholder="column=value", help=hint, **ONLY.widget())
    return tuple(filter(str.strip, ONLY.get().split(";")))


def unit_box(metadata: pd.DataFrame, by: str | None = None) -> str | None:
    """The `cluster` that the visitor names, if any."""
    if not (columns := [name for name in metadata if name != by and metadata[name].nunique() > 1]):
        return None
    units = [FROM_DATA, EACH_DOCUMENT, *columns]
    cluster = CLUSTER.get() if CLUSTER.get() in units else FROM_DATA
    st.selectbox(
        "Independent unit",
        units,
        help="One speaker's documents resemble each other, so together they count as one piece "
        "of evidence. The answer names the unit that was chosen.",
        width=220,
        **CLUSTER.widget(cluster, variant=f"{columns}"),
    )
    return None if cluster == FROM_DATA else cluster


def comparisons(metadata: pd.DataFrame, asked: str = "") -> tuple[list[str], str | None]:
    """The columns that can make groups, and the one to compare by."""
    sizes = {name: column.nunique() for name, column in metadata.items() if _makes_groups(column)}

    def rank(name: str) -> tuple[bool, int]:
        """Names of things come last. The first column of times or of a few values leads."""
        is_usual = is_time(metadata[name]) or sizes[name] <= FEW_GROUPS
        return name == "file" or is_named_as_identifier(metadata[name]), 0 if is_usual else sizes[
            name
        ]

    return list(sizes), asked if asked in sizes else min(sizes, key=rank, default=None)


def _makes_groups(column: pd.Series) -> bool:
    n = column.nunique()
    is_id = n == len(column) and is_named_as_identifier(column)
    return n > 1 and not is_id and (n <= MOST_GROUPS or is_ordered(column))


def quotes(found: pd.DataFrame, metadata: pd.DataFrame) -> None:
    """Passages with the word marked. Under each is its source, with the column being compared."""
    by = comparisons(metadata, BY.get())[1]
    leading = sorted(metadata.columns, key=lambda name: name != by)[:MOST_SOURCES]
    sources = metadata[leading].iloc[found.index].astype(object)
    shown = []
    for i, (before, match, after) in enumerate(found[OWN_COLUMNS[1:]].map(escape).to_numpy()):
        facts = sources.iloc[i].dropna().items()
        values = [f"{name}: {abridged(written(fact), 40)}" for name, fact in facts]
        source = escape(" · ".join(values) or f"document {found.index[i] + 1}")
        shown.append(f"<p>{before} <mark>{match}</mark> {after}<br><cite>— {source}</cite></p>")
    st.html(f'<div class="passages">{"".join(shown) or "There is no such passage."}</div>')


def spread(found: pd.DataFrame, n: int) -> pd.DataFrame:
    """Up to `n` rows from all through a table."""
    return found.iloc[sorted({i * len(found) // n for i in range(n)})] if len(found) else found
