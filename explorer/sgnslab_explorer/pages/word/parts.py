"""What the Word page's questions share."""

from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from sgnslab.figures import style
from sgnslab.text.metadata import abridged, with_integers
from sgnslab.text.passages import OWN_COLUMNS
from sgnslab_explorer.messages import markdown_text
from sgnslab_explorer.panels.common import phrases_in
from sgnslab_explorer.state import url

ONLY = url.Param("only", "", str)


def sentence(text: str) -> None:
    st.container(key="answer").markdown(markdown_text(text))


def bar(label: str, **look: Any) -> Any:
    return st.column_config.ProgressColumn(
        label, min_value=0, max_value=1, color=style.BLUE, **look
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


def quotes(found: pd.DataFrame) -> None:
    """Passages with the word marked, and where each is from."""
    sources = with_integers(found.drop(columns=OWN_COLUMNS).iloc[:, :3]).itertuples(index=False)
    shown = []
    for i, (before, match, after) in enumerate(found[OWN_COLUMNS[1:]].map(escape).to_numpy()):
        values = [abridged(str(each), 40) for each in next(sources, ()) if pd.notna(each)]
        source = escape(", ".join(values) or f"document {found.index[i] + 1}")
        shown.append(f"<p>{before} <mark>{match}</mark> {after} <cite>{source}</cite></p>")
    st.html(f'<div class="passages">{"".join(shown) or "There is no such passage."}</div>')


def spread(found: pd.DataFrame, n: int) -> pd.DataFrame:
    """Up to `n` rows from all through a table."""
    return found.iloc[sorted({i * len(found) // n for i in range(n)})] if len(found) else found
