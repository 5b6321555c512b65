"""Negatives are drawn, and their tally settles on k n_w P(c)."""

import numpy as np

from sgnslab._phrasing import counted
from sgnslab.views import charts
from sgnslab.views.data import COLORS, control
from sgnslab_explorer.lesson.prose import amount, quoted
from sgnslab_explorer.lesson.scene import Question, Scene, animated
from sgnslab_explorer.lesson.text import MOST_WORDS, Lesson

TITLE, SHORT, CONTROL = "Noise supplies the negatives", "Negatives", "word"
PASSES = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000]


def scene(lesson: Lesson) -> Scene:
    cells, word, k = lesson.cells, lesson.word, lesson.chosen.k
    contexts, row = list(cells.words), lesson.row_of(word)
    if len(contexts) > MOST_WORDS:  # the last bar takes the rest, so that the bars add up to k n_w
        contexts[MOST_WORDS - 1 :] = [f"{len(contexts) - MOST_WORDS + 1:,} others"]
    rows = range(len(contexts))
    n_w, expected = round(row.n_wc.sum()), np.add.reduceat(row.negatives, rows)
    random = np.random.default_rng(0)
    draws = [random.multinomial(k * n_w * more, cells.noise) for more in np.diff([0, *PASSES])]
    tallies = np.add.reduceat(np.cumsum(draws, axis=0), rows, axis=1) / np.array(PASSES)[:, None]

    frames = [
        {"marks": [[charts.mark("bars", COLORS["negative"], rows, 0, each)]]} for each in tallies
    ]
    chart = charts.chart(
        "tally",
        "",
        charts.axis(
            [0, 1.05 * max(tallies.max(), expected.max())], "negatives in one pass", margin=0
        ),
        charts.rows(contexts),
        [charts.mark("dots", "ink", expected, rows, width=4)],
        legend=[[f"drawn for “{word}”, on average", COLORS["negative"]], ["expected, m", "ink"]],
    )
    labels = [f"{passes:,}" for passes in PASSES]
    slider = control("slider", "frame", "Passes over the text", range(len(PASSES)), labels=labels)
    prose = [
        "The vectors need examples of “no” too. For each real pair, word2vec invents $k$ "
        "**negatives**: the same word with a random context. This is skip-gram with negative "
        "sampling, or **SGNS**.",
        "The random contexts are the **noise**. Each is drawn with the chance $P(c)$, its share of "
        f"all real pairs. {quoted(word)} has $n_w$ = {counted(n_w, 'real pair')}, so at $k$ = {k} "
        f"it gets {counted(k * n_w, 'negative')} in each pass over the text.",
    ]
    choices = ["How common it is", f"How often it meets “{word}”", "Only luck"]
    question = Question(
        f"Over many passes, what decides how often a context is drawn for {quoted(word)}?",
        choices,
        choices[0],
        rf"The tally settles on $m_{{wc}} = k\,n_w P(c)$. For {quoted(contexts[0])} that is {k} × "
        f"{n_w:,} × {amount(cells.noise[0])} = {amount(expected[0])}. So we can compute the "
        "negatives, and need not draw them.",
    )
    view = animated(charts.figures("single", charts=[chart]), frames, slider, 450)
    caption = "Press Play. One pass is a matter of luck, but the average of many settles."
    return Scene(prose, caption, question, view, under=50)
