"""What a low rank loses, and how the weights decide what it keeps."""

import numpy as np

from sgnslab import paper
from sgnslab.views import charts, palette
from sgnslab.views.data import COLORS
from sgnslab_explorer.lesson.prose import fixed, trend
from sgnslab_explorer.lesson.scene import Question, Scene
from sgnslab_explorer.lesson.text import Lesson

TITLE, SHORT, CONTROL = "Few dimensions force a choice", "Low rank", "dim"
CHOICES = {
    (True, False): "Only the heavy ones",
    (False, True): "Only the light ones",
    (True, True): "Both",
    (False, False): "Neither",
}
TIE = 0.003  # in a mean residual


def scene(lesson: Lesson) -> Scene:
    x, weights = lesson.shown.responses, lesson.shown.weights
    dim = min(lesson.chosen.dim, len(x))
    on, off = (
        paper.sigmoid(W @ C.T)
        for W, C in (lesson.fit_shown(dim, weighted=w) for w in (True, False))
    )
    is_heavy = np.zeros(x.size, bool)
    is_heavy[np.argsort(-weights.ravel(), kind="stable")[: x.size // 4]] = True
    # By kind of cell, and then with the weights off and on.
    heavy, light = (
        [np.abs(fit - x).ravel()[kind].mean() for fit in (off, on)]
        for kind in (is_heavy, ~is_heavy)
    )
    misses = [*heavy, *light]
    bars = charts.mark(
        "bars",
        "",
        range(4),
        0,
        misses,
        colors=[COLORS["grey"], palette.GREEN] * 2,
        labels=[fixed(each, 3) for each in misses],
    )
    names = [f"{kind}, {state}" for kind in ("heavy", "light") for state in ("off", "on")]
    across = charts.axis([0, 1.4 * max(*misses, 0.05)], margin=0)
    view = charts.figures(
        "square",
        matrices=[
            charts.matrix("responses", "The responses", charts.SHARES, x),
            charts.matrix("on", "Fitted with the weights on", charts.SHARES, on),
            charts.matrix("off", "Fitted with the weights off", charts.SHARES, off),
        ],
        charts=[
            charts.chart("errors", "Mean size of a residual", across, charts.rows(names), [bars])
        ],
        words=lesson.words,
    )
    prose = [
        r"With a dimension for every word, each cell could have its own best $\theta$. With fewer, "
        "words must share, and that is how they come to be alike.",
        "Some cells must then be fitted badly, and the weights say which. Call the quarter with "
        "the largest weights heavy, and the rest light.",
    ]
    changes = trend(heavy[0], heavy[1], TIE), trend(light[0], light[1], TIE)
    moral = {
        (-1, 1): "The fit gives up some of the light cells to get the heavy ones right.",
        (0, 0): "At this dimension the weights hardly change either.",
    }.get(
        changes,
        "The weights lower the loss of all tosses together, which need not be a trade between "
        "these two kinds of cell.",
    )
    if dim == len(x):
        moral = (
            "With a dimension for every word, no cell has to give way to another. The residuals "
            "that remain come from the ridge, which holds back cells of little weight the most."
        )
    question = Question(
        f"At dimension {dim}, which cells are fitted clearly better with the weights on than off?",
        list(CHOICES.values()),
        CHOICES[changes[0] < 0, changes[1] < 0],
        f"The heavy cells' residuals go from {fixed(heavy[0], 3)} to {fixed(heavy[1], 3)}, and the "
        f"light ones' from {fixed(light[0], 3)} to {fixed(light[1], 3)}. {moral}",
    )
    caption = "Move the dimension, and compare each fit with the responses."
    return Scene(prose, caption + lesson.on_the_rest(lesson.words), question, view)
