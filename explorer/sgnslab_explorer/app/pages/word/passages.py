"""Every use of the word, as it was written."""

import streamlit as st

import sgnslab as sl
from sgnslab._phrasing import counted
from sgnslab_explorer.app.compute import word_stages
from sgnslab_explorer.app.pages.word import parts
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.tables import csv_button
from sgnslab_explorer.app.state import url
from sgnslab_explorer.app.state.settings import Settings

NEAR = url.Param("beside", "", str)
SHOWN = url.number("passages", int, 1, 5000, 15)


def show(settings: Settings, cells: sl.Cells, word: str) -> None:
    with st.container(horizontal=True):
        st.text_input("Only near the word", **NEAR.widget(read=str.strip))
        only = parts.only_box(cells.counts.corpus.metadata)
        st.number_input("How many to show", 1, 5000, step=15, **SHOWN.widget())
    found = waiting.ready(word_stages.passages(settings.counting, word, NEAR.get() or None, only))
    if found is None:
        return
    n, documents = len(found), counted(found.index.nunique(), "document")
    some = f" These {SHOWN.get():,} are evenly spread among them." if n > SHOWN.get() else ""
    parts.sentence(f"“{word}” has {counted(n, 'such use')}, in {documents}.{some}")
    csv_button(found, "passages", label=f"All {n:,} as CSV")
    parts.quotes(parts.spread(found, SHOWN.get()), cells.counts.corpus.metadata)
