"""The guided lesson. Each step is a module with a `TITLE` and a `show(lesson)`."""

from dataclasses import replace

import streamlit as st

import sgnslab as sl
from sgnslab.projection.function_words import is_uninformative
from sgnslab_explorer.compute import stages
from sgnslab_explorer.pages.learn import (
    coins,
    derivation,
    documents,
    lesson,
    low_rank,
    negatives,
    one_cell,
    recap,
    regression,
    three_pcas,
    training,
    two_tables,
    window,
    zeros,
)
from sgnslab_explorer.panels import waiting
from sgnslab_explorer.panels.common import ready_cells
from sgnslab_explorer.panels.corpora import corpus_menu
from sgnslab_explorer.panels.screen import screen
from sgnslab_explorer.state import params, url
from sgnslab_explorer.state.settings import Counting

STEPS = [
    two_tables,
    window,
    negatives,
    coins,
    one_cell,
    regression,
    three_pcas,
    derivation,
    low_rank,
    training,
    zeros,
    recap,
    documents,
]
STEP = url.number("step", int, 1, len(STEPS), 1)
SOURCES: dict[str, str] = {"sentences": "A few sentences", "corpus": "Real corpus"}
TEXT_SHARE = 0.37


def show() -> None:
    number = STEP.get()
    _heading(number)
    settings = lesson.settings()
    cells = ready_cells(settings)
    if cells is None or (words := _few_words(settings.counting, cells.counts)) is None:
        return
    if len(cells.words) < 4:
        st.warning("The lesson needs at least four different words. Add some to the sentences.")
        return
    text, figure = st.columns([TEXT_SHARE, 1 - TEXT_SHARE], gap="medium")
    size = screen().share(1 - TEXT_SHARE), screen().below(100)
    followed = _followed_word(cells.counts, words)
    places = text.container(key="lesson_text"), figure
    STEPS[number - 1].show(lesson.Lesson(number, settings, cells, words, followed, *places, *size))


def sidebar() -> None:
    """The lesson's own sidebar. Each step has one control, and the usual ones would compete."""
    st.radio(
        "Steps",
        range(1, len(STEPS) + 1),
        format_func=lambda number: f"{number} · {STEPS[number - 1].SHORT}",
        label_visibility="collapsed",
        **STEP.widget(),
    )
    if lesson.SOURCE.get() == "corpus":
        corpus_menu()
    else:
        st.text_area(
            "**The sentences**, one a line",
            height="content",
            max_chars=lesson.MOST_CHARACTERS,
            **lesson.TEXT.widget(read=lambda text: text if text.strip() else lesson.TEXT.default),
        )


def _heading(number: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="lesson_heading"):
        st.header(f"{number} · {STEPS[number - 1].TITLE}", anchor=False)
        st.segmented_control(
            "Text",
            list(SOURCES),
            format_func=lambda source: SOURCES[source],
            required=True,
            label_visibility="collapsed",
            **lesson.SOURCE.widget(read=_forgetting_the_word),
        )
        for label, to in ("Back", number - 1), ("Next", number + 1):
            st.button(
                label,
                key=label.lower(),
                type="primary" if to > number else "secondary",
                disabled=not 1 <= to <= len(STEPS),
                on_click=STEP.set,
                args=[to],
            )


def _few_words(counting: Counting, counts: sl.Counts) -> list[str] | None:
    """All of a short text's words as they first appear, or three topics and a frequent word."""
    if len(counts.words) <= lesson.MOST_WORDS:
        in_order = [word for word in counts.corpus.spellings if word in counts.words]
        return sorted(in_order, key=is_uninformative, reverse=True)
    # From the widest window, so that the words hold still as the lesson's window moves.
    opening = waiting.ready(stages.opening_words(replace(counting, window=lesson.LARGEST_WINDOW)))
    return opening and list(dict.fromkeys([*opening[:12], counts.words[0]]))


def _forgetting_the_word(source: str) -> str:
    lesson.WORD.set(())
    return source


def _followed_word(counts: sl.Counts, words: list[str]) -> str:
    """The reader's choice, or else the first word in the text that says something."""
    chosen = params.known_words(lesson.WORD, counts)
    in_text_order = [word for word in counts.corpus.spellings[:50] if word in words]
    candidates = [*chosen, *sorted(in_text_order + words[1:], key=is_uninformative)]
    return next(
        (word for word in candidates if counts.n_w[counts.index.row(word)]), counts.words[0]
    )
