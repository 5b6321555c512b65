"""Why pairs that never occur matter, and how SGNS-LS and GloVe treat them."""

import numpy as np

from sgnslab import paper
from sgnslab.diagnostics.matrices import for_words
from sgnslab.objectives import objective_of
from sgnslab.views import charts
from sgnslab.views.data import Data
from sgnslab.views.scales import scale_for
from sgnslab_explorer.lesson.prose import fixed, trend
from sgnslab_explorer.lesson.scene import Question, Scene
from sgnslab_explorer.lesson.text import Lesson

TITLE, SHORT, CONTROL = "Pairs that never occur matter", "Zeros", "method"
NO_ZEROS = "SGNS without zeros"
METHODS: dict[str, Data] = {
    "SGNS": {},
    NO_ZEROS: {"solver": "adagrad", "options": (("seen_only", True),)},
    "SGNS-LS": {"objective": "sgns-ls"},
    "GloVe": {"objective": "glove"},
}
CHOICES = {1: "It rises", -1: "It falls", 0: "It hardly moves"}


def scene(lesson: Lesson) -> Scene:
    cells, words, chosen = lesson.cells, lesson.words, lesson.chosen
    names = {chosen.method, "SGNS", NO_ZEROS}
    models = {name: lesson.text.fit(chosen.window, chosen.k, **METHODS[name]) for name in names}
    model, unseen = models[chosen.method], lesson.shown.n_wc == 0
    weights, fitted = (for_words(each, cells, words, model) for each in ("weights", "fitted"))
    left_out = ~(weights.values > 0) | (unseen & (chosen.method == NO_ZEROS))
    scales = [scale_for(each, cells, objective_of(model.settings)) for each in (weights, fitted)]
    shown = [
        charts.matrix(
            "weights", "Each cell's weight", scales[0], np.where(left_out, np.nan, weights.values)
        ),
        charts.matrix("fitted", "The fitted θ", scales[1], fitted.values),
    ]
    prose = [
        "An empty cell is a coin that always came up tails. SGNS counts that as evidence.",
        "The paper's **SGNS-LS** fits the same responses and weights by least squares. **GloVe** "
        "fits log counts by least squares, and gives empty cells no weight.",
    ]
    caption = (
        "Grey cells are left out of the fit." if left_out.any() else "Every cell has a weight."
    )
    caption += lesson.on_the_rest(words)
    text = "Train on seen cells only. What becomes of the score of a pair that never occurs?"
    if unseen.any():
        rows = lesson.rows(words)
        before, after = (
            paper.sigmoid(models[n].fitted(rows, rows))[unseen].mean() for n in ("SGNS", NO_ZEROS)
        )
        change = trend(before, after, 0.02)
        why = "Only their negatives tell the model that these words do not belong together."
        if change < 1:
            why = "Nothing holds them down now, but here the seen cells happen to keep them low."
        because = (
            rf"The mean $\sigma(\theta)$ of the empty cells shown goes from {fixed(before)} to "
            rf"{fixed(after)}. {why}"
        )
        question = Question(text, list(CHOICES.values()), CHOICES[change], because)
    else:
        none = "No such pair is shown"
        because = (
            "Every pair of these words occurs. Try a text with two topics, or a smaller window."
        )
        question = Question(text, [*CHOICES.values(), none], none, because)
    return Scene(prose, caption, question, charts.figures("pair", matrices=shown, words=words))
