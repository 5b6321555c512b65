"""Negatives are drawn, and their tally settles on k n_w P(c)."""

import streamlit as st

from sgnslab.figures.formulas import number
from sgnslab.figures.lesson.pairs import negative_tally
from sgnslab.inspection.trace import one_cell
from sgnslab.lesson.pairs import draw_negatives
from sgnslab_explorer.pages.learn.lesson import Lesson, quoted
from sgnslab_explorer.panels.common import chart

TITLE, SHORT = "Noise supplies the negatives", "Negatives"


def show(lesson: Lesson) -> None:
    cells, word = lesson.cells, lesson.word
    top = one_cell(cells, word, cells.words[int(cells.noise.argmax())])
    lesson.say(
        f"A classifier needs examples of “no” too. For each real pair, word2vec invents $k$ = "
        f"{cells.k:g} **negatives**: the same word, with a context drawn at random from all pairs, "
        "with chance $P(c)$.\n\n"
        f"{quoted(word)} has $n_w$ = {top.n_w:,.0f} real pairs, so one pass over the text draws "
        f"{cells.k * top.n_w:,.0f} negatives for it."
    )
    lesson.word_menu()
    with lesson.figure:
        contexts = cells.words[: len(lesson.words)]
        tally = draw_negatives(cells, word)[contexts]
        expected = cells.block(*map(cells.counts.index.rows, (word, contexts))).negatives[0]
        chart(negative_tally(tally, expected, height=lesson.height), "tally")
        st.caption("Press Play. One pass is a matter of luck; many settle on the blue marks.")
    lesson.ask(
        f"Over many passes, what decides how often a context is drawn against {quoted(word)}?",
        ["How common it is", f"How often it meets {quoted(word)}", "Nothing but luck"],
        "How common it is",
        f"The tally settles on $m_{{wc}} = k\\,n_w P(c)$. For {quoted(top.context)} that is "
        rf"${top.k:g} \times {number(top.n_w)} \times {number(top.noise, 3)} = "
        f"{number(top.negatives, 3)}$. So we can compute the negatives, and never draw them.",
    )
