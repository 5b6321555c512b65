"""The guided lesson. The library works out each scene, and the browser draws it."""

import streamlit as st

import sgnslab as sl
from sgnslab.views import playgrounds
from sgnslab_explorer.app.compute import lessons
from sgnslab_explorer.app.messages import in_app_words, needs_text
from sgnslab_explorer.app.panels import live, waiting
from sgnslab_explorer.app.panels.corpora import corpus_menu
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.state import lesson, params, url
from sgnslab_explorer.lesson import screens

SOURCES = {"sentences": "A few sentences", "corpus": "Real corpus"}


def show() -> None:
    step, chosen, talking = lesson.STEP.get(), lesson.choices(), params.PRESENT.get()
    if _source() == "corpus":
        work = lessons.on_corpus(params.CORPUS.get(), step, chosen)
    else:
        work = lessons.on_sentences(lesson.TEXT.get(), step, chosen)
    scenes, problem = [], {}
    try:
        scenes = waiting.peek(work) or []
    except sl.InputError as error:
        problem = {"problem": in_app_words(error)}
    view = screens.screen(
        scenes, screen().below(55 if talking else 130), "talk" if talking else "app"
    )
    # The first scene is the one for these choices, with any that it could not follow replaced.
    state = {"step": step} | (scenes[0]["chosen"] if scenes else {})
    setters = {param.name: live.setter(param) for param in lesson.OF_SCENES}
    live.show(view | problem, state, "lesson", follows=list(setters), setters=setters)


def _source() -> str:
    if lesson.SOURCE.get() == "corpus" and not params.has_text():
        lesson.SOURCE.drop(needs_text("The lesson") + " A few sentences are used instead.")
    return lesson.SOURCE.get()


def sidebar() -> None:
    """The lesson's own sidebar. Each step has one control, and the usual ones would compete."""
    if params.has_text():
        st.radio(
            "**Learn on**",
            list(SOURCES),
            format_func=SOURCES.__getitem__,
            **lesson.SOURCE.widget(read=url.resetting(lesson.WORD)),
        )
    if _source() == "corpus":
        corpus_menu()
    else:
        st.text_area(
            "**The sentences**, one on each line",
            height="content",
            max_chars=playgrounds.MOST_CHARACTERS,
            **lesson.TEXT.widget(read=lambda text: text if text.strip() else lesson.TEXT.default),
        )
    st.caption("Chapters I to IV take about 25 minutes. Point at a dotted term for its meaning.")
