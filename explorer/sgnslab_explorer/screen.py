"""The size of the visitor's window, so that figures fill a laptop and a projector alike."""

from dataclasses import dataclass
from importlib.resources import files

import streamlit as st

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
    """Apply the style sheet, and have the browser report its size now and whenever it changes."""
    st.html(f"<style>{_FILES.joinpath('style.css').read_text(encoding='utf-8')}</style>")
    script = _FILES.joinpath("screen.js").read_text(encoding="utf-8")
    reporter = st.components.v2.component("screen", js=script)
    reporter(key="screen", on_size_change=lambda: None)


def screen() -> Screen:
    size = st.session_state.get("screen", {}).get("size")
    return Screen(*(min(max(int(side), 280), 4000) for side in size)) if size else Screen()
