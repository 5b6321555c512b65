"""A window slides over the text and fills the count matrix."""

import numpy as np

from sgnslab.counts import Counts
from sgnslab.views import charts, palette
from sgnslab.views.data import control
from sgnslab.views.scales import Scale
from sgnslab_explorer.lesson.prose import percent, quoted
from sgnslab_explorer.lesson.scene import Question, Scene, animated
from sgnslab_explorer.lesson.text import MOST_WORDS, Lesson

TITLE, SHORT, CONTROL = "A window collects the real pairs", "Real pairs", "window"
MOST_TOKENS = 48


def scene(lesson: Lesson) -> Scene:
    counts, window = lesson.cells.counts, lesson.chosen.window
    lines = _opening(counts)
    met = dict.fromkeys(token for line in lines for token in line)
    words = [word for word in dict.fromkeys([*lesson.words, *met]) if word in met]
    n, frames = np.zeros((len(words), len(words)), int), []
    for line in lines:
        for i, word in enumerate(line):
            near = [j for j in range(len(line)) if 0 < abs(j - i) <= window]
            cells = [[words.index(word), words.index(line[j])] for j in near]
            np.add.at(n, tuple(np.transpose(cells).astype(int).reshape(2, -1)), 1)
            kinds = {i: "word"} | dict.fromkeys(near, "context")
            tokens = [[token, kinds.get(j, "skipped")] for j, token in enumerate(line)]
            matrix = {"values": n.ravel().tolist(), "outlined": cells}
            frames.append({"tokens": tokens[max(i - 7, 0) : i + 8], "matrix": matrix})
    heatmap = charts.matrix(
        "counts", "", Scale("count", palette.COUNT_SCALE, 0, max(n.max(), 2)), whole=True
    )
    places = range(len(frames))
    slider = control(
        "slider", "frame", "Place in the text", places, labels=[str(i + 1) for i in places]
    )
    view = animated(charts.figures("single", matrices=[heatmap], words=words), frames, slider, 500)

    prose = [
        "A **window** slides along the text. The word in its middle makes a **real pair** with "
        "each context around it.",
        "We tally the pairs in a matrix, with a row for each word and a column for each context. "
        f"Each **cell** holds a count, $n_{{wc}}$. This text has {counts.total:,.0f} real pairs.",
    ]
    caption = "Press Play. Each stop adds to the outlined cells, in the middle word's row."
    if n.sum() < counts.total:
        caption += f" Only the text's first {len(frames)} words are shown."
    w = words.index(lesson.word) if lesson.word in words else 0
    c, times = int(np.argmax(n[w])), int(n[w].max())
    question = Question(
        f"At the last stop, what is in row {quoted(words[w])}, column {quoted(words[c])}?",
        [str(each) for each in range(max(times - 2, 0), times + 2)],
        str(times),
        f"Each {quoted(words[c])} within {window} of {quoted(words[w])} adds 1. In the end "
        f"{percent(np.mean(n == 0))} of these cells are still empty.",
    )
    return Scene(prose, caption, question, view, under=80)


def _opening(counts: Counts) -> list[list[str]]:
    """The counted tokens of the first documents, up to where they would outgrow a small figure."""
    known = set(counts.words)
    lines: list[list[str]] = []
    taken: list[str] = []
    for tokens in counts.corpus.documents():
        if len(kept := [token for token in tokens if token in known]) > 1:
            lines.append([])
            for token in kept:
                if len(taken) == MOST_TOKENS or len({*taken, token}) > MOST_WORDS:
                    return lines
                lines[-1].append(token)
                taken.append(token)
    return lines
