"""The whole argument on one screen."""

import numpy as np

from sgnslab.objectives import OBJECTIVES
from sgnslab.views import matrices
from sgnslab.views.data import view
from sgnslab_explorer.lesson.prose import amount, percent
from sgnslab_explorer.lesson.scene import Question, Scene
from sgnslab_explorer.lesson.text import Lesson

TITLE, SHORT, CONTROL = "So word2vec is a weighted logistic PCA", "All together", "k"
IS_QUICK = True
CHOICES = ["The weights", "A sigmoid", "Short vectors"]


def scene(lesson: Lesson) -> Scene:
    words, shown = lesson.words, lesson.shown
    titles = {"responses": "Responses", "weights": "Weights"}
    heatmaps = view("pair") | matrices.heatmaps(lesson.cells, words, OBJECTIVES["sgns"], titles)
    for each in heatmaps["matrices"]:
        each["note"] = ""
    prose = [
        "**PCA**: it rebuilds a matrix from the products of short vectors.",
        "**Logistic**: the matrix holds shares of real pairs, and a product is their log odds.",
        "**Weighted**: each cell counts as often as its coin was tossed.",
        "That ends the main path. Side trips follow, and Explore shows all this on a real text.",
    ]
    empty = np.mean((shown.n_wc == 0) & (shown.weights > 0))
    question = Question(
        "You run an ordinary logistic PCA on these responses. What is still missing?",
        CHOICES,
        CHOICES[0],
        f"Among the {len(words)} words shown, the weights run from "
        f"{amount(shown.weights.min())} to {amount(shown.weights.max())}, and "
        + (
            f"{percent(empty)} of the cells are empty but have a weight all the same."
            if empty
            else "an ordinary logistic PCA would take them all as equal."
        ),
    )
    caption = "word2vec's objective knows nothing of the text but each cell's response and weight."
    return Scene(prose, caption + lesson.on_the_rest(words), question, heatmaps, under=-30)
