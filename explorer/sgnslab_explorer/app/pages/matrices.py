"""The word-context matrix six ways, and one cell traced."""

import streamlit as st

import sgnslab as sl
from sgnslab.diagnostics.matrices import QUANTITIES
from sgnslab.diagnostics.trace import strongest_pair
from sgnslab.views import notation
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.board import Board, shown_words
from sgnslab_explorer.app.panels.common import ready_cells, switch
from sgnslab_explorer.app.panels.pinning import side_by_side
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.state import params, url
from sgnslab_explorer.app.state.settings import N_WORDS

SHOWN = url.choice("matrix", QUANTITIES, "responses")
SCOPE = url.choice("scope", ["words", "whole"], "words")
ORDER = url.choice("order", ["frequency", "topic"], "frequency")


def show() -> None:
    settings = params.settings()
    cells = ready_cells(settings)
    if cells is None or (words := shown_words(settings, cells.counts)) is None:
        return
    _controls(cells, words)
    for name, view, cells, words in side_by_side():
        pair = params.CELL.get() or strongest_pair(cells, words)
        shown: list[str] | None = words
        if SCOPE.get() == "whole":
            by_topic = stages.topic_order(view.map_anchor)
            shown = waiting.ready(by_topic) if ORDER.get() == "topic" else cells.words[:N_WORDS]
        if shown:
            board = Board(view, cells, "traced", screen().below(60))
            board.with_heatmaps(shown, {SHOWN.get(): ""})
            if SCOPE.get() == "whole":
                zooming = f" These are the commonest {len(shown):,} words. Scroll or pinch to zoom."
                board.view["matrices"][0]["note"] += zooming * (len(shown) > params.MAX_WORDS)
            board.with_trace(pair, passages=6, closable=False)
            board.show(f"matrix_{name}", pinned=name == "Pinned")


def _controls(cells: sl.Cells, words: list[str]) -> None:
    titles = {name: name.capitalize() for name in QUANTITIES}
    titles["pmi"] = notation.pmi_name("Shifted PMI", cells.smoothing)
    with st.container(horizontal=True, vertical_alignment="center"):
        switch("Matrix", titles, SHOWN)
        switch("Scope", {"words": "Chosen words", "whole": "Whole matrix"}, SCOPE)
        if SCOPE.get() == "whole":
            switch("Order", {"frequency": "By frequency", "topic": "By topic"}, ORDER)
            return
        with st.popover("Choose words"):
            # An emptied list stays empty, so that the next word starts a new one.
            is_emptied = st.session_state.get("widget_words") == [] and not params.WORDS.get()
            st.multiselect(
                "Words, in order. While there are none, the opening words are shown.",
                cells.words,
                max_selections=params.MAX_WORDS,
                select_all=False,
                width=520,
                **params.WORDS.widget([] if is_emptied else words, tuple),
            )
