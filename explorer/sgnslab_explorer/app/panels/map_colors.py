"""The column that colours every map: one of the counts' metadata, or of the visitor's table."""

from dataclasses import dataclass

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab._warnings import warnings_to
from sgnslab.views import coloring, geography
from sgnslab.views.nouns import renamed
from sgnslab_explorer.app.messages import markdown_text, message_text
from sgnslab_explorer.app.state import params, uploads, url

MOST_MEGABYTES = 20


@dataclass(frozen=True, eq=False, repr=False)
class OwnColumns(uploads.UniquelyKeyed):
    table: pd.DataFrame  # by label
    notes: tuple[str, ...] = ()


def uploaded() -> OwnColumns | None:
    gone = "The server no longer has this link's colours. Upload them again on the Map page."
    upload = params.linked_upload(params.MAP_TABLE, OwnColumns, gone)
    if upload is None and gone in url.notices()[-1:]:
        params.MAP_COLOR.set("")
    return upload.value if upload else None


def table_for(counts: sl.Counts) -> pd.DataFrame:
    """The counts' own columns, and then the visitor's, which replace any of the same name."""
    if (own := uploaded()) is None:
        return counts.metadata
    theirs = coloring.for_words(own.table, counts.words)
    return counts.metadata.drop(columns=theirs.columns, errors="ignore").join(theirs)


def menu(counts: sl.Counts) -> None:
    table = table_for(counts)
    choices = [coloring.CLUSTERS, *table.columns]
    usual = [*geography.columns(table), coloring.CLUSTERS][0]
    chosen = params.MAP_COLOR.get() if params.MAP_COLOR.get() in choices else usual
    with st.popover("Colour", icon=":material/palette:"):
        tie = params.MAP_COLOR.widget(chosen, variant=repr(choices))
        st.selectbox("Colour the map by", choices, **tie)
        rows = markdown_text(renamed("words", counts.names))
        st.file_uploader(
            f"Add columns from a table that has a column of {rows}",
            help="Anyone with this page's link can see them.",
            max_upload_size=MOST_MEGABYTES,
            key="colors_file",
            on_change=_take,
            args=[counts.words],
        )
        if problem := st.session_state.get("colors_problem"):
            st.error(message_text(problem))
        elif own := uploaded():
            st.caption(message_text(" ".join(own.notes)))


def _take(labels: list[str]) -> None:
    """Keep the table if it can be read. If not, the earlier colours stay."""
    st.session_state.pop("colors_problem", None)
    if (file := st.session_state["colors_file"]) is None:
        return
    heard: list[str] = []
    try:
        with warnings_to(heard.append):
            table = sl.read_metadata(file, labels, max_unpacked=5 * MOST_MEGABYTES * 2**20)
        params.MAP_TABLE.set(uploads.keep(OwnColumns(table, tuple(heard)), file.name))
        params.MAP_COLOR.set([*table.columns, ""][0])
    except sl.InputError as error:
        st.session_state["colors_problem"] = str(error)
