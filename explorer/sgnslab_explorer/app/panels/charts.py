"""A Plotly figure on a page, and a formula above it."""

from collections.abc import Callable
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.panels.present_fit import describe
from sgnslab_explorer.app.state.settings import Settings
from sgnslab_explorer.app.state.uploads import title_of

OnClick = Callable[[dict[str, Any]], None]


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
    figure.layout.meta = {"name": key.lower(), "title": title, "about": about}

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


def formula(tex: str, key: str) -> None:
    """A formula in a box of fixed height, above a figure."""
    st.container(key=f"formula_{key}").latex(tex)
