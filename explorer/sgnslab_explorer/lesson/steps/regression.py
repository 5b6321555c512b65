"""With the contexts held fixed, one word is a weighted logistic regression."""

import numpy as np

from sgnslab import paper
from sgnslab._arrays import Floats
from sgnslab.views import charts
from sgnslab.views.data import COLORS
from sgnslab.words.regression import Regression
from sgnslab_explorer.lesson.prose import fixed, quoted
from sgnslab_explorer.lesson.scene import Question, Scene
from sgnslab_explorer.lesson.text import Lesson

TITLE, SHORT, CONTROL = "One word is a logistic regression", "A regression", "word"
CHOICES = ["Its word vector", "Its context vector", "Something new"]
MOST_DOTS, LABELLED = 300, 16


def scene(lesson: Lesson) -> Scene:
    word, model, row = lesson.word, lesson.model, lesson.row_of(lesson.word)
    W, C = model.factors
    solved, trained = Regression.of(lesson.cells, model).solve(row.n_wc), W[lesson.rows([word])[0]]
    heaviest = np.argsort(-row.weights, kind="stable")[:MOST_DOTS]
    theta, weights = (C @ solved)[heaviest], row.weights[heaviest]
    across = charts.axis([*theta, -3, 3], "θ, the word's vector times the context's")
    curve = np.linspace(across["range"][0], across["range"][1], 80)
    labels = [lesson.cells.words[c] if i < LABELLED else "" for i, c in enumerate(heaviest)]
    radii = charts.numbers(2 + 16 * np.sqrt(weights / weights.max()))
    marks = [
        charts.mark("line", "ink", curve, paper.sigmoid(curve)),
        charts.mark(
            "dots", COLORS["real"], theta, row.responses[heaviest], radii=radii, labels=labels
        ),
    ]
    chart = charts.chart("regression", "", across, charts.axis([0, 1], "response"), marks)
    prose = [
        f"Hold the context vectors still, and look only at the row for {quoted(word)}.",
        f"Its {len(C):,} cells are the **observations**. The vectors $v_c$ are their **features**, "
        "the responses are their **outcomes**, and each has its weight.",
    ]
    is_same = np.linalg.norm(solved - trained) <= 0.05 * np.linalg.norm(trained) + 0.01
    question = Question(
        "Solve this regression from scratch, with the same ridge. What are its coefficients?",
        CHOICES,
        CHOICES[0],
        f"The regression gives {_spelled(solved)}, and training gave {_spelled(trained)}. "
        + ("" if is_same else "They differ because training stopped a little short. ")
        + "word2vec is one such regression for each word, while it also learns the features.",
    )
    caption = "Each circle is a context, sized by its weight. The curve is the sigmoid."
    if len(C) > MOST_DOTS:
        caption += f" Only the heaviest {MOST_DOTS} are drawn."
    return Scene(prose, caption, question, charts.figures("single", charts=[chart]))


def _spelled(vector: Floats) -> str:
    return f"({', '.join(map(fixed, vector[:4]))}{', …' * (len(vector) > 4)})"
