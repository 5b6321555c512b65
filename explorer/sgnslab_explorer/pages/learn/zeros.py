"""Why pairs that never occur matter, and how SGNS-LS and GloVe treat them."""

from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from sgnslab.figures.heatmaps import heatmap as draw
from sgnslab.figures.heatmaps import scale_for
from sgnslab.inspection.matrices import for_words
from sgnslab.lesson.fits import mean_chance_of_unseen
from sgnslab_explorer.compute import stages
from sgnslab_explorer.pages.learn.lesson import Lesson
from sgnslab_explorer.panels import board, waiting
from sgnslab_explorer.panels.common import chart
from sgnslab_explorer.state import url

TITLE, SHORT = "Pairs that never occur matter", "Zeros"
NO_ZEROS = "SGNS without zeros"
METHODS: dict[str, dict[str, Any]] = {
    "SGNS": {},
    NO_ZEROS: {"solver": "adagrad", "options": (("seen_only", True),)},
    "SGNS-LS": {"objective": "sgns-ls"},
    "GloVe": {"objective": "glove"},
}
METHOD = url.choice("lesson_method", METHODS, "SGNS")
CHOICES = ["It rises", "It falls", "It stays"]


def show(lesson: Lesson) -> None:
    cells, words = lesson.cells, lesson.words
    lesson.say(
        "An unseen pair is a coin that always came up tails. SGNS counts that as evidence.\n\n"
        "The paper's **SGNS-LS** fits the same responses and weights by least squares. "
        "**GloVe** fits log counts by least squares, and gives unseen pairs no weight."
    )
    lesson.switch("Method", list(METHODS), METHOD)
    fits = {name: replace(lesson.settings, **own) for name, own in METHODS.items()}
    chosen = fits[METHOD.get()]
    objective = stages.objective(chosen, cells)
    weights = for_words("weights", cells, words, objective=objective)
    seen = for_words("counts", cells, words).values > 0
    counted = weights.values > 0 if METHOD.get() != NO_ZEROS else seen
    weights = replace(weights, values=np.where(counted, weights.values, np.nan))
    with lesson.figure:
        left, right = st.columns(2)
        with left:
            st.subheader("Each cell's weight", anchor=False)
            chart(draw(weights, scale_for(weights, cells, objective), **lesson.half), "weights")
        with right:
            st.subheader("What it fits: θ", anchor=False)
            board.heatmap("fitted", chosen, cells.counts, words, "fitted", lesson.half["height"])
        st.caption(
            "Every cell has a weight, so pairs that never occur are held low."
            if counted.all()
            else "Grey cells are left out of the fit, so nothing holds their θ down."
        )
        models = [waiting.ready(stages.model(fits[name])) for name in ("SGNS", NO_ZEROS)]
    chances = [mean_chance_of_unseen(cells, model, words) for model in models if model]
    if len(chances) == 2:
        lesson.ask(
            "Train on seen cells only. What becomes of the belief that an unseen pair is real?",
            CHOICES,
            CHOICES[0 if chances[1] > chances[0] else 1 if chances[1] < chances[0] else 2],
            rf"The mean $\sigma(\theta)$ of the unseen cells here goes from {chances[0]:.2f} to "
            f"{chances[1]:.2f}. Only their negatives tell the model which words do not belong "
            "together.",
        )
