"""Why k hardly moves the map."""

import numpy as np

from sgnslab._embedding import unit_rows
from sgnslab.projection.umap_layout import neighbor_graph
from sgnslab.views import charts, playgrounds
from sgnslab.views.data import COLORS
from sgnslab_explorer.lesson.prose import fixed, percent
from sgnslab_explorer.lesson.scene import Question, Scene
from sgnslab_explorer.lesson.text import Lesson, planted

TITLE, SHORT, CONTROL = "Why k hardly moves the map", "k and the map", "k"
CHOICES = ["Most of them", "About half", "Few of them"]
MOST, NEAREST = 300, 10  # words, and neighbours of each


def scene(lesson: Lesson) -> Scene:
    text, k = planted() if lesson.text.sentences else lesson.text, lesson.chosen.k
    other = playgrounds.LARGEST_K if k <= 4 else 1
    first, now = (text.fit(lesson.chosen.window, each) for each in (k, other))
    size = min(MOST, len(now.words))
    rows, columns = text.counts(lesson.chosen.window).matrix[:size, :size].nonzero()
    some = np.random.default_rng(0).permutation(len(rows))[:400]
    before, after = (model.fitted_pairs(rows[some], columns[some]) for model in (first, now))
    shift, ends = np.log(k / other), np.array([before.min(), before.max()])
    cells = charts.chart(
        "shift",
        "Some seen cells",
        charts.axis(ends, f"θ at k = {k}"),
        charts.axis([*after, *(ends + shift), *ends], f"θ at k = {other}"),
        [
            charts.mark("dots", COLORS["real"], before, after, width=2),
            charts.mark("line", COLORS["grey"], ends, ends, dashed=True, width=1.5),
            charts.mark("line", "ink", ends, ends + shift, width=1.5),
        ],
        legend=[["no change", COLORS["grey"]], [f"moved by {fixed(shift)}", "ink"]],
    )
    # Both fits are drawn on the first one's components, after the turn that no cosine notices.
    old, new = (unit_rows(model.word_vectors[:size]) for model in (first, now))
    old, new = old - old.mean(axis=0), new - new.mean(axis=0)
    plane = np.linalg.svd(old, full_matrices=False)[2][:2].T
    from scipy.linalg import orthogonal_procrustes  # slow to import

    old, new = old @ plane, new @ orthogonal_procrustes(new, old)[0] @ plane
    labels = [word if i % 8 == 7 else "" for i, word in enumerate(now.words[:size])]
    marks = [
        charts.mark("arrows", COLORS["chosen"], *old.T, *new.T, width=1),
        charts.mark("dots", "ink", *new.T, width=2, labels=labels),
    ]
    across, up = [charts.axis([old[:, i], new[:, i]]) for i in (0, 1)]
    moves = charts.chart(
        "moves", f"A PCA map, from k = {k} to {other}", across, up, marks, equal=True
    )

    near = min(NEAREST, size // 2)
    a, b = (
        neighbor_graph(unit_rows(m.word_vectors[:size]), near + 1)[0][:, 1:] for m in (first, now)
    )
    kept = float((a[:, :, None] == b[:, None, :]).any(axis=2).mean())
    prose = [
        rf"Going from $k$ = {k} to {other} moves every seen cell's best $\theta$ by the same "
        f"amount, log({k} / {other}) = {fixed(shift)}. The vectors can do that by all shifting "
        "along one direction, words one way and contexts the other.",
        "A map shows how words differ, and a shift that they share is no difference. What does "
        "move comes mostly from the weights, which $k$ also changes.",
    ]
    question = Question(
        f"From $k$ = {k} to {other}, how many of a word's {near} nearest neighbours stay?",
        CHOICES,
        CHOICES[0 if kept >= 0.6 else 1 if kept >= 0.4 else 2],
        f"On average {percent(kept)} of them stay."
        + (kept < 0.6) * " So on this text, $k$ does more than shift the vectors.",
    )
    caption = (
        f"These cells moved by {fixed(np.mean(after - before))} on average, where the shift alone "
        f"would give {fixed(shift)}."
    )
    source = f"{text.title}, window {lesson.chosen.window}"
    return Scene(
        prose, caption, question, charts.figures("pair", charts=[cells, moves]), source=source
    )
