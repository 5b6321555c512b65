"""The buttons that save a chart. The browser makes the files: see `save_figure.js`."""

import streamlit as st
from plotly.offline import get_plotlyjs

from sgnslab.views.script import script
from sgnslab.views.wording import WORDS


def component_script(name: str) -> str:
    """A module of `browser/` that imports from the views, as a component's script."""
    return f"export default ({script(name, __package__, 'browser')})().{name}.connect;"


def prepare() -> None:
    """Streamlit keeps its Plotly to itself, so the first click asks for the Python package's."""
    is_asked = st.session_state.get("save_figure", {}).get("asks")
    component = st.components.v2.component("save_figure", js=component_script("save_figure"))
    sent = {"plotly": get_plotlyjs() if is_asked else "", "label": WORDS["save"]}
    component(key="save_figure", data=sent, on_asks_change=lambda: None)
