"""Where analogies come from."""

import numpy as np

from sgnslab._embedding import unit_rows
from sgnslab.views import charts
from sgnslab.views.data import COLORS
from sgnslab_explorer.lesson.prose import fixed, quoted
from sgnslab_explorer.lesson.scene import Question, Scene
from sgnslab_explorer.lesson.text import Lesson, planted

TITLE, SHORT, CONTROL = "Where analogies come from", "Analogies", "analogy"
IS_QUICK = True
ANALOGIES = ["king queen actor actress", "france paris japan tokyo", "spain spanish italy italian"]
WINDOW, K = 5, 2


def scene(lesson: Lesson) -> Scene:
    a, b, c, d = words = ANALOGIES[lesson.chosen.analogy - 1].split()
    text = planted()
    model = text.fit(WINDOW, K)
    rows = model.index.rows(words)
    theta, vectors = model.fitted(rows), model.word_vectors[rows]
    first, second = theta[1] - theta[0], theta[3] - theta[2]
    order = np.argsort(first + second)
    labels = [word if i in (*order[:4], *order[-4:]) else "" for i, word in enumerate(model.words)]
    contexts = charts.chart(
        "contexts",
        "How each context's θ changes",
        charts.axis(first, f"from “{a}” to “{b}”", margin=0.2),
        charts.axis(second, f"from “{c}” to “{d}”", margin=0.15),
        [charts.mark("dots", COLORS["context"], first, second, width=2.5, labels=labels)],
    )
    centred = vectors - vectors.mean(axis=0)
    flat = centred @ np.linalg.svd(centred, full_matrices=False)[2][:2].T
    marks = [
        charts.mark("arrows", COLORS["chosen"], *flat[::2].T, *flat[1::2].T, width=2.5),
        charts.mark("dots", "ink", *flat.T, labels=words),
    ]
    across, up = [charts.axis(each, margin=0.3) for each in flat.T]
    plane = charts.chart(
        "arrows", "The four vectors, in their best plane", across, up, marks, equal=True
    )
    prose = [
        f"Going from {quoted(a)} to {quoted(b)} makes some contexts likelier and others less so. "
        f"Going from {quoted(c)} to {quoted(d)} changes much the same ones.",
        r"Since $\theta = v_w \cdot v_c$, equal changes in every $\theta$ need equal changes in "
        "$v_w$. So the two arrows come out alike. Nothing in the training asks for that.",
    ]
    found = model.analogy(a, b, c, n=len(model.words))
    steps = unit_rows(vectors[1::2] - vectors[::2])
    question = Question(
        f"Which other word is nearest to {quoted(b)} − {quoted(a)} + {quoted(c)}?",
        sorted(f"“{word}”" for word in found.index[[0, 2, len(found) // 2]]),
        f"“{found.index[0]}”",
        f"Its cosine is {fixed(found.iloc[0])}, and the next word's is {fixed(found.iloc[1])}. "
        "This text was made to hold analogies. In real text they work less often.",
    )
    caption = (
        f"The two sets of changes have a correlation of {fixed(np.corrcoef(first, second)[0, 1])}, "
        f"and the two arrows a cosine of {fixed(steps[0] @ steps[1])}."
    )
    view = charts.figures("pair", charts=[contexts, plane])
    return Scene(prose, caption, question, view, source=text.title)
