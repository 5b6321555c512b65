"""The map of the word vectors, with search, neighbours and analogies."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

import sgnslab as sl
from sgnslab.views import boards, data
from sgnslab.views.nouns import renamed
from sgnslab_explorer import links
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.panels import live, map_colors, pinning, waiting
from sgnslab_explorer.app.panels.controls import link_to, method_switch, switch, turn_to
from sgnslab_explorer.app.panels.present_fit import present_names
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.state import params, url


def show() -> None:
    if st.session_state.pop("has_chosen_words", False):
        turn_to("Explore")
    _controls()
    height = screen().below(60 if params.pinned() is None else 110)
    board = replace(boards.MAP, map=params.map_options())
    pinning.show(board, "map", height, setters=live.SETTERS | {"words": _show_in_heatmaps})


def _controls() -> None:
    bare: dict[str, Any] = {"label_visibility": "collapsed"}
    with st.container(horizontal=True, vertical_alignment="center"):
        asked = {name: live.value_of(name) for name in ("word", "analogy")}
        live.controls(data.search_boxes(present_names()), data.state(**asked), "search")
        method_switch()
        switch("Dimensions", {2: "2D", 3: "3D"}, params.MAP_DIMS, params.MAP_CAMERA)
        sizes, rows = links.PARAMETERS["map_words"].values, renamed("words", present_names())
        tie = params.MAP_WORDS.widget(read=url.resetting(params.MAP_CAMERA))
        st.selectbox(
            "Words", sizes, format_func=lambda n: f"{n:,} {rows}", width=140, **bare, **tie
        )
        with suppress(sl.InputError):  # the board's place gives the cause
            if counts := waiting.peek(stages.counts(params.settings().counting)):
                map_colors.menu(counts)
        if params.FOCUS.get() and params.has_text() and not params.PRESENT.get():
            link_to("Word", "Ask more about it", ":material/help:")


def _show_in_heatmaps(words: list[str]) -> None:
    live.SETTERS["words"](words)
    st.session_state["has_chosen_words"] = True
