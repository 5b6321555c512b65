"""A word's neighbours, how sure each is, and why one of them is near."""

from dataclasses import replace

import streamlit as st

import sgnslab as sl
from sgnslab.views import boards
from sgnslab.views.settings import MapOptions
from sgnslab_explorer.app.compute import word_stages
from sgnslab_explorer.app.messages import markdown_text
from sgnslab_explorer.app.pages.word import parts
from sgnslab_explorer.app.panels import board, waiting
from sgnslab_explorer.app.panels.controls import phrases_in
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.panels.tables import table
from sgnslab_explorer.app.state import params, url
from sgnslab_explorer.app.state.settings import Settings

OTHER, CONTEXT = url.words("other", [1]), url.Param("context", "", str)
TELLING_SHARE = 0.15  # of a word's uses, from which a phrase may change the answer


def neighbors(settings: Settings, cells: sl.Cells, word: str) -> None:
    top = st.container()
    left, right = st.columns([0.4, 0.6], gap="medium")
    listing = left.container()
    with left:
        cluster = parts.unit_box(cells.counts.corpus.metadata)
    with top:
        if (answer := waiting.ready(word_stages.meaning(settings, word, cluster))) is None:
            return
        parts.sentence(answer.sentence)
        phrase_hint(settings, word)
    with listing:
        columns = {
            "cosine": st.column_config.NumberColumn(format="%.2f"),
            "share": parts.bar("how sure", format="percent"),
        }
        shown = answer.table.round({"share": 2}).dropna(axis="columns").reset_index()
        table(shown, "neighbours", hide_index=True, column_config=columns)
        if "share" in shown:
            said = "How sure: how often it stays among these ten when the units are resampled."
            st.caption(markdown_text(f"{said} {answer.table.attrs['summary']}"))
    with right:
        small = replace(boards.SMALL_MAP, map=MapOptions(params.MAP.get()))
        board.show(small, settings, "word_map", screen().below(200), follows=(), word=answer.word)


def phrase_hint(settings: Settings, word: str) -> None:
    phrase, share = waiting.peek(word_stages.commonest_phrase(settings.counting, word)) or ("", 0)
    if share >= TELLING_SHARE:
        st.button(
            markdown_text(f"{share:.0%} of its uses are in “{phrase}”. Count that as another word"),
            icon=":material/link:",
            type="tertiary",
            on_click=params.PHRASES.set,
            args=[(*params.PHRASES.get(), *phrases_in(phrase))],
        )


def why(settings: Settings, cells: sl.Cells, word: str) -> None:
    if (nearest := waiting.ready(word_stages.meaning(settings, word, None))) is None:
        return
    other = (OTHER.get() or nearest.table.index)[0]
    st.selectbox(
        "Why is it near",
        list(dict.fromkeys([*nearest.table.index, other])),
        accept_new_options=True,
        help="Choose a neighbour, or type any word.",
        width=250,
        **OTHER.widget(other, lambda text: phrases_in(text or "")[:1], variant=word + other),
    )
    if (answer := waiting.ready(word_stages.sharing(settings, word, other))) is None:
        return
    parts.sentence(answer.sentence)
    if not (contexts := list(answer.table.index)):
        return
    left, right = st.columns([0.4, 0.6], gap="medium")
    with left:
        number = st.column_config.NumberColumn
        columns = {
            f"ratio_{side}": number(each, format="%.1f ×")
            for side, each in (("a", word), ("b", other))
        }
        order = ["context", *columns]
        table(
            answer.table.reset_index(),
            "shared",
            hide_index=True,
            column_config=columns,
            column_order=order,
        )
        st.caption("How many times more often than by chance each word has the context.")
    with right:
        context = CONTEXT.get() if CONTEXT.get() in contexts else contexts[0]
        st.selectbox(
            "Passages near", contexts, width=250, **CONTEXT.widget(context, variant=f"{contexts}")
        )
        for each in word, other:
            found = waiting.ready(word_stages.passages(settings.counting, each, context, ()))
            if found is not None:
                parts.quotes(parts.spread(found, 3), cells.counts.corpus.metadata)
