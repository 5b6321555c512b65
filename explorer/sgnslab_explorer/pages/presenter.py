"""Presenter mode: Explore, the lesson's steps and Map as slides, under one slim bar."""

from collections.abc import Mapping
from contextlib import suppress

import streamlit as st
from streamlit.navigation.page import Page

import sgnslab as sl
from sgnslab_explorer.compute import stages
from sgnslab_explorer.pages import learn
from sgnslab_explorer.panels import sidebar, waiting
from sgnslab_explorer.state import params, url

TITLES = ("Explore", "Learn", "Map")
Slide = tuple[str, int | None]  # a page's title, and the lesson's step
SLIDES: list[Slide] = [
    ("Explore", None),
    *(("Learn", step + 1) for step in range(len(learn.STEPS))),
    ("Map", None),
]


def start_button() -> None:
    st.button(
        "Present",
        icon=":material/co_present:",
        width="stretch",
        on_click=params.PRESENT.set,
        args=[True],
    )


def bar(title: str, pages: Mapping[str, Page]) -> None:
    """The bar above the page called `title`, after turning to another page if one is due."""
    due = st.session_state.pop("due_page", title if title in TITLES else TITLES[0])
    if due != title:
        st.switch_page(pages[due], query_params=url.query())
    place = _place(title)
    with st.container(horizontal=True, vertical_alignment="center", key="talk_bar"):
        for name in TITLES:
            st.page_link(pages[name], query_params=url.query())
        with st.container(horizontal=True, vertical_alignment="center", key="talk_controls"):
            _step_menu() if title == "Learn" else _controls()
        for label, key, by in ("Back", "talk_back", -1), ("Next", "talk_next", 1):
            st.button(
                label,
                key=key,
                type="primary" if by > 0 else "secondary",
                disabled=not 0 <= place + by < len(SLIDES),
                on_click=_turn,
                args=[title, by],
            )
        st.button("Exit", type="tertiary", on_click=params.PRESENT.set, args=[False])


def _place(title: str) -> int:
    return SLIDES.index((title, learn.STEP.get() if title == "Learn" else None))


def _turn(title: str, by: int) -> None:
    url.notices().clear()
    st.session_state["due_page"], step = SLIDES[min(max(_place(title) + by, 0), len(SLIDES) - 1)]
    if step is not None:
        learn.STEP.set(step)


def _step_menu() -> None:
    """Each step has its own control, so here the bar offers only a way to jump."""
    total = len(learn.STEPS)
    st.selectbox(
        "Step",
        range(1, total + 1),
        format_func=lambda step: f"{step} of {total} · {learn.STEPS[step - 1].SHORT}",
        label_visibility="collapsed",
        width=280,
        **learn.STEP.widget(),
    )


def _controls() -> None:
    settings, counts = params.settings(), None
    with suppress(sl.InputError):  # the page gives the cause
        counts = waiting.peek(stages.counts(settings.counting))
    sidebar.sliders(settings, counts, "k")
    sidebar.objective_box(settings, label_visibility="collapsed", width=150)
