"""Vectors trained elsewhere: their map, a word's neighbours, and their scores."""

from dataclasses import dataclass
from functools import partial
from typing import IO, Any

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab_explorer.compute import maps
from sgnslab_explorer.jobs import stage
from sgnslab_explorer.messages import markdown_text, message_text
from sgnslab_explorer.pages.data import reading
from sgnslab_explorer.panels import waiting, word_map
from sgnslab_explorer.panels.screen import screen
from sgnslab_explorer.state import params, uploads, url
from sgnslab_explorer.state.settings import N_WORDS

SIZES = [10_000, 50_000, 200_000]
TOKEN = url.Param("own_vectors", "", str)
WORD = url.Param("near", "", str)


@dataclass(frozen=True, eq=False, repr=False)
class OwnVectors(uploads.Private):
    model: sl.Model
    warnings: tuple[str, ...]


def show() -> None:
    gone = "The server no longer has this link's vectors. Upload them again."
    upload = params.linked_upload(TOKEN, OwnVectors, gone)
    with st.expander("Choose a file", expanded=not upload or "vectors_order" in st.session_state):
        _form()
        if token := reading.follow("vectors_order"):
            TOKEN.set(url.resetting(WORD)(token))
            st.rerun()
    if upload is not None:
        _results(upload.value, upload.title)


def _form() -> None:
    with st.form("vectors", border=False):
        st.file_uploader("word2vec text or binary, or GloVe text", key="vectors_file")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            words = "{:,} words".format
            st.selectbox("Read the first", SIZES, 1, words, key="vectors_size", width=170)
            st.text_input("Encoding", placeholder="utf-8", key="vectors_encoding", width=170)
            st.form_submit_button("Map these vectors", type="primary", on_click=_order)


def _order() -> None:
    state = st.session_state
    file, encoding = state["vectors_file"], state["vectors_encoding"].strip() or "utf-8-sig"
    files = [] if file is None else [(file.name, file.getvalue())]
    read = partial(_keep, max_words=state["vectors_size"], encoding=encoding)
    state["vectors_order"] = reading.Order(files, read)


def _keep(streams: list[IO[bytes]], **options: Any) -> str:
    with reading.own_warnings() as heard:
        model = sl.read_word2vec(streams[0], max_unpacked=uploads.MOST_UNPACKED, **options)
    return uploads.keep(OwnVectors(model, tuple(heard)), streams[0].name)


@stage("Laying out the map")
def _layout(own: OwnVectors, method: str, keep: tuple[str, ...]) -> pd.DataFrame:
    align_to = _layout(own, method, ()).result() if keep else None
    return maps.project(own.model, method, n_words=N_WORDS, keep=keep, align_to=align_to)


@stage("Grouping words")
def _groups(own: OwnVectors) -> pd.Series:
    return maps.groups(own.model, own.model.words[:N_WORDS])


@stage("Scoring the vectors")
def _scores(own: OwnVectors) -> pd.DataFrame:
    return sl.evaluate(own.model)


def _results(own: OwnVectors, title: str) -> None:
    bare: dict[str, Any] = {"label_visibility": "collapsed"}
    size = "{:,} words × {:,}".format(*own.model.word_vectors.shape)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(f"{markdown_text(title)}: {size}", anchor=False)
        find, tie = "Find a word", WORD.widget(read=str.strip)
        st.text_input(find, placeholder=find, icon=":material/search:", width=220, **bare, **tie)
        word_map.method_switch()
    reading.show_notes(own.warnings)
    share = 0.78 if WORD.get() else 1
    places = st.columns([share, 1 - share]) if WORD.get() else [st.container(), st.container()]
    with places[1]:
        focus, related = _neighbors(own.model)
    with places[0]:
        _map(own, focus, related, screen().share(share))
    st.subheader("Scores", anchor=False)
    if (scores := waiting.ready(_scores(own), patient=False)) is not None:
        number = st.column_config.NumberColumn
        formats = {name: number(format="%.3f") for name in ("score", "low", "high")}
        formats["coverage"] = number(format="percent")
        st.dataframe(scores, column_config=formats, placeholder="")
        st.caption(
            "Low and high bound a 95% interval. Coverage is the share of a test that these words "
            "allow. Anyone with this page's link can see these vectors."
        )


def _neighbors(model: sl.Model) -> tuple[list[str], list[str]]:
    """Draw the chosen word's neighbours. Returns the word as the file spells it, and them."""
    if not WORD.get():
        return [], []
    try:
        word = model.words[model.index.row(WORD.get())]
        nearest = model.neighbors(word)
    except sl.InputError as error:
        st.warning(message_text(error))
        return [], []
    word_map.nearest_table(f"Nearest to “{markdown_text(word)}”", nearest, "vectors")
    return [word], list(nearest.index)


def _map(own: OwnVectors, focus: list[str], related: list[str], width: int) -> None:
    keep = maps.beyond(own.model, focus + related)
    word_map.draw(
        lambda method: _layout(own, method, keep),
        _groups(own),
        "vectors_map",
        method=params.MAP.get(),
        on_pick=WORD.set,
        remark=" They are from the top of the file.",
        focus=focus,
        related=related,
        width=width,
        height=screen().below(270),
    )
