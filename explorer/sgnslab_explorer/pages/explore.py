"""The first screen: the paper at a glance."""

import streamlit as st

import sgnslab as sl
from sgnslab.figures import formulas
from sgnslab.objectives import OBJECTIVES
from sgnslab_explorer import params
from sgnslab_explorer.panels import heatmap, trace, word_map
from sgnslab_explorer.panels.common import describe, formula, ready_cells, views
from sgnslab_explorer.screen import screen
from sgnslab_explorer.settings import Settings


def show() -> None:
    st.header("word2vec is a weighted logistic PCA", anchor=False)
    st.markdown(
        "Each word–context cell has a share of real pairs and a number of trials. Fit the shares "
        "with those weights, and you have word2vec. **Move k, or click a cell.**"
    )
    settings = params.settings()
    cells = ready_cells(settings)
    if cells is None or (words := heatmap.shown_words(settings, cells.counts)) is None:
        return
    if params.pinned() is None:
        _one_view(settings, cells, words)
    else:
        _before_and_after(cells, words)


def _one_view(settings: Settings, cells: sl.Cells, words: list[str]) -> None:
    room, counts = screen(), cells.counts
    shares = [0.36, 0.295, 0.345]
    height = min(room.below(250), room.share(shares[0]) + 110)
    responses, weights, third = st.columns(shares)
    with responses:
        st.subheader("1 · Responses", anchor=False)
        formula(formulas.response(settings.k), "response")
        size = {"width": room.share(shares[0]), "height": height}
        heatmap.show("responses", settings, counts, words, "responses", **size)
        st.caption(
            "Dark blocks are topics: pairs seen far more than chance. A larger k fades them."
        )
    with weights:
        st.subheader("2 · Weights", anchor=False)
        formula(formulas.weight(settings.k), "weight")
        size["row_labels"] = room.width < 600
        heatmap.show("weights", settings, counts, words, "weights", **size)
        st.caption("Frequent words weigh most, even in pairs never seen. Log scale.")
    with third:
        if pair := params.known_words(params.CELL, counts):
            trace.show(settings, cells, pair, passages=2 if room.height < 800 else 6, closable=True)
            return
        st.subheader("3 · Word vectors", anchor=False)
        objective = OBJECTIVES[settings.objective]
        formula(objective.relation, "fit")
        focus = params.known_words(params.FOCUS, counts)
        word_map.show(settings, "map", focus=focus, width=room.share(shares[2]), height=height)


def _before_and_after(cells: sl.Cells, words: list[str]) -> None:
    room, counts = screen(), cells.counts
    size = {"width": room.share(0.5), "height": min(room.below(220), room.share(0.5) + 60)}
    for quantity, tex in (("responses", formulas.response), ("weights", formulas.weight)):
        for column, (name, view) in zip(st.columns(2), views().items(), strict=True):
            with column:
                st.subheader(f"{name}: {quantity} at k = {view.k}", anchor=False)
                formula(tex(view.k), f"{quantity}_{name}")
                heatmap.show(quantity, view, counts, words, f"{quantity}_{name}", **size)
        if quantity == "responses" and (pair := params.known_words(params.CELL, counts)):
            trace.show(params.settings(), cells, pair, passages=3, closable=True)
    for column, (name, view) in zip(st.columns(2), views().items(), strict=True):
        with column:
            st.subheader(f"{name}: {describe(view, cells)}", anchor=False)
            word_map.show(view, f"map_{name}", width=size["width"], height=size["height"])
