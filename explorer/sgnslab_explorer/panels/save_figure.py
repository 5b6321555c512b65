"""The buttons that save any figure. The browser makes the files: see `save_figure.js`."""

from importlib.resources import files

import streamlit as st
from streamlit import runtime
from streamlit.components.v1.custom_component import CustomComponent


def prepare() -> None:
    """Start the script. `presenter.css` hides its buttons in a talk."""
    # Streamlit keeps its Plotly to itself, so the first click fetches the Python package's copy.
    # `declare_component` would serve the folder too, but first searches every loaded module.
    plotly = CustomComponent("plotly", path=str(files("plotly") / "package_data"))
    if runtime.exists():
        runtime.get_instance().component_registry.register_component(plotly)
    script = files("sgnslab_explorer.panels").joinpath("save_figure.js").read_text(encoding="utf-8")
    st.components.v2.component("save_figure", js=script)(
        key="save_figure",
        data={"plotly": f"component/{plotly.name}/plotly.min.js"},
    )
