"""PCA, logistic PCA and weighted logistic PCA on one small matrix."""

import numpy as np

from sgnslab import paper
from sgnslab.views import charts
from sgnslab_explorer.lesson.prose import amount, apart, trend
from sgnslab_explorer.lesson.scene import Question, Scene
from sgnslab_explorer.lesson.text import SMALL_RIDGE, Lesson

TITLE, SHORT, CONTROL = "Three ways to rebuild the responses", "Three PCAs", "pca"
IS_QUICK = True
PCAS = ("PCA", "Logistic PCA", "Weighted logistic PCA")
TIED = "The two logistic ones tie"
RANK, TIE = 2, 0.002  # a tie is a share of the loss
ROUNDING = 1e-9


def scene(lesson: Lesson) -> Scene:
    x, weights, kind = lesson.shown.responses, lesson.shown.weights, lesson.chosen.pca
    U, s, Vt = np.linalg.svd(x)
    plain = U[:, :RANK] * s[:RANK] @ Vt[:RANK]
    fits = [lesson.fit_shown(RANK, weighted=each) for each in (False, True)]
    rebuilt = [plain, *(paper.sigmoid(W @ C.T) for W, C in fits)][PCAS.index(kind)]
    outside = np.argwhere(np.abs(rebuilt - 0.5) > 0.5 + ROUNDING)
    shown = [
        charts.matrix("responses", "The responses", charts.SHARES, x),
        charts.matrix("rebuilt", kind, charts.SHARES, rebuilt, outlined=outside.tolist()),
    ]
    prose = [
        f"Here are these words' responses, rebuilt from {RANK} dimensions in three ways.",
        "Plain PCA uses least squares, and does not know that a share lies from 0 to 1. Logistic "
        "PCA does, but it trusts every cell alike. **Weighted logistic PCA** trusts each by its "
        "weight, the number of times that its coin was tossed.",
    ]
    caption = "No rebuilt share is below 0 or above 1."
    if len(outside):
        farthest = rebuilt.flat[np.argmax(np.abs(rebuilt - 0.5))]
        caption = (
            f"Each outlined share is below 0 or above 1: {len(outside)} in all, and by as much as "
            f"{amount(abs(farthest - 0.5) - 0.5)}."
        )
    caption += lesson.on_the_rest(lesson.words)

    even, weighted = (paper.loss(x, weights, *fit) for fit in fits)
    lead = trend(weighted, even, TIE * even)
    why = {
        1: "Only the weighted fit aims at this very loss.",
        0: "Here the weights make little difference to it.",
        -1: "The weighted fit aims at this loss plus the ridge. Here it gives up "
        "some of the one to pay less of the other.",
    }[lead]
    penalised = [paper.loss(x, weights, *fit, ridge=SMALL_RIDGE) for fit in fits]
    if lead < 0 and penalised[0] < penalised[1]:
        why = "The weighted fit aims at this loss, but here it stopped in a poorer valley."
    without, with_them = apart(even, weighted)
    question = Question(
        "Score the two logistic fits by word2vec's loss. Which does better?",
        [*PCAS[1:], TIED],
        {1: PCAS[2], 0: TIED, -1: PCAS[1]}[lead],
        f"Leaving the ridge aside, these cells' loss is {without} without weights, and {with_them} "
        f"with them. {why}",
    )
    return Scene(
        prose, caption, question, charts.figures("pair", matrices=shown, words=lesson.words)
    )
