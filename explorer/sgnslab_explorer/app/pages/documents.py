"""Document vectors: their map, and one word followed from group to group."""

from dataclasses import replace

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab._phrasing import counted
from sgnslab.documents.context_lists import follow_word, names_of
from sgnslab.documents.fitting import left_out_note
from sgnslab.documents.groups import DEFAULT_BINS, usual_bins
from sgnslab.figures.documents import document_map
from sgnslab.text.metadata import is_date, is_ordered
from sgnslab_explorer.app.compute import document_stages, stages
from sgnslab_explorer.app.compute.document_stages import Grouping
from sgnslab_explorer.app.messages import markdown_text
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.charts import chart
from sgnslab_explorer.app.panels.controls import link_to
from sgnslab_explorer.app.panels.present_fit import ready_cells
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.panels.tables import csv_button, table
from sgnslab_explorer.app.state import params, url
from sgnslab_explorer.app.state.settings import Settings

EACH = "each document"
BY, COLOR = url.Param("by", "", str), url.Param("color", "", str)
BINS = url.number("bins", int, 0, 100, None)
METHOD = url.choice("documents_map", ["pca", "umap"], "pca")
CHOSEN = url.number("document", int, 0, 10**6, 0)
OTHER = url.number("versus", int, 0, 10**6, 10**6)
WORD = url.words("follow", [1])


def show() -> None:
    settings = params.settings()
    st.header("A third factor: a vector for each document", anchor=False)
    st.markdown(
        r"In $\theta_{wdc} = \sum_f W_{wf}\,D_{df}\,C_{cf}$, a document's vector stretches each "
        "word's, and so changes the contexts that the word expects. This fit is always SGNS."
    )
    cells = ready_cells(settings)
    if (
        cells is None
        or (opening := waiting.ready(stages.opening_words(settings.map_anchor))) is None
    ):
        return
    usual = "war" if "war" in cells.words else opening[0]
    word = (params.known_words(WORD, cells.counts) or (usual,))[0]
    grouping, color = _controls(cells, word)
    if (fitted := waiting.ready(document_stages.documents(settings, grouping))) is None:
        return
    names = names_of(fitted)
    chosen = min(CHOSEN.get(), len(names) - 1)
    left, right = st.columns([0.55, 0.45], gap="medium")
    with left:
        layout = waiting.ready(document_stages.layout(settings, grouping, METHOD.get()))
        if layout is not None:
            size = {"width": screen().share(0.55), "height": min(screen().below(230), 620)}
            colors = fitted.metadata[color] if color else None
            figure = document_map(layout.set_axis(names), colors, chosen=chosen, **size)
            chart(
                figure,
                "documents",
                "Map of the document vectors",
                replace(settings, objective="sgns", options=()),
                on_click=lambda point: CHOSEN.set(point.get("customdata", 0)),
            )
            st.caption("Documents that use the same words in the same ways lie close. Click one.")
        if left_out := fitted.settings["left_out"]:
            st.caption(left_out_note(left_out, grouping.by))
    with right:
        st.subheader(f"What goes with “{markdown_text(word)}”", anchor=False)
        _contexts(fitted, word)
        question = "Did its use really change? Test it on the Word page"
        link_to("Word", question, ":material/help:", word=word, ask="groups")
    _one_document(settings, grouping, fitted, names, chosen)


def _contexts(fitted: sl.DocumentModel, word: str) -> None:
    if (followed := follow_word(fitted, word, n=4)).empty:
        st.info("No document has another word beside it. Follow another word.")
        return
    table(followed, "contexts", height="content")
    st.caption(
        "Contexts that occur beside it, where it is used most in each stretch of the corpus. The "
        "model puts them in order, and the brackets say how often each occurs."
    )


def _controls(cells: sl.Cells, word: str) -> tuple[Grouping, str | None]:
    metadata = cells.counts.corpus.metadata
    columns = list(metadata.columns)
    by = BY.get() if BY.get() in columns else None
    color = COLOR.get() if COLOR.get() in columns else next(iter(columns), None)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        tied = BY.widget(by or "", url.resetting(BINS))
        st.selectbox("One vector for", ["", *columns], format_func=lambda c: c or EACH, **tied)
        bins = _bins_menu(metadata[by]) if by and is_ordered(metadata[by]) else None
        st.selectbox("Colour by", columns, disabled=not columns, **COLOR.widget(color))
        st.selectbox("Follow a word", cells.words, **WORD.widget(word, lambda w: (w,)))
        st.segmented_control(
            "Map", ["pca", "umap"], format_func=str.upper, required=True, **METHOD.widget()
        )
    return Grouping(by, bins), color


def _bins_menu(column: pd.Series) -> int:
    """How many ranges the column's values are merged into, where 0 keeps each value apart."""
    asked, values = BINS.get(), column.nunique()
    bins = usual_bins(column) if asked is None else asked
    offered = sorted({0, bins, *(n for n in (2, 3, 5, DEFAULT_BINS, 20) if n < values)})
    st.selectbox(
        "Its dates" if is_date(column) else "Its numbers",
        offered,
        format_func=lambda n: f"in {counted(n, 'range')}" if n else f"all {values:,} apart",
        **BINS.widget(bins, variant=f"{offered}{values}"),
    )
    return bins


def _one_document(
    settings: Settings, grouping: Grouping, fitted: sl.DocumentModel, names: list[str], chosen: int
) -> None:
    other, rows = min(OTHER.get(), len(names) - 1), range(len(names))
    name_of = dict(zip(fitted.documents, names, strict=True))

    def listed(found: pd.Series, key: str) -> None:
        table(found.round(2).reset_index(), key, hide_index=True)

    near, apart, new = st.columns(3, gap="medium")
    with near:
        st.selectbox("**Nearest to**", rows, format_func=names.__getitem__, **CHOSEN.widget(chosen))
        listed(fitted.nearest(fitted.documents[chosen], 5).rename(name_of), "nearest")
    with apart:
        label = "**Words that it uses most unlike**"
        st.selectbox(label, rows, format_func=names.__getitem__, **OTHER.widget(other))
        listed(fitted.differences(fitted.documents[chosen], fitted.documents[other], 5), "unlike")
        question = "These have no test for chance. Which words truly differ?"
        link_to("Word", question, ":material/help:", ask="shifts")
    with new:
        text = st.text_area("**Nearest to a new text**", max_chars=20_000, height=80)
        nearest = document_stages.nearest_to_text(settings, grouping, text)
        if text and (found := waiting.ready(nearest)) is not None:
            listed(found.rename(name_of), "new")
    csv_button(fitted.to_frame(), "document_vectors")
