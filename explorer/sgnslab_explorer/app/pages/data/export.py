"""The present view's results as files, and the Python that reproduces them."""

from collections.abc import Callable

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import sgnslab as sl
from sgnslab.diagnostics import matrices
from sgnslab.diagnostics.telling_words import telling_contexts
from sgnslab.formats import csv_file
from sgnslab.formats.vectors import projector, word2vec
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.compute.snippet import snippet
from sgnslab_explorer.app.messages import markdown_text
from sgnslab_explorer.app.panels import downloads, waiting
from sgnslab_explorer.app.panels.board import shown_words
from sgnslab_explorer.app.panels.present_fit import describe, in_own_names, ready_cells, shape_of
from sgnslab_explorer.app.state import params
from sgnslab_explorer.app.state.settings import Settings


def show() -> None:
    settings = params.settings()
    if (cells := ready_cells(settings)) is None:
        return
    st.subheader(
        f"{describe(settings, cells)}, {markdown_text(shape_of(cells.counts))}", anchor=False
    )
    model, words = waiting.ready(stages.model(settings)), shown_words(settings, cells.counts)
    if model is None or words is None:
        return
    files, python = st.columns(2, gap="medium")
    with files:
        _vectors(model)
        _tables(settings, cells, model)
        _selection(cells, model, words)
        st.caption("To save a figure as SVG, PNG or HTML, point at it on its own page.")
    with python:
        code = snippet(settings, cells.counts.shape)
        with _group("The same vectors, in Python"):
            downloads.button("Script", "vectors.py", code.encode)
        st.code(code, wrap_lines=True)


def _vectors(model: sl.Model) -> None:
    both = model.words, model.word_vectors
    with _group("The model, for `sgnslab.load_model` and for gensim"):
        downloads.button("Model file", "model.npz", model.to_bytes)
        downloads.button("word2vec text", "vectors.txt", lambda: word2vec.to_bytes(*both))
        downloads.button(
            "word2vec binary", "vectors.bin", lambda: word2vec.to_bytes(*both, binary=True)
        )
    with _group("For the Embedding Projector, which loads both"):
        downloads.button("Vectors TSV", "vectors.tsv", lambda: projector.to_bytes(*both)[0])
        downloads.button(
            "Metadata TSV", "vectors_metadata.tsv", lambda: projector.to_bytes(*both)[1]
        )


def _tables(settings: Settings, cells: sl.Cells, model: sl.Model) -> None:
    options = params.map_options()

    def layout() -> pd.DataFrame:
        points = stages.layout(settings.for_fit, options).result().points
        groups = stages.groups(settings.map_anchor, options.n_words).result()
        return points.assign(group=groups).rename_axis(model.names[0])

    with _group("Tables, as CSV"):
        _csv("Vectors", "vectors", lambda: _vector_table(model))
        if not settings.has_text:
            label = in_own_names("Context vectors")
            _csv(label, "column-vectors", lambda: _vector_table(model.transposed))
        if model.context_biases is not None:
            _csv("Biases", "biases", lambda: _bias_table(model))
        _csv(f"{options.method.upper()} map", "map", layout)
        _csv("Loss by step", "history", lambda: model.history)


def _selection(cells: sl.Cells, model: sl.Model, words: list[str]) -> None:
    def button(quantity: str) -> None:
        def values() -> pd.DataFrame:
            contexts = telling_contexts(cells, words)
            matrix = matrices.for_words(quantity, cells, words, model, contexts=contexts)
            return pd.DataFrame(matrix.values, pd.Index(words, name=model.names[0]), contexts)

        _csv("Shifted PMI" if quantity == "pmi" else quantity.capitalize(), quantity, values)

    with _group(in_own_names(f"The {len(words)} words chosen on Matrices, as CSV")):
        for quantity in matrices.QUANTITIES:
            button(quantity)
        _csv("Their vectors", "chosen-vectors", lambda: _vector_table(model).loc[words])


def _vector_table(model: sl.Model) -> pd.DataFrame:
    columns = [f"d{d + 1}" for d in range(model.word_vectors.shape[1])]
    return pd.DataFrame(model.word_vectors, pd.Index(model.words, name=model.names[0]), columns)


def _bias_table(model: sl.Model) -> pd.DataFrame:
    sides = [pd.Series(side.word_biases, side.words) for side in (model, model.transposed)]
    table = pd.concat(sides, keys=model.names, names=["side", "label"])
    return table.to_frame("bias").reset_index("side")


def _group(title: str) -> DeltaGenerator:
    st.markdown(f"**{title}**")
    return st.container(horizontal=True)


def _csv(label: str, name: str, build: Callable[[], pd.DataFrame]) -> None:
    downloads.button(label, f"{name}.csv", lambda: csv_file.to_bytes(build()))
