"""One word, and one question about it at a time."""

import streamlit as st

from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.pages.word import axes, groups, meaning, passages
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.controls import phrases_in, switch
from sgnslab_explorer.app.panels.present_fit import ready_cells
from sgnslab_explorer.app.state import params, url

QUESTIONS = {
    "meaning": ("Meaning", meaning.neighbors),
    "why": ("Why near?", meaning.why),
    "groups": ("By group", groups.one_word),
    "shifts": ("What differs most", groups.every_word),
    "axes": ("Axes", axes.show),
    "passages": ("Passages", passages.show),
}
ASK = url.choice("ask", QUESTIONS, "meaning")


def show() -> None:
    settings = params.settings()
    cells = ready_cells(settings)
    if (
        cells is None
        or (opening := waiting.ready(stages.opening_words(settings.map_anchor))) is None
    ):
        return
    usual = "welfare" if "welfare" in cells.words else opening[0]
    word = (params.known_words(params.FOCUS, cells.counts) or (usual,))[0]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text_input(
            "Word",
            placeholder="Any word or phrase of the text",
            icon=":material/search:",
            label_visibility="collapsed",
            width=250,
            disabled=ASK.get() == "shifts",
            **params.FOCUS.widget(
                word, lambda text: url.resetting(meaning.OTHER)(phrases_in(text)[:1])
            ),
        )
        switch("Question", {name: title for name, (title, _) in QUESTIONS.items()}, ASK)
    QUESTIONS[ASK.get()][1](settings, cells, word)
