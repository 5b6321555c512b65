"""With the contexts held fixed, one word is a weighted logistic regression."""

import numpy as np
import streamlit as st

from sgnslab.figures.lesson.fits import regression
from sgnslab_explorer.compute import experiments, stages
from sgnslab_explorer.pages.learn.lesson import Lesson, quoted
from sgnslab_explorer.panels import waiting
from sgnslab_explorer.panels.common import chart

TITLE, SHORT = "One word is a logistic regression", "A regression"
CHOICES = ["Its word vector", "Its context vector", "Something new"]


def show(lesson: Lesson) -> None:
    cells, word = lesson.cells, lesson.word
    lesson.say(
        "Short vectors cannot give every cell its wish. So hold the context vectors still, and "
        f"look at the row for {quoted(word)}.\n\n"
        f"Its {len(cells.words):,} cells are the **observations**. The vectors $v_c$ are their "
        "**features**, the responses are their **outcomes**, and each has its **weight**."
    )
    lesson.word_menu()
    with lesson.figure:
        model = waiting.ready(stages.model(lesson.settings))
        if model is None:
            return
        if (solved := waiting.ready(experiments.regression(lesson.settings, word))) is None:
            return
        W, C = model.factors
        size = {"width": lesson.width, "height": lesson.height}
        chart(regression(cells, word, C @ solved, **size), "regression")
        st.caption("A circle is a context, sized by its weight. Large ones pull the curve hardest.")
    lesson.ask(
        "Solve this regression from scratch, with the same ridge. What are its coefficients?",
        CHOICES,
        CHOICES[0],
        f"The regression gives {_spelled(solved)}, and training gave "
        f"{_spelled(W[model.index.row(word)])}. word2vec is one such regression for each word, "
        "while it also learns the features.",
    )


def _spelled(vector: np.ndarray) -> str:
    return f"$({', '.join(f'{v:z.2f}' for v in vector[:4])}{', …' * (len(vector) > 4)})$"
