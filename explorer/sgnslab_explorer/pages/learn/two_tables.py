"""What word2vec does: two tables of vectors, and "real pair or noise?"."""

import streamlit as st

import sgnslab as sl
from sgnslab.figures.lesson.tables import two_tables
from sgnslab.inspection.trace import one_cell
from sgnslab.lesson.pairs import closest_partner
from sgnslab_explorer.compute import stages
from sgnslab_explorer.pages.learn.lesson import Lesson, quoted
from sgnslab_explorer.panels import waiting
from sgnslab_explorer.panels.common import chart

TITLE, SHORT = "What word2vec does", "Two tables"


def show(lesson: Lesson) -> None:
    cells, word = lesson.cells, lesson.word
    lesson.say(
        "word2vec gives every word two short vectors: $v_w$ for when it is the **word**, and $v_c$ "
        "for when it is nearby, as a **context**.\n\n"
        "They are trained on one question. *Is this pair from the text, or is it noise?* "
        r"The answer is $\sigma(v_w \cdot v_c)$, as in logistic regression."
    )
    lesson.word_menu()
    with lesson.figure:
        if (model := waiting.ready(stages.model(lesson.settings))) is None:
            return
        words = lesson.words if word in lesson.words else [word, *lesson.words[1:]]
        chart(two_tables(model, cells, word, words, height=lesson.height), "tables")
        st.caption("The outlined row times each context's row: pairs from the text score higher.")
    try:
        nearest = model.neighbors(word, len(cells.words))
    except sl.InputError:
        return  # the fit left this word no vector
    twin, partner = nearest.index[0], closest_partner(cells, word)
    met = one_cell(cells, word, twin).n_wc
    lesson.ask(
        f"Whose word vector is most like that of {quoted(word)}?",
        sorted(map(quoted, [twin, partner, nearest.index[-1]])),
        quoted(twin),
        f"Its nearest neighbours are {', '.join(map(quoted, nearest.index[:3]))}. The first has "
        f"cosine {nearest.iloc[0]:.2f}{'' if met else ', though the two never meet'}. Words that "
        "keep the same company must give the same answers, so they get the same vector.",
    )
