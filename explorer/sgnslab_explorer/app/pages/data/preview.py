"""The corpus that every page uses, as it was read."""

from itertools import pairwise

import numpy as np
import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab._phrasing import counted
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.messages import markdown_text
from sgnslab_explorer.app.pages.data import reading
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.corpora import access
from sgnslab_explorer.app.panels.present_fit import shape_of
from sgnslab_explorer.app.state import params, uploads

ROWS, COLUMNS, OPENING = 100, 20, 30  # documents or rows, other columns, and a document's tokens
READ_AS = {
    "pairs": "Read as pairs, from a row to a column: ",
    "matrix": "Read as a matrix of counts: ",
    "baskets": "Read as baskets, where two items of one basket are a pair: ",
    "graph": "Read as a graph, where two nodes near each other on a random walk are a pair: ",
}


def show() -> None:
    source = params.CORPUS.get()
    if (corpus := waiting.ready(stages.corpus(source))) is None:
        return
    name = params.corpus_name()
    title = upload.title if (upload := uploads.find(name)) else uploads.SAMPLE_TITLES.get(name, "")
    st.subheader(f"Every page now uses: {markdown_text(title)}", anchor=False)
    own = source if isinstance(source, uploads.OwnText) else None
    reading.show_notes(own.warnings if own else ())
    if own and own.model:
        st.markdown("Pages show the saved vectors until you change one of the model's settings.")
    is_text = isinstance(corpus, sl.Corpus)
    said, table = _of_text(corpus) if is_text else _of_counts(corpus)
    st.caption(said + f" The server keeps them in memory for a while. {access()}" * bool(own))
    st.dataframe(table, hide_index=is_text, height=240 if len(table) > 6 else "auto")


def _of_text(corpus: sl.Corpus) -> tuple[str, pd.DataFrame]:
    bounds = corpus.offsets[: ROWS + 1]
    openings = [corpus.ids[first:end][:OPENING] for first, end in pairwise(bounds)]
    table = corpus.metadata.iloc[:ROWS, :COLUMNS].copy()
    own = {
        "tokens": np.diff(bounds),
        "first tokens": [" ".join(corpus.spellings[i] for i in ids)[:300] for ids in openings],
    }
    for name, values in own.items():
        table[f"{name} (as read)" if name in table else name] = values
    said = (
        f"{counted(len(corpus), 'document')}, {corpus.n_tokens:,} tokens, "
        f"{len(corpus.spellings):,} different words."
    )
    return said + f" The first {ROWS} documents are shown." * (len(corpus) > ROWS), table


def _of_counts(counts: sl.Counts) -> tuple[str, pd.DataFrame]:
    rows = pd.Index(counts.words[:ROWS], name=counts.names[0])
    table = pd.DataFrame(counts.matrix[:ROWS, :COLUMNS].toarray(), rows, counts.contexts[:COLUMNS])
    said = READ_AS.get(counts.settings.get("reading", {}).get("kind"), "")
    said += f"{markdown_text(shape_of(counts))}, with {counts.total:,.0f} pairs in all."
    return said + " The first rows and columns are shown." * (table.shape != counts.shape), table
