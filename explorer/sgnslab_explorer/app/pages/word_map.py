"""The map of the word vectors, with search, neighbours and analogies."""

from typing import Any

import streamlit as st

import sgnslab as sl
from sgnslab.views import maps
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.messages import markdown_text, message_text
from sgnslab_explorer.app.panels import waiting, word_map
from sgnslab_explorer.app.panels.board import Board
from sgnslab_explorer.app.panels.common import link_to, ready_cells, switch
from sgnslab_explorer.app.panels.pinning import side_by_side
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.state import params, url
from sgnslab_explorer.app.state.settings import Settings


def show() -> None:
    if (cells := ready_cells(params.settings())) is None:
        return
    _controls(cells.counts)
    for name, view, cells, _ in side_by_side():
        question = params.ANALOGY.get() or params.FOCUS.get()
        # The map keeps its place in the page with or without a list, and so keeps its zoom.
        with st.container(horizontal=params.pinned() is None, key=f"mapped_{name}"):
            height = screen().below(60 if params.pinned() is None else 110)
            board = Board(view, cells, "single", height).with_map(params.map_options(), question)
            board.show(f"map_{name}", pinned=name == "Pinned")
            if question and (model := waiting.finished(stages.model(view))):
                with st.container(width=230):
                    _answers(view, model, question, name)


def _controls(counts: sl.Counts) -> None:
    bare: dict[str, Any] = {"label_visibility": "collapsed"}
    with st.container(horizontal=True, vertical_alignment="center"):
        _question_box(params.FOCUS, params.ANALOGY, counts, "Find a word", 1)
        _question_box(params.ANALOGY, params.FOCUS, counts, "Analogy: france french spain", 3)
        word_map.method_switch()
        switch("Dimensions", {2: "2D", 3: "3D"}, params.MAP_DIMS)
        words, tie = "{:,} words".format, params.MAP_WORDS.widget()
        st.selectbox("Words", params.MAP_SIZES, format_func=words, width=140, **bare, **tie)


def _question_box(
    own: url.Param[tuple[str, ...]],
    other: url.Param[tuple[str, ...]],
    counts: sl.Counts,
    label: str,
    length: int,
) -> None:
    """A box for `length` words. A question here replaces the one in the other box."""

    def read(text: str) -> tuple[str, ...]:
        words = tuple(word for part in text.split() if (word := part.strip(",:?")))
        if length == 1 and words:  # a phrase
            words = ("_".join(words),)
        if words and len(words) != length:
            url.notices().append("Type three words, a b c, for “a is to b as c is to …”.")
            return own.get()
        other.set(())
        return words

    shown = " ".join(params.known_words(own, counts))
    st.text_input(
        label.split(":")[0],
        placeholder=label,
        icon=":material/search:",
        label_visibility="collapsed",
        **own.widget(shown, read),
    )


def _answers(settings: Settings, model: sl.Model, question: tuple[str, ...], key: str) -> None:
    title = "Nearest to “{}”" if len(question) == 1 else "{} is to {} as {} is to"
    try:
        model, note = word_map.able_to_answer(settings, model, question)
        if not all(word in model for word in question):  # it is still being placed
            return
        found = maps.answer(model, question)[0]
    except sl.InputError as error:
        st.warning(message_text(error))
    else:
        word_map.nearest_table(title.format(*map(markdown_text, question)), found, key.lower())
        st.caption(markdown_text(note))
        if len(question) == 1 and key == "Now" and not params.PRESENT.get():
            link_to("Word", "Ask more about it", ":material/help:")
