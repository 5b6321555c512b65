"""A saved model with its text, or vectors alone: their map, neighbours and scores."""

from dataclasses import replace
from functools import partial
from typing import IO, Any

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab.reopening import read_again, sample_of
from sgnslab.views import boards
from sgnslab.views.nouns import renamed
from sgnslab.views.settings import MapOptions
from sgnslab_explorer.app.compute import saved
from sgnslab_explorer.app.jobs import stage
from sgnslab_explorer.app.messages import markdown_text
from sgnslab_explorer.app.pages.data import reading
from sgnslab_explorer.app.panels import board, live, waiting
from sgnslab_explorer.app.panels.controls import method_switch
from sgnslab_explorer.app.panels.corpora import choose
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.state import params, uploads, url
from sgnslab_explorer.app.state.settings import VectorSettings
from sgnslab_explorer.app.state.uploads import OwnVectors

SIZES = [10_000, 50_000, 200_000]
TOKEN = url.Param("own_vectors", "", str)
WORD = url.Param("near", "", str)


def show() -> None:
    gone = "The server no longer has this link's vectors. Upload them again."
    upload = params.linked_upload(TOKEN, OwnVectors, gone)
    with st.expander("Choose a file", expanded=not upload or "vectors_order" in st.session_state):
        _form()
        if token := reading.result_of("vectors_order"):
            if (kept := uploads.find(token)) and isinstance(kept.value, uploads.OwnText):
                choose(token)
                url.query().pop("data", None)  # the Text part says what every page now uses
            else:
                TOKEN.set(url.resetting(WORD, params.MAP_CAMERA)(token))
            st.rerun()
    if upload is not None:
        _results(upload.value, upload.title)


def _form() -> None:
    with st.form("vectors", border=False):
        left, right = st.columns(2)
        left.file_uploader(
            "**A saved model.npz**, or word2vec or GloVe vectors", key="vectors_file"
        )
        right.file_uploader(
            "**The model's text or table**, to open it on every page",
            accept_multiple_files=True,
            help="It is read as it was for the fit. A sample need not be given.",
            key="vectors_text",
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            words = "{:,} words".format
            st.selectbox("Read the first", SIZES, 1, words, key="vectors_size", width=170)
            st.text_input("Encoding", placeholder="utf-8", key="vectors_encoding", width=170)
            st.form_submit_button("Open this file", type="primary", on_click=_order)


def _order() -> None:
    state = st.session_state
    file, encoding = state["vectors_file"], state["vectors_encoding"].strip() or "utf-8-sig"
    files = [] if file is None else [(f.name, f.getvalue()) for f in [file, *state["vectors_text"]]]
    read = partial(_keep, max_words=state["vectors_size"], encoding=encoding)
    state["vectors_order"] = reading.Order(files, read)


def _keep(streams: list[IO[bytes]], **options: Any) -> str:
    file, *text = streams
    with reading.own_warnings() as heard:
        if file.name.lower().endswith(".npz"):
            model = sl.load_model(file)
        else:
            model = sl.read_word2vec(file, max_unpacked=uploads.MOST_UNPACKED, **options)
        corpus = None
        if text or sample_of(model):
            limit = uploads.MOST_UNPACKED
            corpus = read_again(model, text or None, keep_text=True, max_unpacked=limit)
        return saved.keep(model, corpus, file.name, tuple(each.name for each in text), heard)


@stage("Scoring the vectors")
def _scores(own: OwnVectors) -> pd.DataFrame:
    return sl.evaluate(own.model)


def _results(own: OwnVectors, title: str) -> None:
    bare: dict[str, Any] = {"label_visibility": "collapsed"}
    size = renamed("{:,} words × {:,}".format(*own.model.word_vectors.shape), own.model.names)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(markdown_text(f"{title}: {size}"), anchor=False)
        find, tie = (
            renamed("Find a word", own.model.names),
            WORD.widget(read=lambda text: url.resetting(params.MAP_CAMERA)(text.strip())),
        )
        st.text_input(
            markdown_text(find),
            placeholder=find,
            icon=":material/search:",
            width=220,
            **bare,
            **tie,
        )
        method_switch()
    reading.show_notes(own.warnings)
    shown = replace(boards.MAP, offers=("word", "map_camera"), map=MapOptions(params.MAP.get()))
    settings = VectorSettings(own, title, dim=own.model.word_vectors.shape[1])
    setters = live.SETTERS | {"word": live.setter(WORD)}
    chosen: dict[str, Any] = {"word": WORD.get(), "setters": setters}
    board.show(
        shown, settings, "vectors_map", screen().below(230), follows=["map_camera"], **chosen
    )
    if not own.model.is_table:  # the tests are of English words
        _score_table(own)


def _score_table(own: OwnVectors) -> None:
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
