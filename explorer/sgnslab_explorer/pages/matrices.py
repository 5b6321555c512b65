"""The word-context matrix six ways, and one cell traced."""

from typing import Any

import streamlit as st

import sgnslab as sl
from sgnslab.figures import formulas
from sgnslab.inspection.matrices import QUANTITIES
from sgnslab.inspection.trace import strongest_pair
from sgnslab.objectives import OBJECTIVES
from sgnslab_explorer import params, url
from sgnslab_explorer.panels import heatmap, trace
from sgnslab_explorer.panels.common import describe, formula, ready_cells, views
from sgnslab_explorer.screen import screen
from sgnslab_explorer.settings import Settings

SHOWN = url.choice("matrix", QUANTITIES, "responses")
SCOPE = url.choice("scope", ["words", "whole"], "words")
SCOPES = {"words": "Chosen words", "whole": "Whole matrix"}

NOTES = {
    "counts": "Frequent words have large counts with everything; grey pairs were never seen.",
    "responses": "Dividing by the weight removes frequency, and the topics stand out.",
    "weights": "Every cell has a weight, seen or not. The scale is logarithmic.",
    "pmi": "The log odds of the response. k shifts every cell alike; grey cells are at −∞.",
    "fitted": "The low-rank fit keeps the blocks, and fills in pairs that were never seen.",
    "residuals": "What the fit misses: blue pairs occur more than it expects, purple ones less.",
}


def show() -> None:
    settings = params.settings()
    cells = ready_cells(settings)
    if cells is None or (words := heatmap.shown_words(settings, cells.counts)) is None:
        return
    quantity, whole = _controls(cells, words)
    pair = params.known_words(params.CELL, cells.counts) or strongest_pair(cells, words)

    room, shown = screen(), views()
    shares = [0.56, 0.44] if len(shown) == 1 else [0.5, 0.5]
    columns = st.columns(shares)
    width = room.share(shares[0])
    look = {"width": width, "height": min(room.below(150), width + 40), "chosen": pair}
    for column, (name, view) in zip(columns, shown.items(), strict=False):
        with column:
            if len(shown) > 1:
                st.subheader(f"{name}: {describe(view, cells)}", anchor=False)
            formula(_formula(quantity, view), name)
            heatmap.show(quantity, view, cells.counts, None if whole else words, name, **look)
            st.caption(
                "Each square is a mean over words of similar rank, and is named after the most "
                "frequent. A click traces that pair."
                if whole
                else NOTES[quantity]
            )
    with columns[1] if len(shown) == 1 else st.container():
        trace.show(settings, cells, pair, passages=4 if room.height < 800 else 6, closable=False)


def _controls(cells: sl.Cells, words: list[str]) -> tuple[str, bool]:
    titles = {name: name.capitalize() for name in QUANTITIES}
    titles["pmi"] = formulas.pmi_name("Shifted PMI", cells.smoothing)
    bare: dict[str, Any] = {"required": True, "label_visibility": "collapsed"}
    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "Matrix", QUANTITIES, format_func=titles.__getitem__, **bare, **SHOWN.widget()
        )
        st.segmented_control(
            "Scope", list(SCOPES), format_func=SCOPES.__getitem__, **bare, **SCOPE.widget()
        )
        with st.popover("Choose words"):
            st.multiselect(
                "Words, in order. Clear them all to return to the opening set.",
                cells.words,
                max_selections=params.MAX_WORDS,
                select_all=False,
                width=520,
                **params.WORDS.widget(words, tuple),
            )
    return SHOWN.get(), SCOPE.get() == "whole"


def _formula(quantity: str, view: Settings) -> str:
    objective = OBJECTIVES[view.objective]
    return {
        "counts": r"n_{wc} = \text{times that } c \text{ is in the window of } w",
        "responses": formulas.response(view.k),
        "weights": formulas.weight(view.k),
        "pmi": formulas.shifted_pmi(view.k, view.smoothing),
        "fitted": rf"\theta_{{wc}} = {objective.score}",
        "residuals": objective.relation.replace(r"\approx", "-"),
    }[quantity]
