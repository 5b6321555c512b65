"""What nearly every page needs: the counts, figures, tables, and the pinned view."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

import sgnslab as sl
from sgnslab.figures.style import plain
from sgnslab.formats import csv_file
from sgnslab.views.settings import MAP_METHODS
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.panels import downloads, waiting
from sgnslab_explorer.app.state import params, url
from sgnslab_explorer.app.state.settings import Settings
from sgnslab_explorer.app.state.uploads import title_of

OnClick = Callable[[dict[str, Any]], None]


def ready_cells(settings: Settings) -> sl.Cells | None:
    """The cells, or None with progress or an error drawn in their place."""
    counts = waiting.ready(stages.counts(settings.counting))
    return None if counts is None else settings.cells(counts)


def chart(
    figure: go.Figure,
    key: str,
    title: str = "",
    about: Settings | str = "",
    *,
    on_click: OnClick | None = None,
) -> None:
    """Draw a figure. A saved copy has the `title`, and under it says what it is `about`.

    `on_click` is given the point that the visitor clicks.
    """
    if isinstance(about, Settings):
        cells = stages.cells(about)
        about = f"{title_of(about.counting.corpus)}. {describe(about, cells)}."
    figure.layout.meta = {"name": key.lower(), "title": plain(title), "about": plain(about)}

    def selected() -> None:
        for point in st.session_state[key]["selection"]["points"][:1]:
            if on_click is not None:
                on_click(point)

    st.plotly_chart(
        figure,
        key=key,
        config={"displayModeBar": False},
        on_select="ignore" if on_click is None else selected,
        selection_mode="points",
    )


def table(frame: pd.DataFrame, key: str, **look: Any) -> None:
    """Draw a table, whose cells stay text, and a button that saves it. See `st.dataframe`."""
    st.dataframe(frame, **look)
    csv_button(frame, key, label="CSV")


def text_table(frame: pd.DataFrame, key: str) -> None:
    """The same for a small table of the app's own Markdown. Never give it users' words."""
    st.table(frame)
    csv_button(frame.replace(r"\*\*", "", regex=True), key, label="CSV")


def csv_button(frame: pd.DataFrame, name: str, *, label: str | None = None) -> None:
    """A button that saves `name`.csv, which is written only on a click. Talks have none."""
    if not params.PRESENT.get():
        write = partial(csv_file.to_bytes, frame)
        downloads.button(label or f"{name}.csv", f"{name}.csv", write, type="tertiary")


def link_to(title: str, label: str, icon: str, **changes: str) -> None:
    """A link to another page, with the settings kept. A change to "" drops a setting."""
    if st.button(label, icon=icon, type="tertiary"):
        for name, text in changes.items():
            url.Param(name, "", str).set(text)
        turn_to(title)


def turn_to(title: str) -> None:
    """Go to another page, with the settings kept."""
    page = st.Page(lambda: None, title=title, url_path=title.lower(), default=title == "Explore")
    st.switch_page(page, query_params=url.query())


def method_switch() -> None:
    switch("Method", {method: method.upper() for method in MAP_METHODS}, params.MAP)


def switch(label: str, titles: Mapping[Any, str], param: url.Param[Any]) -> None:
    """A row of buttons, one for each of a setting's values. Only screen readers get the label."""
    st.segmented_control(
        label,
        list(titles),
        format_func=titles.__getitem__,
        required=True,
        label_visibility="collapsed",
        **param.widget(),
    )


def formula(tex: str, key: str) -> None:
    """A formula in a box of fixed height, above a figure."""
    st.container(key=f"formula_{key}").latex(tex)


def describe(settings: Settings, cells: sl.Cells) -> str:
    """A fit in a few words."""
    dim = settings.dim_for(len(cells.words))
    return settings.configured(cells).describe(settings.k, dim)


def views() -> dict[str, Settings]:
    """The present settings as "Now", after the pinned ones if there are any."""
    pinned = params.pinned()
    return ({"Pinned": pinned} if pinned else {}) | {"Now": params.settings()}


def phrases_in(text: str) -> tuple[str, ...]:
    """What was typed between commas, with each phrase as one word."""
    return tuple(dict.fromkeys("_".join(part.split()) for part in text.split(",") if part.strip()))
