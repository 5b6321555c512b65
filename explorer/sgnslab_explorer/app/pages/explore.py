"""The first screen: the paper's whole claim at a glance."""

import streamlit as st

import sgnslab as sl
from sgnslab.objectives import OBJECTIVES
from sgnslab.views import matrices, wording
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.panels import first_picture, live, waiting
from sgnslab_explorer.app.panels.board import Board
from sgnslab_explorer.app.panels.common import link_to
from sgnslab_explorer.app.panels.pinning import side_by_side
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.state import params, url
from sgnslab_explorer.app.state.settings import MapOptions, Settings


def show() -> None:
    settings = params.settings()
    with st.container(horizontal=True, vertical_alignment="center", key="opening"):
        st.header(wording.CLAIM, anchor=False)
        if not params.PRESENT.get():
            link_to("Learn", "New to this? Take the lesson", ":material/school:")
    rival = OBJECTIVES[settings.objective]
    is_sgns = settings.objective == "sgns"
    if not is_sgns:
        st.markdown(f"For comparison, this is **{rival.title}**. {rival.summary}")
    elif not params.PRESENT.get():
        st.markdown(wording.OPENING)
    for name, view, cells, words in side_by_side():
        board = _board(view, cells, words)
        board.show(f"explore_{name}", pinned=name == "Pinned")
        is_whole = "places" in board.view["map"] and not board.view["waiting"]
        if is_whole and not url.query():
            parts = wording.CLAIM, wording.OPENING, live.views_script()
            first_picture.remember(*parts, board.view, board.state)
    if not params.PRESENT.get() and waiting.is_pending(stages.counts(settings.counting)):
        link_to("Playground", "While you wait, try the playground", ":material/toys:")


def _board(settings: Settings, cells: sl.Cells, words: list[str]) -> Board:
    talking = params.PRESENT.get()
    if talking and not params.WORDS.get() and len(words) > 20:
        # Three topics and the commonest word: few enough to read from the back of a room.
        words = list(dict.fromkeys([*words[:12], cells.words[0]]))
    above = 105 if params.pinned() is None else 250
    if talking:
        above = 35 if settings.objective == "sgns" else 65
    board = Board(settings, cells, "explore", screen().below(above, least=440))
    board.with_heatmaps(words, matrices.numbered(board.objective))
    board.with_trace(params.CELL.get(), passages=3)
    return board.with_map(MapOptions(params.MAP.get()), params.FOCUS.get(), "4 · Word vectors")
