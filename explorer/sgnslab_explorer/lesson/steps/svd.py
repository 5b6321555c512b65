"""Levy and Goldberg's result, and what an SVD of shifted PMI does differently."""

from dataclasses import replace

import numpy as np

from sgnslab.views import charts
from sgnslab_explorer.lesson.prose import fixed
from sgnslab_explorer.lesson.scene import Question, Scene
from sgnslab_explorer.lesson.text import Lesson

TITLE, SHORT, CONTROL = "Why not just take an SVD of PMI?", "SGNS and the SVD", "dim"
CHOICES = ["−∞", "0", "It is left out"]


def scene(lesson: Lesson) -> Scene:
    pmi, dim = lesson.shown.shifted_pmi, min(lesson.chosen.dim, len(lesson.words))
    sppmi = np.maximum(pmi, 0)
    U, s, Vt = np.linalg.svd(sppmi)
    by_svd = U[:, :dim] * s[:dim] @ Vt[:dim]
    W, C = lesson.fit_shown(dim, weighted=True)
    scale = replace(charts.LOG_ODDS, low=-4, high=4)
    shown = [
        charts.matrix("pmi", "What SGNS aims at: PMI − log k", scale, pmi),
        charts.matrix("sgns", "Its fitted θ", scale, W @ C.T),
        charts.matrix("sppmi", "What the SVD aims at: SPPMI", scale, sppmi),
        charts.matrix("svd", "Its fitted θ", scale, by_svd),
    ]
    prose = [
        r"Levy and Goldberg showed that with enough dimensions SGNS reaches $\theta = \text{PMI} - "
        r"\log k$ in every cell. So they factorised that matrix directly, with an **SVD**, the "
        "least-squares method behind plain PCA.",
        r"An SVD cannot fit −∞, so they raised everything below 0 to 0, which gives "
        "**SPPMI**. It also has no weights: a pair seen once counts as much as one seen a "
        "thousand times.",
    ]
    unseen = np.isinf(pmi)
    because = "It looks the same as a pair that occurs $k$ times as often as by chance."
    if unseen.any():
        because += (
            rf" In the empty cells shown, the mean $\theta$ is {fixed(by_svd[unseen].mean())} for "
            f"the SVD, and {fixed((W @ C.T)[unseen].mean())} for SGNS."
        )
    question = Question(
        "What does the SVD aim at for a pair that never occurs?", CHOICES, CHOICES[1], because
    )
    caption = "Blue is above 0 and purple is below." + " Grey cells are at −∞." * bool(unseen.any())
    caption += lesson.on_the_rest(lesson.words)
    return Scene(
        prose, caption, question, charts.figures("square", matrices=shown, words=lesson.words)
    )
