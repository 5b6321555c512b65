"""The buttons that save a chart. The browser makes the files: see `save_figure.js`."""

import streamlit as st
from plotly.offline import get_plotlyjs

from sgnslab_explorer.app.panels.browser import source


def prepare() -> None:
    """Streamlit keeps its Plotly to itself, so the first click asks for the Python package's."""
    is_asked = st.session_state.get("save_figure", {}).get("asks")
    component = st.components.v2.component("save_figure", js=source("save_figure.js"))
    sent = {"plotly": get_plotlyjs() if is_asked else ""}
    component(key="save_figure", data=sent, on_asks_change=lambda: None)
