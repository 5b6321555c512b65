"""A third factor gives each document a vector."""

import streamlit as st

from sgnslab.documents.following import follow_word
from sgnslab_explorer.compute import document_stages
from sgnslab_explorer.pages.learn.lesson import Lesson, quoted
from sgnslab_explorer.panels import waiting

TITLE, SHORT = "One step further: documents", "Documents"
CHOICES = ["All ones", "All zeros", "The mean word vector"]


def show(lesson: Lesson) -> None:
    lesson.say(
        "A PCA need not stop at two factors. Count the pairs in each document apart, and give "
        "each document a vector $v_d$ that stretches the word's, number by number:\n\n"
        r"$\theta = (v_w \odot v_d) \cdot v_c$"
        "\n\nThe cells are still coins. But a word can now expect other company in each document."
    )
    lesson.word_menu()
    with lesson.figure:
        work = document_stages.documents(lesson.settings, document_stages.Grouping())
        if (fitted := waiting.ready(work)) is None:
            return
        st.subheader(f"What {quoted(lesson.word)} expects, by document", anchor=False)
        st.dataframe(follow_word(fitted, lesson.word, rows=8, n=4, unused=True), row_height=44)
        st.caption(
            "In brackets: how often each is really near the word there. A 0 is the model's guess. "
            "On the real corpus, try “war”."
        )
    D = fitted.document_vectors
    lesson.ask(
        "Which $v_d$ gives back plain word2vec?",
        CHOICES,
        CHOICES[0],
        f"Multiplying by ones changes nothing. So the fit starts there, and here its numbers "
        f"end between {D.min():.2f} and {D.max():.2f}.",
    )
