"""Explore's opening view as it was last drawn, shown while a new server imports the library.

The imports take longer than all the rest of a start. So this module, and those that it uses, may
import nothing from `sgnslab`.
"""

import json
import threading
import time
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from sgnslab_explorer.app.panels.browser import source
from sgnslab_explorer.app.state import disk_cache

KEY = "first picture"
HEAD_START = 1.5  # seconds, in which a browser that was just opened has usually come
SIDEBAR_WIDTH = 250
ABOUT = "**sgnslab** shows that word2vec's SGNS is a weighted logistic PCA."
JOIN = "export default (c) => {\n  (window.sgnslabViews ??= []).push({ ...c, data: %s });\n};"

importing = threading.Event()  # set by the launcher
_sent = threading.Event()
_stored = cache(lambda: disk_cache.load(KEY))
_remembered: set[int] = set()  # the heights at which this process has stored it


def configure_page() -> None:
    # A minimal toolbar offers the themes only beside an item.
    menu: Any = {"About": ABOUT}
    st.set_page_config(
        "sgnslab", layout="wide", initial_sidebar_state=SIDEBAR_WIDTH, menu_items=menu
    )


def remember(heading: str, lead: str, library: str, view: Any, state: Any) -> None:
    """Keep the opening view, without its previews. Clicks wait for the real page."""
    if view["height"] not in _remembered:
        _remembered.add(view["height"])
        sent = {"view": view | {"offers": [], "previews": []}, "state": state, "follows": []}
        # The data go in the script, since Streamlit imports pandas to look at a component's data.
        script = JOIN % json.dumps(sent | {"seen": 0})
        with suppress(ValueError):  # there is nowhere to store it
            disk_cache.store(KEY, (heading, lead, library, script))


def give_head_start() -> None:
    """Hold the imports back for a moment. They would slow every file that the browser asks for."""
    if importing.is_set() and _stored():
        _sent.wait(HEAD_START)


def show_while_importing() -> bool:
    """Draw the whole page, if this is the opening view and it has been stored."""
    is_opening = (
        st.context.url and urlsplit(st.context.url).path in ("", "/") and not st.query_params
    )
    if KEY in st.session_state or not (importing.is_set() and is_opening and _stored()):
        _sent.set()
        return False
    st.session_state[KEY] = True
    configure_page()
    st.sidebar.caption("The controls are loading…")
    st.html(f"<style>{source('style.css')}</style>")
    with st.container(key="scripts"):
        st.components.v2.component("views", js=_stored()[2])(key="views")
    show()
    time.sleep(0.25)  # for the browser to fetch the code that draws it
    _sent.set()
    return True


def show() -> None:
    """Draw the view, if this visit began with it."""
    if st.session_state.get(KEY):
        heading, lead, _, script = _stored()
        st.container(height=40, border=False, vertical_alignment="center").header(
            heading, anchor=False
        )
        st.markdown(lead)
        st.components.v2.component("first", js=script, isolate_styles=False)(key="first")
