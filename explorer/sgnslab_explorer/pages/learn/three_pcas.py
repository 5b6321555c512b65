"""PCA, logistic PCA and weighted logistic PCA on one small matrix."""

import numpy as np
import streamlit as st

from sgnslab.figures import style
from sgnslab.figures.heatmaps import heatmap, scale_for
from sgnslab.inspection.matrices import Matrix, for_words
from sgnslab.lesson.fits import PCAS, coin_loss
from sgnslab_explorer.compute import experiments
from sgnslab_explorer.pages.learn.lesson import Lesson
from sgnslab_explorer.panels import waiting
from sgnslab_explorer.panels.common import chart
from sgnslab_explorer.state import url

TITLE, SHORT = "Learning the features too is PCA", "Three PCAs"
KIND = url.choice("lesson_pca", PCAS, PCAS[0])
RANK = 2


def show(lesson: Lesson) -> None:
    cells, words = lesson.cells, lesson.words
    lesson.say(
        f"PCA rebuilds a matrix from a few numbers for each row and column: here, {RANK}.\n\n"
        r"Plain PCA uses least squares. **Logistic** PCA passes each product through $\sigma$ and "
        "scores it as a coin. **Weighted** logistic PCA also knows how often each was tossed."
    )
    lesson.switch("Method", PCAS, KIND)
    observed = for_words("responses", cells, words)
    with lesson.figure:
        fits = waiting.ready(experiments.three_pcas(lesson.settings, tuple(words), RANK))
        if fits is None:
            return
        rebuilt, scale = fits[KIND.get()], scale_for(observed, cells)
        figure = heatmap(Matrix("fitted", words, rebuilt), scale, **lesson.half)
        y, x = np.nonzero((rebuilt < 0) | (rebuilt > 1))
        mark = {"symbol": "x", "color": style.RED, "size": 7}
        figure.add_scatter(x=x, y=y, mode="markers", marker=mark, hoverinfo="skip")
        left, right = st.columns(2)
        with left:
            st.subheader("The responses", anchor=False)
            chart(heatmap(observed, scale, **lesson.half), "observed")
        with right:
            st.subheader(KIND.get(), anchor=False)
            chart(figure, "rebuilt")
        st.caption(f"A red cross is a rebuilt share below 0 or above 1. This fit has {len(x)}.")
    weights = cells.weights(words, words).to_numpy()
    losses = {name: coin_loss(observed.values, weights, fit) for name, fit in fits.items()}
    told = [
        f"{name} " + ("cannot be scored" if np.isinf(loss) else f"loses {loss:,.1f}")
        for name, loss in losses.items()
    ]
    lesson.ask(
        "Score all three by word2vec's loss. Which does best?",
        PCAS,
        min(PCAS, key=losses.__getitem__),
        f"{'. '.join(told)}. Only the weighted fit aims at this very loss.",
    )
