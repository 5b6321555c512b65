"""The word-context matrix six ways, and one cell traced."""

from typing import Any

import streamlit as st

import sgnslab as sl
from sgnslab.figures import formulas
from sgnslab.inspection.matrices import QUANTITIES
from sgnslab.inspection.trace import strongest_pair
from sgnslab.objectives import Objective
from sgnslab_explorer.compute import stages
from sgnslab_explorer.panels import heatmap, trace
from sgnslab_explorer.panels.common import describe, formula, ready_cells, switch, views
from sgnslab_explorer.panels.notes import note
from sgnslab_explorer.panels.screen import screen
from sgnslab_explorer.state import params, url
from sgnslab_explorer.state.settings import Settings

SHOWN = url.choice("matrix", QUANTITIES, "responses")
SCOPE = url.choice("scope", ["words", "whole"], "words")
SCOPES = {"words": "Chosen words", "whole": "Whole matrix"}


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
    look: dict[str, Any] = {
        "width": width,
        "height": min(room.below(150), width + 40),
        "chosen": pair,
    }
    for column, (name, view) in zip(columns, shown.items(), strict=False):
        with column:
            if len(shown) > 1:
                st.subheader(f"{name}: {describe(view, cells)}", anchor=False)
            objective = stages.objective(view, cells)
            formula(_formula(quantity, view, objective), name)
            heatmap.show(quantity, view, cells.counts, None if whole else words, name, **look)
            st.caption(_caption(quantity, objective, whole))
    with columns[1] if len(shown) == 1 else st.container():
        trace.show(settings, cells, pair, passages=4 if room.height < 800 else 6, closable=False)


def _controls(cells: sl.Cells, words: list[str]) -> tuple[str, bool]:
    titles = {name: name.capitalize() for name in QUANTITIES}
    titles["pmi"] = formulas.pmi_name("Shifted PMI", cells.smoothing)
    with st.container(horizontal=True, vertical_alignment="center"):
        switch("Matrix", titles, SHOWN)
        switch("Scope", SCOPES, SCOPE)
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


def _caption(quantity: str, objective: Objective, whole: bool) -> str:
    if not whole:
        return note(quantity, objective)
    means = (
        "Each square is a mean over words of similar rank, and is named after the most "
        "frequent. A click traces that pair."
    )
    return f"{means} {note(quantity, objective)}" if quantity in objective.fits.notes else means


def _formula(quantity: str, view: Settings, objective: Objective) -> str:
    return {
        "counts": r"n_{wc} = \text{times that } c \text{ is in the window of } w",
        "responses": formulas.response(view.k),
        "weights": formulas.filled(objective.weighting.tex, view.k),
        "pmi": formulas.shifted_pmi(view.k, view.smoothing),
        "fitted": rf"\theta_{{wc}} = {objective.score}",
        "residuals": _residual(objective),
    }[quantity]


def _residual(objective: Objective) -> str:
    observed, fitted = objective.relation.split(r"\approx")
    return f"{observed} - ({fitted})" if "+" in fitted else f"{observed} - {fitted}"
