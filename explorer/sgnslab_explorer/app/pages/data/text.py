"""Upload or paste a text, make it every page's corpus, and see how it was read."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from pathlib import Path
from typing import IO, Any

import streamlit as st

import sgnslab as sl
from sgnslab._messages import naming
from sgnslab.formats.corpora.plain_text import DOCUMENTS
from sgnslab.formats.corpora.reader import NoWords
from sgnslab.formats.files import COLLECTED_SUFFIXES, LITTER, TABLE_SUFFIXES, collected
from sgnslab.formats.pairs.kinds import possible_kinds
from sgnslab.text.tokenizer import NUMBERS, typed_stop_words
from sgnslab_explorer.app.pages.data import preview, reading
from sgnslab_explorer.app.panels.corpora import choose
from sgnslab_explorer.app.state import uploads

PASTED = "pasted.txt"
LISTING = "A table with a column of the files’ names becomes their metadata."
SWITCHES = {
    "elision": ("Split l’eau", "French and Italian elision: l’eau becomes l and eau."),
    "web": ("Drop links", "And read &amp;amp; and the like as the characters they stand for."),
    "pretokenized": ("Already tokenised", "Split at white space alone, and change no spelling."),
}
DEFAULTS = {"encoding": "utf-8-sig", "document": "file", "lowercase": True, "numbers": "keep"}
DEFAULTS |= {"text_column": None, "sheet": None, "stop_words": None, "characters": False}
DEFAULTS |= dict.fromkeys(SWITCHES, False)


def show() -> None:
    with st.form("text", border=False):
        _sources()
        _options()
    if token := reading.result_of("text_order"):
        choose(token)
        st.rerun()  # the sidebar was drawn for the earlier corpus
    preview.show()


def _kept(name: str) -> dict[str, Any]:
    """Arguments for a widget whose value outlasts a visit to another page."""
    return {"key": f"text_{name}", "persist_state": "session"}


def _sources() -> None:
    left, middle, right = st.columns(3)
    with left:
        st.file_uploader(
            "**Upload files**: text, Word, PDF, tables or a zip",
            accept_multiple_files=True,
            help=f"Files may end in {', '.join(sorted(COLLECTED_SUFFIXES))} or .zip. {LISTING}",
            key="text_files",
        )
        st.form_submit_button("Use these files", type="primary", on_click=_order_files)
    with middle:
        st.file_uploader(
            "**Upload a folder**",
            accept_multiple_files="directory",
            help=LISTING,
            key="text_folder",
        )
        st.form_submit_button("Use this folder", type="primary", on_click=_order_folder)
    with right:
        st.text_area("**Paste text**", height=96, **_kept("pasted"))
        st.form_submit_button("Use this text", type="primary", on_click=_order_pasted)


def _options() -> None:
    with st.container(horizontal=True):
        st.selectbox(
            "A document is a",
            DOCUMENTS,
            index=None,
            placeholder="file, or pasted line",
            help="No window reaches across documents. In a table each row is one.",
            **_kept("document"),
        )
        st.text_input("Text column", placeholder="found if plain", **_kept("text_column"))
        st.text_input("Sheet", placeholder="the only one", **_kept("sheet"))
        hint = "Such as cp1252 or utf-16."
        st.text_input("Encoding", placeholder="utf-8", help=hint, **_kept("encoding"))
        st.selectbox("Numbers", NUMBERS, help="merge makes them all one token.", **_kept("numbers"))
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.checkbox("Keep capitals", **_kept("cased"))
        hint = "For Chinese, Japanese, Thai and other scripts without spaces."
        st.checkbox("Character tokens", help=hint, **_kept("characters"))
        for name, (label, hint) in SWITCHES.items():
            st.checkbox(label, help=hint, **_kept(name))
        st.text_input(
            "Stop words",
            placeholder="Stop words, such as “german” or “english, applause”",
            label_visibility="collapsed",
            **_kept("stop_words"),
        )


def _order_files() -> None:
    _order_uploaded("text_files", _keep_files)


def _order_folder() -> None:
    _order_uploaded("text_folder", _keep_folder)


def _order_uploaded(key: str, keep: Callable[..., str]) -> None:
    state = st.session_state
    named = {n: state[f"text_{n}"].strip() for n in ("text_column", "sheet", "encoding")}
    files = [(file.name, file.getvalue()) for file in state[key]]
    _order(files, "file", {name: value for name, value in named.items() if value}, keep)


def _order_pasted() -> None:
    _order([(PASTED, st.session_state["text_pasted"].encode(errors="replace"))], "line", {}, _keep)


def _order(
    files: list[tuple[str, bytes]], document: str, options: dict[str, Any], keep: Callable[..., str]
) -> None:
    state = st.session_state
    options = options | {
        "document": state["text_document"] or document,
        "lowercase": not state["text_cased"],
        "stop_words": typed_stop_words(state["text_stop_words"]) or None,
        "numbers": state["text_numbers"],
        **{name: state[f"text_{name}"] for name in ("characters", *SWITCHES)},
    }
    changed = {name: value for name, value in options.items() if value != DEFAULTS[name]}
    state["text_order"] = reading.Order(files, partial(keep, options=changed))


def _keep_files(streams: list[IO[bytes]], options: dict[str, Any]) -> str:
    """A lone table of labels would make a corpus of nonsense, unless its text column is named."""
    if len(streams) > 1 or "text_column" in options:
        return _keep(streams, options)
    [file] = streams
    given = {name: options[name] for name in ("encoding", "sheet") if name in options}
    kinds = possible_kinds(copy(file), max_unpacked=uploads.MOST_UNPACKED, **given)
    if kinds == ["text"]:
        return _keep(streams, options)
    advice = "give it under “Pairs, baskets or a graph”"
    if "text" not in kinds and Path(file.name).suffix.lower() in TABLE_SUFFIXES:
        raise sl.InputError(
            f"{file.name!r} does not look like text. To count it as a table, {advice}. "
            + naming("To read it as text, set `text_column`.")
        )
    note = f"{file.name!r} was read as text. If it is a table of pairs or baskets, {advice}."
    return _keep(streams, options, notes=[note])


def _keep_folder(streams: list[IO[bytes]], options: dict[str, Any]) -> str:
    """A browser sends every file, so choose among them as among those of a folder on disk."""
    by_name = {stream.name: stream for stream in streams}
    folders = sorted({name.partition("/")[0] for name in by_name})
    with reading.own_warnings() as heard:
        chosen = [by_name[name] for name in collected(by_name, ", ".join(folders))]
    return _keep(chosen, options, folders, heard)


def _keep(
    streams: list[IO[bytes]],
    options: dict[str, Any],
    folders: Sequence[str] = (),
    notes: Sequence[str] = (),
) -> str:
    with reading.own_warnings() as heard:
        try:
            corpus = sl.read_corpus(
                streams, keep_text=True, max_unpacked=uploads.MOST_UNPACKED, **options
            )
        except NoWords as error:  # a note may say why, as it does of scans
            raise sl.InputError(str(error) + " " + heard[0] if heard else str(error)) from None
    if len(corpus.spellings) < 2:
        advice = heard[0] if heard else "Give some sentences."
        raise sl.InputError("This has fewer than two different words. " + advice)
    given = [stream.name for stream in streams]
    names = tuple(folders or [name for name in given if not name.startswith(LITTER)] or given)
    title = names[0] if len(names) == 1 else f"{names[0]} and {len(names) - 1:,} more"
    if names == (PASTED,):
        title = " ".join(corpus.spellings[i] for i in corpus.ids[:8])[:24] + "…"
    return uploads.keep(uploads.OwnText(corpus, names, options, (*notes, *heard)), title)
