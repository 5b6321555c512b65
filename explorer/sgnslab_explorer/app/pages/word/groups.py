"""Whether groups of documents use one word differently, and which words they differ in most."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab.documents.groups import parsed_bins, usual_bins
from sgnslab.text.metadata import is_ordered
from sgnslab.views import boards
from sgnslab.views.settings import MapOptions
from sgnslab.words.wording import LEVEL
from sgnslab_explorer.app.compute import word_stages
from sgnslab_explorer.app.compute.word_stages import Comparison
from sgnslab_explorer.app.messages import markdown_text, message_text
from sgnslab_explorer.app.pages.word import meaning, parts
from sgnslab_explorer.app.panels import board, waiting
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.panels.tables import csv_button
from sgnslab_explorer.app.state import params, url
from sgnslab_explorer.app.state.settings import Settings

CUTS = url.Param("cuts", "", str)


def one_word(settings: Settings, cells: sl.Cells, word: str) -> None:
    metadata = cells.counts.corpus.metadata
    comparison = _comparison(metadata)
    if not comparison or not (
        answer := waiting.ready(word_stages.by_group(settings, word, comparison))
    ):
        return
    parts.sentence(answer.sentence)
    meaning.phrase_hint(settings, word)
    left, right = st.columns(2, gap="medium")
    with left:
        is_long = len(answer.table) > 5
        with st.container(height=420 if is_long else "content", border=False):
            for group, uses, neighbors, contexts in answer.table.itertuples():
                st.markdown(
                    f"**{markdown_text(str(group))}** :gray[{uses:,} uses]  \n"
                    f"Nearest: {markdown_text(neighbors)}  \n"
                    f":gray[More often beside:] {markdown_text(contexts)}"
                )
        csv_button(answer.table, "groups", label="CSV")
    with right:
        assert answer.vectors is not None
        added = {f"{answer.word}: {group}": tuple(v) for group, v in answer.vectors.iterrows()}
        path = list(pairwise(added)) if is_ordered(metadata[comparison.by]) else []
        marked: dict[str, Any] = {"added": tuple(added.items()), "arrows": tuple(path)}
        small = replace(boards.SMALL_MAP, map=MapOptions(params.MAP.get()), **marked)
        board.show(small, settings, "groups_map", screen().below(290, least=320), follows=())


def every_word(settings: Settings, cells: sl.Cells, word: str) -> None:
    comparison = _comparison(cells.counts.corpus.metadata)
    if not comparison or not (answer := waiting.ready(word_stages.shifts(settings, comparison))):
        return
    parts.sentence(answer.sentence)
    number, words = st.column_config.NumberColumn, answer.table.index
    columns = {name: number(format="%.2f") for name in ("size", "low", "high")}
    columns |= {f"{name}_value": number(f"{name}-value", format="%.2g") for name in "pq"}

    def chosen() -> None:
        for row, _ in st.session_state["shifts_table"]["selection"]["cells"]:
            params.FOCUS.set((words[row],))
            url.query()["ask"] = "groups"

    st.dataframe(
        answer.table.reset_index(),
        hide_index=True,
        column_config=columns,
        height=screen().below(330, least=250),
        key="shifts_table",
        on_select=chosen,
        selection_mode="single-cell",
    )
    st.caption(
        "The size is in log odds, with a 95% interval from low to high. Only a q-value under "
        f"{LEVEL} is a finding, and a plain one's p-value is not refined below 0.001. Click a word "
        "to see how it differs."
    )
    csv_button(answer.table, "shifts", label="CSV")


def _comparison(metadata: pd.DataFrame) -> Comparison | None:
    columns, by = parts.comparisons(metadata, parts.BY.get())
    if by is None:
        st.info(
            "This text has no metadata to compare by. On the Data page, give a table with a "
            "column of text, and others such as the year or the speaker."
        )
        return None
    is_cut = is_ordered(metadata[by])
    with st.container(horizontal=True):
        st.selectbox(
            "Compare by", columns, **parts.BY.widget(by, url.resetting(CUTS), variant=f"{columns}")
        )
        cuts = CUTS.get() or ("3" if is_cut and usual_bins(metadata[by]) else "0")
        if is_cut:
            hint = (
                "A number of equal ranges, such as `3`; `0` for every value; or cuts, such as "
                "`at 1861, 1933` or `at 2020-03-01`."
            )
            st.text_input("Ranges", help=hint, **CUTS.widget(cuts))
        cluster = parts.unit_box(metadata, by)
        only = parts.only_box(metadata)
    try:
        bins = parsed_bins(cuts) if is_cut else None
    except sl.InputError as error:
        st.warning(message_text(error))
        return None
    return Comparison(by, cluster, bins, only)
