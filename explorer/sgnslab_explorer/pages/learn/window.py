"""A window slides over the text and fills the count matrix."""

import numpy as np
import streamlit as st

from sgnslab.figures.lesson.pairs import sliding_window
from sgnslab.lesson.pairs import slide_window
from sgnslab_explorer.pages.learn.lesson import LARGEST_WINDOW, WINDOW, Lesson, quoted
from sgnslab_explorer.panels.common import chart

TITLE, SHORT = "A window collects the real pairs", "Real pairs"


def show(lesson: Lesson) -> None:
    counts = lesson.cells.counts
    words, stops = slide_window(counts, lesson.words)
    lesson.say(
        "A window slides along the text. The word in the middle makes a **real pair** with each "
        "context around it.\n\n"
        "Tally the pairs in a matrix: $n_{wc}$ in row $w$ and column $c$. This text has "
        f"{counts.total:,.0f} of them. word2vec needs nothing else from it."
    )
    lesson.text.slider("Window, on each side", 1, LARGEST_WINDOW, **WINDOW.widget())
    with lesson.figure:
        chart(sliding_window(words, stops, width=lesson.width, height=lesson.height), "window")
        whole = stops[-1].n_wc.sum() == counts.total
        st.caption(
            "Press Play. Each stop adds 1 to the outlined cells, all in the middle word's row."
            + ("" if whole else f" Only the first {len(stops)} tokens are shown.")
        )
    n_wc = stops[-1].n_wc
    w = words.index(lesson.word) if lesson.word in words else 0
    c = int(np.argmax(n_wc[w]))
    times = int(n_wc[w, c])
    lesson.ask(
        f"When the window stops, what is in row {quoted(words[w])}, column {quoted(words[c])}?",
        [str(n) for n in range(max(times - 2, 0), times + 2)],
        str(times),
        f"Each {quoted(words[c])} within {counts.settings['window']} of {quoted(words[w])} adds 1. "
        f"And {np.mean(n_wc == 0):.0%} of these cells stay empty. They will matter too.",
    )
