"""The first screen: the paper at a glance."""

import streamlit as st

import sgnslab as sl
from sgnslab.figures import formulas
from sgnslab.objectives import OBJECTIVES
from sgnslab_explorer.compute import stages
from sgnslab_explorer.panels import heatmap, trace, word_map
from sgnslab_explorer.panels.common import describe, formula, ready_cells, views
from sgnslab_explorer.panels.notes import note
from sgnslab_explorer.panels.screen import screen
from sgnslab_explorer.state import params
from sgnslab_explorer.state.settings import Settings

TOPICS = "Dark blocks are topics: pairs seen far more than chance. A larger k fades them."


def show() -> None:
    st.header("word2vec is a weighted logistic PCA", anchor=False)
    settings = params.settings()
    if settings.objective == "sgns":
        st.markdown(
            "Each word–context cell has a share of real pairs and a number of trials. Fit the "
            "shares with those weights, and you have word2vec. **Move k, or click a cell.**"
        )
    else:
        rival = OBJECTIVES[settings.objective]
        st.markdown(f"For comparison, **{rival.title}**. {rival.summary} **Click a cell.**")
    cells = ready_cells(settings)
    if cells is None or (words := heatmap.shown_words(settings, cells.counts)) is None:
        return
    word_map.prepare(settings)
    if params.PRESENT.get() and not params.WORDS.get() and len(words) > 20:
        # Three topics and the commonest words: few enough to read from the back of a room.
        words = list(dict.fromkeys([*words[:15], *cells.words[:2]]))
    if params.pinned() is None:
        _one_view(settings, cells, words)
    else:
        _before_and_after(cells, words)


def _one_view(settings: Settings, cells: sl.Cells, words: list[str]) -> None:
    room, counts = screen(), cells.counts
    objective = stages.objective(settings, cells)
    fitted, title = objective.fits.observed, objective.fits.observed_title
    shares = [0.36, 0.295, 0.345]
    talking = params.PRESENT.get()
    height = min(
        room.below(210, least=330) if talking else room.below(250), room.share(shares[0]) + 110
    )
    responses, weights, third = st.columns(shares)
    with responses:
        st.subheader(f"1 · {title}", anchor=False)
        formula(
            formulas.filled(objective.fits.observed_tex, settings.k, settings.smoothing), "response"
        )
        size = {"width": room.share(shares[0]), "height": height}
        heatmap.show(fitted, settings, counts, words, "responses", **size)
        st.caption(TOPICS if fitted == "responses" else note(fitted, objective))
    with weights:
        st.subheader("2 · Weights", anchor=False)
        formula(formulas.filled(objective.weighting.tex, settings.k), "weight")
        size["row_labels"] = room.width < 600
        heatmap.show(
            "weights", settings, counts, words, "weights", box=room.share(shares[1]), **size
        )
        st.caption(note("weights", objective))
    with third:
        if pair := params.known_words(params.CELL, counts):
            passages = 1 if talking else 2 if room.height < 800 else 6
            trace.show(settings, cells, pair, passages=passages, closable=True)
            return
        st.subheader("3 · Word vectors", anchor=False)
        formula(objective.relation, "fit")
        focus = params.known_words(params.FOCUS, counts)
        word_map.show(settings, "map", focus=focus, width=room.share(shares[2]), height=height)


def _before_and_after(cells: sl.Cells, words: list[str]) -> None:
    room, counts = screen(), cells.counts
    size = {"width": room.share(0.5), "height": min(room.below(220), room.share(0.5) + 60)}
    for row in ("responses", "weights"):
        for column, (name, view) in zip(st.columns(2), views().items(), strict=True):
            with column:
                objective = stages.objective(view, cells)
                if row == "responses":
                    quantity, title = objective.fits.observed, objective.fits.observed_title
                    title = title if title.isupper() else title.lower()
                    tex = formulas.filled(objective.fits.observed_tex, view.k, view.smoothing)
                else:
                    quantity, title, tex = (
                        row,
                        row,
                        formulas.filled(objective.weighting.tex, view.k),
                    )
                whose = "" if view.objective == "sgns" else f"{objective.title}, "
                at = f" at k = {view.k}" if objective.uses_k else ""
                st.subheader(f"{name}: {whose}{title}{at}", anchor=False)
                formula(tex, f"{row}_{name}")
                heatmap.show(quantity, view, counts, words, f"{row}_{name}", **size)
        if row == "responses" and (pair := params.known_words(params.CELL, counts)):
            trace.show(params.settings(), cells, pair, passages=3, closable=True)
    for column, (name, view) in zip(st.columns(2), views().items(), strict=True):
        with column:
            st.subheader(f"{name}: {describe(view, cells)}", anchor=False)
            word_map.show(view, f"map_{name}", width=size["width"], height=size["height"])
