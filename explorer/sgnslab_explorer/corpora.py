"""The corpus menu: the samples, and the texts that this visitor has pasted or been linked to."""

import streamlit as st

import sgnslab as sl
from sgnslab.text.samples import sample_card
from sgnslab_explorer import params, uploads, url
from sgnslab_explorer.escaping import markdown_text

SAMPLE_TITLES = {"sotu": "State of the Union", "tiny": "Six sentences", "planted": "Planted topics"}
MOST_CHARACTERS = 1_000_000
ACCESS = "Anyone with this page's link can read this text."


def corpus_menu() -> None:
    name = params.corpus_name()
    own = _own_titles(name)
    titles = {sample: SAMPLE_TITLES[sample] for sample in sl.list_samples()} | own
    st.selectbox(
        "**Corpus**",
        list(titles),
        format_func=titles.__getitem__,
        help=sample_card(name) if name in SAMPLE_TITLES else "Kept only in the server's memory.",
        **params.CORPUS.widget(name, url.resetting(*params.OF_ONE_CORPUS)),
    )
    if name not in SAMPLE_TITLES:
        st.caption(f":material/link: {ACCESS}")
    box = st.popover(
        "Your own text", icon=":material/edit_note:", type="tertiary", key="own", on_change="rerun"
    )
    if box.open:
        with box:
            _paste_form()


def _own_titles(chosen: str) -> dict[str, str]:
    """This visitor's uploads, by token. They are numbered, since a menu's labels must differ."""
    titles: dict[str, str] = st.session_state.setdefault("own_corpora", {})
    if chosen not in titles and (upload := uploads.find(chosen)):
        titles[chosen] = f"{len(titles) + 1} · {upload.title}"
    return titles


def _paste_form() -> None:
    with st.form("paste", border=False, width=420):
        st.text_area(
            "Paste text, one document a line", height=200, key="pasted", persist_state="session"
        )
        st.caption(f"The server keeps it in memory for a while. {ACCESS}")
        if problem := st.session_state.pop("paste_problem", None):
            st.error(markdown_text(problem))
        st.form_submit_button("Use this text", type="primary", on_click=_use_pasted)


def _use_pasted() -> None:
    try:
        token = _keep_text(st.session_state["pasted"])
    except sl.InputError as error:
        st.session_state["paste_problem"] = str(error)
        return
    url.notices().clear()
    params.CORPUS.set(url.resetting(*params.OF_ONE_CORPUS)(token))
    st.session_state["own"] = False


def _keep_text(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise sl.InputError(
            f"This has {len(text):,} characters. Paste at most {MOST_CHARACTERS:,}."
        )
    lines = tuple(line for line in text.splitlines() if line.strip())
    if len(sl.Corpus.from_texts(lines).spellings) < 2:
        raise sl.InputError("This has fewer than two different words. Paste some sentences.")
    return uploads.keep(lines, " ".join(lines[0].split())[:24] + "…")
