"""What nearly every page needs: the counts, figures, tables, and the pinned view."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

import sgnslab as sl
from sgnslab.fitting import DEFAULT_DIM
from sgnslab.formats import csv_file
from sgnslab_explorer.compute import stages
from sgnslab_explorer.panels import waiting
from sgnslab_explorer.state import params, url
from sgnslab_explorer.state.settings import Settings

FONT = '"Source Sans", sans-serif'

OnClick = Callable[[dict[str, Any]], None]


def ready_cells(settings: Settings) -> sl.Cells | None:
    """The cells, or None with progress or an error drawn in their place."""
    counts = waiting.ready(stages.counts(settings.counting))
    return None if counts is None else stages.cells_of(counts, settings)


def chart(figure: go.Figure, key: str, *, on_click: OnClick | None = None, **look: Any) -> None:
    """Draw a figure. `on_click` is given the point that the visitor clicks."""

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
        **look,
    )


def quick_chart(
    figure: go.Figure, key: str, *, width: int, on_click: OnClick | None = None
) -> None:
    """`chart`, in half the browser's time, for a flat figure whose text `style.css` colours.

    Streamlit hands each new figure to Plotly twice. The second time is free if Plotly sees no
    change: so no theme's template, a width in pixels, data in lists, and Streamlit's own modes.
    """
    layout = figure.layout
    layout.template, layout.width, layout.datarevision = None, width, 0
    layout.font, layout.hoverlabel = {"family": FONT}, {"font": {"family": FONT}}
    if on_click is not None:
        layout.clickmode, layout.dragmode = "event+select", layout.dragmode or "pan"
    chart(figure, key, on_click=on_click, width=width, theme=None)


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
        st.download_button(
            label or f"{name}.csv",
            lambda: csv_file.to_bytes(frame),
            file_name=f"{name}.csv",
            mime="text/csv",
            key=f"csv_{name}",
            icon=":material/download:",
            type="tertiary",
            on_click="ignore",
        )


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
    """The settings that a pin holds, as far as they decide the fit."""
    dim = min(settings.dim or DEFAULT_DIM, len(cells.words))
    return stages.objective(settings, cells).describe(settings.k, dim)


def views() -> dict[str, Settings]:
    """The present settings as "Now", after the pinned ones if there are any."""
    pinned = params.pinned()
    return ({"Pinned": pinned} if pinned else {}) | {"Now": params.settings()}
