"""The whole argument on one screen."""

import streamlit as st

from sgnslab.figures import formulas
from sgnslab.inspection.checks import unseen_share
from sgnslab_explorer.pages.learn.lesson import Lesson
from sgnslab_explorer.panels import board
from sgnslab_explorer.panels.common import formula

TITLE, SHORT = "So word2vec is a weighted logistic PCA", "All together"
CHOICES = ["Weights", "A sigmoid", "Low rank"]


def show(lesson: Lesson) -> None:
    cells = lesson.cells
    lesson.say(
        "- **PCA**: it explains a matrix by the products of short vectors.\n"
        "- **Logistic**: the matrix holds shares of real pairs, and a product is their log odds.\n"
        "- **Weighted**: each cell counts as often as its coin was tossed."
    )
    lesson.k_slider()
    with lesson.figure:
        panels = {"responses": formulas.response, "weights": formulas.weight}
        for column, (quantity, tex) in zip(st.columns(2), panels.items(), strict=True):
            with column:
                formula(tex(cells.k), quantity)
                board.heatmap(
                    quantity,
                    lesson.settings,
                    cells.counts,
                    lesson.words,
                    quantity,
                    lesson.half["height"],
                )
        st.caption("These two matrices are all that word2vec's objective knows of the text.")
    weights = cells.weights(lesson.words, lesson.words).to_numpy()
    lesson.ask(
        "You run an ordinary logistic PCA on these responses. What is still missing?",
        CHOICES,
        CHOICES[0],
        f"Here they run from {weights.min():,.3g} to {weights.max():,.4g}, and they include the "
        f"{unseen_share(cells):.0%} of cells never seen. Add them, and you have word2vec.",
    )
