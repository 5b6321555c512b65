"""Presenter mode: the views of a talk, one after another, under one slim bar."""

from collections.abc import Mapping
from contextlib import suppress

import streamlit as st
from streamlit.navigation.page import Page

import sgnslab as sl
from sgnslab.views import data
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.messages import message_text
from sgnslab_explorer.app.panels import live, sidebar, waiting
from sgnslab_explorer.app.state import lesson, params, uploads, url
from sgnslab_explorer.lesson import talks

TALK = url.Param("talk", "", str)  # a name or an upload's token; the tour has none
BEAT = url.number("beat", int, 1, talks.MOST_BEATS, 1)
TITLES = {"": "From here", "class": "The 50-minute class", "demo": "The 5-minute demo"}


def menu(pages: Mapping[str, Page]) -> None:
    with st.popover("Present", icon=":material/co_present:", width="stretch"):
        for name, title in TITLES.items():
            st.button(title, width="stretch", on_click=_begin, args=[name])
        hint = "A text file with one link from this app on each line. A title may come before it."
        if file := st.file_uploader("Your own talk", type="txt", help=hint, max_upload_size=1):
            try:
                talk = talks.parse(file.getvalue().decode("utf-8-sig"), pages)
                st.button("Begin", width="stretch", on_click=lambda: _begin(uploads.keep(talk, "")))
            except UnicodeDecodeError:
                st.warning("This file is not UTF-8 text. Save it as plain text, in UTF-8.")
            except sl.InputError as error:
                st.warning(message_text(error))


def bar(page: str, pages: Mapping[str, Page]) -> None:
    """The bar above `page`, after turning to another page if one is due."""
    talk = _talk(page)
    is_tour = talk is talks.TOUR
    due = st.session_state.pop("due_page", page)
    if is_tour and due not in {beat.page for beat in talk}:
        due = talk[0].page
    if due != page:
        st.switch_page(pages[due], query_params=url.query())
    place = min(BEAT.get(), len(talk))
    if is_tour:
        here = page, (("step", str(lesson.STEP.get())),) * (page == "learn")
        place = 1 + [(beat.page, beat.query) for beat in talk].index(here)
    with st.container(horizontal=True, vertical_alignment="center", key="talk_bar"):
        with st.container(horizontal=True, vertical_alignment="center", key="talk_controls"):
            _controls() if page in ("explore", "map", "matrices", "fit") else st.space("stretch")
        with st.container(width=330):
            view = data.view("") | {"kind": "pager", "details": talks.pages_of(talk)}
            setters = {"beat": lambda beat: _turn(talk, int(beat))}
            live.show(view, {"beat": place}, "pager", follows=["beat"], setters=setters)
        st.button("Exit", type="tertiary", on_click=_leave)


def _talk(page: str) -> talks.Talk:
    name = TALK.get()
    if name and name not in talks.NAMED:
        gone = "The server does not have this link's talk. Give it again under Present."
        upload = params.linked_upload(TALK, tuple, gone)
        return upload.value if upload else talks.TOUR
    if not name and page == "map" and not st.session_state.get("has_turned"):
        # A link to the first beat of a talk begins it, even if it does not name the talk.
        here = {each for each in url.query().items() if each[0] not in talks.OF_A_TALK}
        name = next((each for each in talks.NAMED if set(talks.named(each)[0].query) == here), "")
        TALK.set(name)
    return talks.named(name) if name else talks.TOUR


def _begin(name: str) -> None:
    params.PRESENT.set(True)
    TALK.set(name)
    st.session_state["has_turned"] = True
    if name:
        _turn(_talk(""), 1)


def _turn(talk: talks.Talk, number: int) -> None:
    number = min(max(number, 1), len(talk))
    beat = talk[number - 1]
    url.notices().clear()
    if talk is not talks.TOUR:
        kept = {name: url.query()[name] for name in (params.PRESENT.name, TALK.name)}
        url.query().clear()
        url.query().update(kept)
        BEAT.set(number)
    url.query().update(beat.query)
    st.session_state.update(due_page=beat.page, has_turned=True)


def _leave() -> None:
    for name in talks.OF_A_TALK:
        url.query().pop(name, None)


def _controls() -> None:
    settings, counts = params.settings(), None
    with suppress(sl.InputError):  # the page gives the cause
        counts = waiting.peek(stages.counts(settings.counting))
    sidebar.sliders(settings, counts, "k")
    sidebar.objective_box(settings, label_visibility="collapsed", width=130)
