"""Each cell is a coin: its number of tosses is the weight, and its share of heads the response."""

import numpy as np

from sgnslab.views import charts, playgrounds
from sgnslab.views.data import COLORS
from sgnslab_explorer.lesson.prose import amount, fixed, quoted
from sgnslab_explorer.lesson.scene import Question, Scene
from sgnslab_explorer.lesson.text import Lesson

TITLE, SHORT, CONTROL = "Each cell is a coin", "Coins", "k"
IS_QUICK = True
CHOICES = ["Longer, with a smaller blue share", "Longer, with a larger blue share", "No change"]


def scene(lesson: Lesson) -> Scene:
    word, k, contexts = lesson.word, lesson.chosen.k, _some_contexts(lesson)
    row = lesson.row_of(word, contexts)
    n, m, weights, rows = row.n_wc, row.negatives, row.weights, range(len(contexts))
    # The axis holds still as k moves, except for one step out.
    longest = (n + m / k * (4 if k <= 4 else playgrounds.LARGEST_K)).max()
    labels = [
        f"weight {amount(w)}, x = {fixed(x)}" for w, x in zip(weights, row.responses, strict=True)
    ]
    chart = charts.chart(
        "coins",
        "",
        charts.axis([0, 1.45 * longest], "tosses", margin=0),
        charts.rows([f"{word}, {context}" for context in contexts]),
        [
            charts.mark("bars", COLORS["real"], rows, 0, n),
            charts.mark("bars", COLORS["negative"], rows, n, weights, labels=labels),
        ],
        legend=[["real pairs, n", COLORS["real"]], ["negatives, m", COLORS["negative"]]],
    )
    prose = [
        "Every cell now has $n_{wc}$ real pairs and $m_{wc}$ negatives, or $n$ and $m$ for short. "
        "Think of a coin that came up heads $n$ times and tails $m$ times.",
        "Its **weight** is the number of tosses, $n + m$. Its **response** is the share of heads, "
        "$x_{wc} = n / (n + m)$. A pair that never occurs has a response of 0, but "
        "still has a weight.",
    ]
    doubled = n[0] + 2 * m[0]
    question = Question(
        f"Double $k$. What happens to the bar for {quoted(word)}, {quoted(contexts[0])}?",
        CHOICES,
        CHOICES[0],
        f"The heads stay and the tails double. The weight grows from {amount(weights[0])} to "
        f"{amount(doubled)}, and the response falls from {amount(row.responses[0])} to "
        f"{amount(n[0] / doubled)}.",
    )
    caption = "A bar's length is the weight. Its blue share is the response."
    return Scene(prose, caption, question, charts.figures("single", charts=[chart]))


def _some_contexts(lesson: Lesson) -> list[str]:
    """The word's partner, and then a spread of others."""
    others = [word for word in lesson.words if word != lesson.word]
    row = lesson.row_of(lesson.word, others)
    lift = np.round(row.n_wc / np.maximum(row.negatives / lesson.chosen.k, 1e-12), 6)
    spread = [others[i] for i in np.argsort(-lift, kind="stable")]
    chosen = [lesson.partner(), *spread[:3], lesson.cells.words[0], *spread[3::2]]
    return list(dict.fromkeys(chosen))[:7]
