"""The first screen: the paper's whole claim at a glance."""

from dataclasses import replace

import streamlit as st

from sgnslab.objectives import OBJECTIVES
from sgnslab.views import boards, wording
from sgnslab.views.settings import MapOptions
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.messages import markdown_text
from sgnslab_explorer.app.panels import pinning, waiting
from sgnslab_explorer.app.panels.controls import link_to
from sgnslab_explorer.app.panels.present_fit import present_names
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.state import params


def show() -> None:
    settings, talking = params.settings(), params.PRESENT.get()
    with st.container(horizontal=True, vertical_alignment="center", key="opening"):
        st.header(wording.CLAIM, anchor=False)
        if not talking:
            link_to("Learn", "New to this? Take the lesson", ":material/school:")
    rival = OBJECTIVES[settings.objective]
    if settings.objective != "sgns":
        st.markdown(f"For comparison, this is **{rival.title}**. {rival.summary}")
    elif not talking:
        st.markdown(markdown_text(wording.opening(present_names())))
    above = 105 if params.pinned() is None else 250
    if talking:
        above = 35 if settings.objective == "sgns" else 65
    board = replace(boards.EXPLORE, map=MapOptions(params.MAP.get()), for_a_room=talking)
    pinning.show(board, "explore", screen().below(above, least=440))
    if not talking and waiting.is_pending(stages.counts(settings.counting)):
        link_to("Playground", "While you wait, try the playground", ":material/toys:")
