"""The pinned view beside the present one."""

from collections.abc import Iterator

import streamlit as st

import sgnslab as sl
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.board import shown_words
from sgnslab_explorer.app.panels.common import describe, ready_cells, views
from sgnslab_explorer.app.state import params
from sgnslab_explorer.app.state.settings import Settings


def side_by_side() -> Iterator[tuple[str, Settings, sl.Cells, list[str]]]:
    """Each view's name, settings, cells and words. While one is yielded, its column is open."""
    shown = views()
    if (now := ready_cells(shown["Now"])) is None:
        return
    for param in params.CELL, params.FOCUS, params.ANALOGY:
        param.set(params.known_words(param, now.counts))
    if (words := shown_words(shown["Now"], now.counts)) is None:
        return
    if len(shown) == 1:
        yield "Now", shown["Now"], now, words
        return

    left, right = st.columns(2, gap="medium")
    with left:
        pinned = shown["Pinned"]
        then = ready_cells(pinned)
        if then and (opening := waiting.ready(stages.opening_words(pinned.counting))):
            own = [word for word in params.WORDS.get() if word in then.counts.index] or opening
            if own is opening and all(word in now.counts.index for word in own):
                words = own  # so that the two can be compared cell by cell
            st.subheader(f"Pinned: {describe(pinned, then)}", anchor=False)
            yield "Pinned", pinned, then, own
    with right:
        st.subheader(f"Now: {describe(shown['Now'], now)}", anchor=False)
        yield "Now", shown["Now"], now, words
