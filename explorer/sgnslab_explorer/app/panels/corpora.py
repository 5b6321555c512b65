"""The corpus menu: the samples, and the texts that this visitor has given or been linked to."""

import streamlit as st

import sgnslab as sl
from sgnslab.samples import sample_card
from sgnslab_explorer.app.panels.browser import source
from sgnslab_explorer.app.panels.controls import link_to
from sgnslab_explorer.app.state import params, uploads, url
from sgnslab_explorer.app.state.settings import SAVED, saved_values
from sgnslab_explorer.app.state.uploads import SAMPLE_TITLES


def access() -> str:
    return f"Anyone with this page's link can read this {'text' if params.has_text() else 'table'}."


def choose(name: str) -> None:
    """Make a sample, or the text that a token stands for, the corpus of every page."""
    url.notices().clear()
    params.CORPUS.set(url.resetting(*params.OF_ONE_CORPUS)(name))
    has_model = bool(saved_values(params.CORPUS.get()))
    for setting in SAVED:
        if has_model or url.query().get(setting) == url.USUAL:
            url.query().pop(setting, None)


def corpus_menu() -> None:
    name = params.corpus_name()
    own = _own_titles(name)
    titles = {sample: SAMPLE_TITLES[sample] for sample in sl.list_samples()} | own
    # A new upload gets a new widget, or a poll already on its way would bring the old choice back.
    st.selectbox(
        "**Corpus**",
        list(titles),
        format_func=titles.__getitem__,
        help=sample_card(name) if name in SAMPLE_TITLES else "Kept only in the server's memory.",
        **url.control(f"widget_corpus{len(own) or ''}", name, choose),
    )
    _remember(list(own))
    if name not in SAMPLE_TITLES:
        st.caption(f":material/link: {access()}")
    link_to("Data", "Your own data", ":material/edit_note:", data="")


def _own_titles(chosen: str) -> dict[str, str]:
    """This visitor's uploads, by token."""
    titles: dict[str, str] = st.session_state.setdefault("own_corpora", {})
    _add(titles, chosen)
    return titles


def _add(titles: dict[str, str], token: str) -> None:
    """Titles are numbered, since a menu's labels must differ."""
    upload = None if token in titles else uploads.find(token)
    if upload and isinstance(upload.value, uploads.OwnText):
        titles[token] = f"{len(titles) + 1} · {upload.title}"


def _remember(tokens: list[str]) -> None:
    """A reload begins a new session, so the browser's tab keeps the tokens. No link holds them."""
    st.components.v2.component("corpora", js=source("corpora.js"))(
        key="remembered",
        data={"tokens": tokens, "restored": "corpora_restored" in st.session_state},
        on_tokens_change=_restore,
    )


def _restore() -> None:
    state = st.session_state
    tokens = [*(state["remembered"].get("tokens") or ()), *state.get("own_corpora", ())]
    state["own_corpora"], state["corpora_restored"] = {}, True
    for token in tokens:
        _add(state["own_corpora"], str(token))
