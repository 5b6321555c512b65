"""The word-context matrix six ways, and one cell traced."""

from dataclasses import replace

import streamlit as st

import sgnslab as sl
from sgnslab.diagnostics.matrices import QUANTITIES
from sgnslab.views import boards, notation
from sgnslab_explorer import links
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.panels import pinning, waiting
from sgnslab_explorer.app.panels.controls import switch
from sgnslab_explorer.app.panels.present_fit import in_own_names, ready_cells
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.state import params, url

SHOWN = url.choice("matrix", QUANTITIES, "responses")
SCOPE = url.choice("scope", ["words", "whole"], "words")
ORDER = url.choice("order", ["frequency", "topic"], "frequency")


def show() -> None:
    settings = params.settings()
    cells = ready_cells(settings)
    if cells is None or not (opening := waiting.ready(stages.opening_words(settings.map_anchor))):
        return
    _controls(cells, list(dict.fromkeys(cells.counts.index.known(params.WORDS.get()))) or opening)
    whole = ORDER.get() if SCOPE.get() == "whole" else ""
    shown = replace(boards.MATRIX, quantities=(SHOWN.get(),), whole=whole)
    pinning.show(shown.without(*boards.PREVIEWS) if whole else shown, "matrix", screen().below(60))


def _controls(cells: sl.Cells, words: list[str]) -> None:
    titles = {name: name.capitalize() for name in QUANTITIES}
    titles["pmi"] = notation.pmi_name("Shifted PMI", cells.smoothing)
    with st.container(horizontal=True, vertical_alignment="center"):
        switch("Matrix", titles, SHOWN)
        switch(
            "Scope",
            {"words": in_own_names("Chosen words"), "whole": "Whole matrix"},
            SCOPE,
            params.MATRIX_CAMERA,
        )
        if SCOPE.get() == "whole":
            switch("Order", {"frequency": "By frequency", "topic": "By topic"}, ORDER)
            return
        with st.popover(in_own_names("Choose words")):
            # An emptied list stays empty, so that the next word starts a new one.
            held = st.session_state.get(url.key_of("widget_words"))
            is_emptied = held == [] and not params.WORDS.get()
            st.multiselect(
                in_own_names("Words, in order. While there are none, the opening words are shown."),
                cells.words,
                max_selections=links.MAX_WORDS,
                select_all=False,
                width=520,
                **params.WORDS.widget([] if is_emptied else words, tuple),
            )
