"""One cell's loss, which is lowest at PMI − log k."""

import math
from dataclasses import replace

import streamlit as st

from sgnslab.figures.formulas import number
from sgnslab.figures.lesson.pairs import cell_loss
from sgnslab.inspection.trace import one_cell
from sgnslab.lesson.pairs import closest_partner
from sgnslab_explorer.compute import stages
from sgnslab_explorer.pages.learn.lesson import LARGEST_K, Lesson, quoted
from sgnslab_explorer.panels.common import chart

TITLE, SHORT = "What one cell wants", "One cell's loss"
CHOICES = ["Left, by log 2", "Right, by log 2", "It halves", "It stays"]


def show(lesson: Lesson) -> None:
    counts, k = lesson.cells.counts, lesson.settings.k
    pair = lesson.word, closest_partner(lesson.cells, lesson.word)
    by_k = [
        one_cell(stages.cells_of(counts, replace(lesson.settings, k=each)), *pair)
        for each in range(1, LARGEST_K + 1)
    ]
    lesson.say(
        f"Take the cell for {quoted(pair[0])}, {quoted(pair[1])}. The model says that its coin "
        r"lands heads with chance $\sigma(\theta)$, where $\theta = v_w \cdot v_c$. The loss is "
        r"lowest where that chance equals the response:"
        "\n\n"
        r"$$\theta = \log\dfrac{n}{m} = \mathrm{PMI} - \log k$$"
        "\n\n"
        "**PMI** is the log of how many times more often the two words meet than chance would "
        f"have it. Here that is $\\log {number(math.exp(by_k[0].shifted_pmi), 3)} = "
        f"{number(by_k[0].shifted_pmi, 3)}$."
    )
    with lesson.figure:
        chart(cell_loss(by_k, k - 1, height=lesson.height), "loss")
        st.caption("Drag k under the figure. The orange curve steepens, and the blue one stays.")
    best = by_k[k - 1].shifted_pmi
    lesson.ask(
        "Double $k$. Where does the lowest point go?",
        CHOICES,
        CHOICES[0],
        f"From ${best:.2f}$ to ${best - math.log(2):.2f}$. Every seen cell moves by that same "
        f"{math.log(2):.2f}, so $k$ shifts the whole matrix and keeps its pattern.",
    )
