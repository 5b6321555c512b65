"""Each cell is a coin: its number of tosses is the weight, and its share of heads the response."""

from dataclasses import replace

import streamlit as st

from sgnslab.figures.coins import coin_bars
from sgnslab.inspection.trace import Cell, one_cell
from sgnslab.lesson.pairs import some_contexts
from sgnslab_explorer.compute import stages
from sgnslab_explorer.pages.learn.lesson import LARGEST_K, Lesson, quoted
from sgnslab_explorer.panels.common import chart

TITLE, SHORT = "Each cell is a coin", "Coins"
CHOICES = ["Longer, less blue", "Longer, more blue", "Shorter, less blue"]


def show(lesson: Lesson) -> None:
    cells, word = lesson.cells, lesson.word
    lesson.say(
        "Every cell now has $n$ real pairs and $m$ negatives: a coin that came up heads $n$ times "
        "and tails $m$ times.\n\n"
        "Its **weight** is the number of tosses, $n + m$. Its **response** is the share of heads, "
        "$x = n / (n + m)$. A pair never seen has $x = 0$, but still has a weight."
    )
    lesson.k_slider()
    contexts = some_contexts(cells, word, lesson.words, 7)

    def row_at(k: int) -> list[Cell]:
        at_k = stages.cells_of(cells.counts, replace(lesson.settings, k=k))
        return [one_cell(at_k, word, context) for context in contexts]

    k = lesson.settings.k
    now, doubled = row_at(k), row_at(2 * k)
    with lesson.figure:
        longest = max(cell.weight for cell in row_at(4 if k <= 4 else LARGEST_K))
        chart(coin_bars(now, longest=longest, height=lesson.height), "coins")
        st.caption("A bar's length is the weight. Its blue share is the response.")
    lesson.ask(
        f"Double $k$. What happens to the bar for {quoted(word)}, {quoted(contexts[0])}?",
        CHOICES,
        CHOICES[0],
        f"The heads stay and the tails double. The weight grows from {now[0].weight:,.4g} to "
        f"{doubled[0].weight:,.4g}, and the response falls from {now[0].response:.2f} to "
        f"{doubled[0].response:.2f}.",
    )
