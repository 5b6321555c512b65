"""A sweep of k: the cells, and the scores of the objectives that depend on it."""

from dataclasses import replace

import streamlit as st

import sgnslab as sl
from sgnslab.objectives import OBJECTIVES
from sgnslab_explorer.app.compute import comparisons
from sgnslab_explorer.app.pages.compare.parts import WORD_TESTS, sweep_chart, with_defaults
from sgnslab_explorer.app.panels import board, poor_fit, waiting
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.state.settings import Settings

KS = [1, 5, 15, 50]


def show(settings: Settings, cells: sl.Cells) -> None:
    st.header("What does k change?", anchor=False)
    if (words := board.shown_words(settings, cells.counts)) is None:
        return
    words = words[: len(words) if len(words) <= 16 else 12]
    height = min(screen().share(1 / len(KS)) - 30, screen().below(170) // 2)
    for column, k in zip(st.columns(len(KS)), KS, strict=True):
        with column:
            st.subheader(f"k = {k}", anchor=False)
            for quantity in ("responses", "weights"):
                view = replace(settings.unfitted, k=k)
                board.heatmap(quantity, view, words, f"{quantity}{k}", height)
    st.caption(
        "More negatives pull each seen pair's response (blue) down, and every weight (orange) up."
    )
    if settings.has_text:
        _word_scores(settings)


def _word_scores(settings: Settings) -> None:
    fits = {
        (objective.title, k): with_defaults(settings, name, k=k)
        for name, objective in OBJECTIVES.items()
        if objective.uses_k
        for k in KS
    }
    scores = waiting.as_they_come({key: comparisons.word_scores(fit) for key, fit in fits.items()})
    poor_fit.warn({f"{title} at k = {k}": fit for (title, k), fit in fits.items()})
    for column, (test, measure) in zip(st.columns(2), WORD_TESTS.items(), strict=True):
        with column:
            sweep_chart(scores, test, "k", measure, 340, settings)
