"""The size of the visitor's window, so that figures fill a laptop and a projector alike."""

from dataclasses import dataclass

import streamlit as st

from sgnslab.views import script
from sgnslab_explorer import links
from sgnslab_explorer.app.panels import live, save_figure
from sgnslab_explorer.app.panels.browser import source
from sgnslab_explorer.app.state import params


@dataclass(frozen=True)
class Screen:
    """The room for a page, in pixels, inside the sidebar, the top bar and the margins."""

    width: int = 1060
    height: int = 690

    @property
    def is_phone(self) -> bool:
        """Whether the sidebar, when it is open, covers the page."""
        return self.width <= 420

    def share(self, part: float) -> int:
        """The width of a column that takes `part` of the page. Narrow pages stack their columns."""
        return self.width if self.width < 600 else int(self.width * part) - 12

    def below(self, used: int, *, least: int = 380) -> int:
        """The height that is left under `used` pixels of text and controls."""
        return max(self.height - used, least)


def prepare(paths: list[str]) -> None:
    """Apply the style sheets and start the browser's scripts. `paths` are those of the pages."""
    sheets = ["style.css", "presenter.css"] if params.PRESENT.get() else ["style.css"]
    st.html(f"<style>{''.join(map(source, sheets))}</style>")
    with st.container(key="scripts"):
        history = st.components.v2.component("history", js=source("history.js"))
        history(key="history", data={"paths": paths, "cameras": links.CAMERAS})
        save_figure.prepare()
        live.prepare()
    code = script.source("slide.js", "sgnslab_explorer.site") + source("screen.js")
    code += "export default (component) => measure(component, enlarge);"
    reporter = st.components.v2.component("screen", js=code)
    reporter(
        key="screen",
        data={"presenting": params.PRESENT.get(), "measured": is_measured()},
        on_size_change=_keep_size,
    )
    _keep_size()  # a page that was open during a restart brings its size, with no change


def _keep_size() -> None:
    """A component's own state is lost when a talk turns to another page."""
    if size := st.session_state["screen"].get("size"):
        st.session_state["screen_size"] = size


def is_measured() -> bool:
    """Whether the window's size is known, or there is no browser that could report it."""
    return "screen_size" in st.session_state or st.context.timezone is None


def screen() -> Screen:
    size = st.session_state.get("screen_size")
    return Screen(*(min(max(int(side), 280), 4000) for side in size)) if size else Screen()
