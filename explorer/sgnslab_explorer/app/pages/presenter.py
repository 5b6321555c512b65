"""Presenter mode: the views of a talk, one after another, under one slim bar."""

from collections.abc import Mapping

import streamlit as st
from streamlit.navigation.page import Page

import sgnslab as sl
from sgnslab.views import data
from sgnslab_explorer.app.messages import message_text
from sgnslab_explorer.app.panels import live, sidebar
from sgnslab_explorer.app.state import lesson, params, uploads, url
from sgnslab_explorer.lesson import talks

TALK, BEAT = url.declared("talk"), url.declared("beat")


def menu(page: str, pages: Mapping[str, Page]) -> None:
    with st.popover("Present", icon=":material/co_present:", width="stretch"):
        for name, title in talks.TITLES.items():
            st.button(title, width="stretch", on_click=_begin, args=[name, page])
        hint = "A text file with one link from this app on each line. A title may come before it."
        if file := st.file_uploader("Your own talk", type="txt", help=hint, max_upload_size=1):
            try:
                talk = talks.parse(file.getvalue().decode("utf-8-sig"), pages)
                st.button(
                    "Begin", width="stretch", on_click=lambda: _begin(uploads.keep(talk, ""), page)
                )
            except UnicodeDecodeError:
                st.warning("This file is not UTF-8 text. Save it as plain text, in UTF-8.")
            except sl.InputError as error:
                st.warning(message_text(error))


def bar(page: str, pages: Mapping[str, Page]) -> None:
    """The bar above `page`, after turning to another page if one is due."""
    plan = _plan(page)
    if "due_page" not in st.session_state and not _beat(plan, page):
        _turn(plan, 1)
    # It stays due until it is reached, since a poll may bring the run back to the last page.
    if (due := st.session_state.get("due_page", page)) != page:
        st.switch_page(pages[due], query_params=url.query())
    st.session_state.pop("due_page", None)
    with st.container(horizontal=True, vertical_alignment="center", key="talk_bar"):
        with st.container(horizontal=True, vertical_alignment="center", key="talk_controls"):
            _controls() if page in ("explore", "map", "matrices", "fit") else st.space("stretch")
        with st.container(width=330):
            view = data.view("") | {"kind": "pager", "details": plan.pages}
            setters = {"beat": lambda beat: _turn(plan, int(beat))}
            state = {"beat": _beat(plan, page)}
            live.show(view, state, "pager", follows=["beat"], setters=setters)
        st.button("Exit", type="tertiary", on_click=_leave)


def _plan(page: str) -> talks.Plan:
    name = TALK.get()
    if name and name not in talks.NAMED:
        gone = "The server does not have this link's talk. Give it again under Present."
        upload = params.linked_upload(TALK, tuple, gone)
        return talks.plan(name, upload.value) if upload else talks.plan("", talks.TOUR)
    if not name and page == "map" and not st.session_state.get("has_turned"):
        # A link to the first beat of a talk begins it, even if it does not name the talk.
        here = {each for each in url.query().items() if each[0] not in talks.OF_A_TALK}
        name = next((each for each in talks.NAMED if set(talks.named(each)[0].query) == here), "")
        TALK.set(name)
    return talks.plan(name, talks.named(name) if name else talks.TOUR)


def _beat(plan: talks.Plan, page: str) -> int | None:
    return plan.beat({"page": page, "step": str(lesson.STEP.get()), "beat": str(BEAT.get())})


def _begin(name: str, page: str) -> None:
    _leave()
    url.notices().clear()
    params.PRESENT.set(True)
    TALK.set(name)
    plan = _plan("")
    _turn(plan, _beat(plan, page) or 1)


def _turn(plan: talks.Plan, beat: int) -> None:
    beat = min(max(beat, 1), len(plan.turns))
    url.replace_query(plan.query_at(beat, url.query()))
    st.session_state.update(due_page=plan.turns[beat - 1].page, has_turned=True)


def _leave() -> None:
    for name in talks.OF_A_TALK:
        url.query().pop(name, None)


def _controls() -> None:
    sidebar.sliders("k")
    sidebar.objective_box(params.settings(), label_visibility="collapsed", width=130)
