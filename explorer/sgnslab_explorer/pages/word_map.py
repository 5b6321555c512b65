"""The map of the word vectors, with search, neighbours and analogies."""

from typing import Any

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab_explorer.compute import stages
from sgnslab_explorer.messages import markdown_text, message_text
from sgnslab_explorer.panels import waiting, word_map
from sgnslab_explorer.panels.common import describe, ready_cells, switch, views
from sgnslab_explorer.panels.screen import screen
from sgnslab_explorer.state import params, url
from sgnslab_explorer.state.settings import Settings


def show() -> None:
    shown = views()
    if (cells := ready_cells(shown["Now"])) is None:
        return
    _controls(cells.counts)
    question = params.known_words(params.ANALOGY, cells.counts) or params.known_words(
        params.FOCUS, cells.counts
    )
    room = screen()
    options = {
        "method": params.MAP.get(),
        "dims": params.MAP_DIMS.get(),
        "n_words": params.MAP_WORDS.get(),
    }
    if len(shown) > 1:
        size = {"width": room.share(0.5), "height": room.below(140)}
        for column, (name, view) in zip(st.columns(2), shown.items(), strict=True):
            with column:
                st.subheader(f"{name}: {describe(view, cells)}", anchor=False)
                _map_and_answers(
                    view, name, question, st.container(), st.container(), options | size
                )
    else:
        share = 0.78 if question else 1
        places = st.columns([share, 1 - share]) if question else [st.container(), st.container()]
        size = {"width": room.share(share), "height": room.below(100)}
        _map_and_answers(shown["Now"], "map", question, places[0], places[1], options | size)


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
        if words and len(words) != length:
            need = "one word" if length == 1 else "three words, a b c, for “a is to b as c is to …”"
            url.notices().append(f"Type {need}.")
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


def _map_and_answers(
    view: Settings,
    key: str,
    question: tuple[str, ...],
    map_place: Any,
    list_place: Any,
    options: dict[str, Any],
) -> None:
    with map_place:
        model = waiting.ready(stages.model(view))
    if model is None:
        return
    with list_place:
        answers = _answers(model, question, key) if question else pd.Series()
    marks: dict[str, Any] = {"focus": question, "related": list(answers.index)}
    if len(question) == 3 and len(answers):
        a, b, c = question
        marks = {"focus": question, "arrows": [(a, b), (c, answers.index[0])]}
    with map_place:
        word_map.show(view, key, **options, **marks)


def _answers(model: sl.Model, question: tuple[str, ...], key: str) -> pd.Series:
    words = [markdown_text(word) for word in question]
    try:
        if len(question) == 1:
            title, answers = f"Nearest to “{words[0]}”", model.neighbors(question[0])
        else:
            title, answers = "{} is to {} as {} is to".format(*words), model.analogy(*question[:3])  # type: ignore[arg-type]
    except sl.InputError as error:
        st.warning(message_text(error))
        return pd.Series()
    word_map.nearest_table(title, answers, key.lower())
    return answers
