"""The pinned view beside the present one."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import streamlit as st

from sgnslab.views.boards import Board
from sgnslab_explorer import links
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.messages import markdown_text
from sgnslab_explorer.app.panels import board, waiting
from sgnslab_explorer.app.panels.present_fit import describe, ready_cells
from sgnslab_explorer.app.state import params
from sgnslab_explorer.app.state.settings import Settings

CHOICES = ("cell", "word", "words", "analogy", *links.CAMERAS)  # which a pinned board follows too


def show(shown: Board, key: str, height: int, **options: Any) -> None:
    """A board at the present settings, after one at the pinned settings if there are any."""
    now, pinned = params.settings(), params.pinned()
    if (cells := ready_cells(now)) is None:
        return
    if pinned is None:
        board.show(shown, now, f"{key}_Now", height, **options)
        return
    left, right = st.columns(2, gap="medium")
    with left:
        if then := ready_cells(pinned):
            st.subheader(f"Pinned: {describe(pinned, then)}{_apart(pinned, now)}", anchor=False)
            board.show(shown, pinned, f"{key}_Pinned", height, follows=CHOICES, **options)
            opening = waiting.ready(stages.opening_words(pinned.map_anchor))
            if opening and all(word in cells.counts.index for word in opening):
                shown = replace(shown, words=tuple(opening))  # to compare cell by cell
    with right:
        st.subheader(f"Now: {describe(now, cells)}{_apart(now, pinned)}", anchor=False)
        board.show(shown, now, f"{key}_Now", height, **options)


def _apart(own: Settings, other: Settings) -> str:
    """What else tells these settings from the others, besides objective, k and dimension."""
    return "".join(f", {markdown_text(each)}" for each in _differences(own, other))


def _differences(own: Settings, other: Settings) -> Iterator[str]:
    if own.counting.corpus != other.counting.corpus:
        corpus = own.counting.corpus
        yield own.title if isinstance(corpus, str) else ", ".join(corpus.files[:2])
    ours, theirs = (vars(each.counting) | vars(each) for each in (own, other))
    for name, value in ours.items():
        if name not in ("corpus", "counting", "objective", "k", "dim") and value != theirs[name]:
            if name == "options":
                value = [f"{option} {setting}" for option, setting in value]
            text = " ".join(value) if isinstance(value, list | tuple) else value
            absent = "none" if name in ("subsample", "phrases") else "default"
            yield f"{name.replace('_', ' ')} {absent if text in (None, '') else text}"
