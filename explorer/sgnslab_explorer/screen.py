"""The size of the visitor's window, so that figures fill a laptop and a projector alike."""

from dataclasses import dataclass
from importlib.resources import files

import streamlit as st

from sgnslab_explorer import params

SIDEBAR_WIDTH = 250
_FILES = files("sgnslab_explorer")


@dataclass(frozen=True)
class Screen:
    """The room for a page, in pixels, inside the sidebar, the top bar and the margins."""

    width: int = 1060
    height: int = 690

    def share(self, part: float) -> int:
        """The width of a column that takes `part` of the page. Narrow pages stack their columns."""
        return self.width if self.width < 600 else int(self.width * part) - 12

    def below(self, used: int, *, least: int = 380) -> int:
        """The height that is left under `used` pixels of text and controls."""
        return max(self.height - used, least)


def prepare() -> None:
    """Apply the style sheet, and have the browser report its size and clicks on heatmaps."""
    st.html(f"<style>{_FILES.joinpath('style.css').read_text(encoding='utf-8')}</style>")
    with st.container(key="preload"):
        if "screen" not in st.session_state:  # fetch Plotly's script while the server still counts
            st.plotly_chart({"data": [{}], "layout": {"template": {}}}, width=10, height=10)
    script = _FILES.joinpath("screen.js").read_text(encoding="utf-8")
    reporter = st.components.v2.component("screen", js=script)
    reporter(key="screen", on_size_change=lambda: None, on_cell_change=_trace_cell)


def _trace_cell() -> None:
    if pair := st.session_state["screen"].get("cell"):
        params.CELL.set(tuple(map(str, pair)))


def screen() -> Screen:
    size = st.session_state.get("screen", {}).get("size")
    return Screen(*(min(max(int(side), 280), 4000) for side in size)) if size else Screen()
