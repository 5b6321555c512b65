"""The paper's derivation line by line, with each line's value."""

import streamlit as st

from sgnslab.figures.formulas import number
from sgnslab_explorer.compute import experiments
from sgnslab_explorer.pages.learn.lesson import Lesson
from sgnslab_explorer.panels import waiting
from sgnslab_explorer.state import url

TITLE, SHORT = "The proof takes five lines", "The proof"
KINDS = ["fitted", "random"]
VECTORS = url.choice("lesson_vectors", KINDS, KINDS[0])
CHOICES = ["Yes, all five", "Only roughly", "No, they need training"]


def show(lesson: Lesson) -> None:
    lesson.say(
        "The first line is what word2vec maximises. The last is the log likelihood of a weighted "
        "logistic PCA. Each step between only regroups the sum.\n\n"
        "Beside each line is its value, summed separately, just as it is written."
    )
    lesson.switch("Vectors", KINDS, VECTORS)
    with lesson.figure:
        by_kind = {kind: waiting.ready(experiments.lines(lesson.settings, kind)) for kind in KINDS}
        shown, random = by_kind[VECTORS.get()], by_kind["random"]
        if shown is None or random is None:
            return
        for i, line in enumerate(shown):
            with st.container(border=True, gap=None, key=f"proof_{i}"):
                with st.container(horizontal=True, horizontal_alignment="distribute"):
                    st.markdown(line.why)
                    st.markdown(f":blue[**{line.value:,.11g}**]".replace("-", "−"))
                st.markdown(f"${'= ' * (i > 0)}{line.tex}$")
    values = [line.value for line in random]
    lesson.ask(
        "Swap in random vectors. Do the lines still agree?",
        CHOICES,
        CHOICES[0],
        f"All move to ${values[0]:.2f}$, and differ by ${number(max(values) - min(values), 2)}$. "
        "They are one function, so whatever maximises one maximises the other.",
    )
