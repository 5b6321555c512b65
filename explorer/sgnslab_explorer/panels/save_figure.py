"""The buttons that save any figure. The browser makes the files: see `save_figure.js`."""

from importlib.resources import files

import streamlit as st
from streamlit import runtime
from streamlit.components.v1.custom_component import CustomComponent

from sgnslab_explorer.panels.browser import source


def prepare() -> None:
    """Start the script. `presenter.css` hides its buttons in a talk."""
    # Streamlit keeps its Plotly to itself, so the first click fetches the Python package's copy.
    # `declare_component` would serve the folder too, but first searches every loaded module.
    plotly = CustomComponent("plotly", path=str(files("plotly") / "package_data"))
    if runtime.exists():
        runtime.get_instance().component_registry.register_component(plotly)
    st.components.v2.component("save_figure", js=source("save_figure.js"))(
        key="save_figure",
        data={"plotly": f"component/{plotly.name}/plotly.min.js"},
    )
