"""Weighted logistic PCA of the visitor's own matrix."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab.figures.biplots import biplot
from sgnslab.figures.tables import table_heatmap
from sgnslab_explorer.app.jobs import stage
from sgnslab_explorer.app.messages import markdown_text, message_text
from sgnslab_explorer.app.pages.data import reading
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.charts import chart
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.panels.tables import csv_button
from sgnslab_explorer.app.state import params, uploads, url

if TYPE_CHECKING:  # scikit-learn is slow to import, so it waits until there is a matrix
    from sgnslab.estimators.tables import TableFit

MOST_CELLS, MOST_UNPACKED, MOST_RANK = 500_000, 100 * 2**20, 10
TOKEN = url.Param("own_matrix", "", str)
RANK = url.number("rank", int, 2, MOST_RANK, 2)
RIDGES = [0.01, 0.1, 0.3, 1.0, 3.0, 10.0]
RIDGE = url.choice("matrix_ridge", RIDGES, 1.0)


@dataclass(frozen=True, eq=False, repr=False)
class OwnMatrix(uploads.UniquelyKeyed):
    x: pd.DataFrame
    weights: pd.DataFrame | None
    notes: tuple[str, ...] = ()  # of what was left out or used as labels


def show() -> None:
    gone = "The server no longer has this link's matrix. Upload it again."
    upload = params.linked_upload(TOKEN, OwnMatrix, gone)
    with st.expander(
        "Choose the files", expanded=upload is None or "matrix_problem" in st.session_state
    ):
        _form()
    if upload is not None:
        _results(upload.value, upload.title)


def _form() -> None:
    st.markdown(
        "A table of proportions or of yes and no, under a row of names. Blank cells are missing. "
        "Columns of names label the rows. The weights are each cell's number of trials."
    )
    with st.form("matrix", border=False):
        left, right = st.columns(2)
        left.file_uploader("The matrix: CSV, TSV, xlsx, JSON or Parquet", key="matrix_file")
        right.file_uploader("Its weights, if it has any", key="matrix_weights")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input("Encoding", "utf-8-sig", key="matrix_encoding", width=160)
            st.text_input("Sheet", placeholder="the only one", key="matrix_sheet", width=160)
            st.form_submit_button("Fit this matrix", type="primary", on_click=_take)
    if problem := st.session_state.get("matrix_problem"):
        st.error(message_text(problem))


def _take() -> None:
    """Keep the files if they can be read. If not, the earlier matrix stays."""
    from sgnslab.estimators.tables import check_proportions

    state = st.session_state
    options: dict[str, Any] = {"encoding": state["matrix_encoding"], "max_unpacked": MOST_UNPACKED}
    options |= {"sheet": state["matrix_sheet"] or None, "max_cells": MOST_CELLS}
    state.pop("matrix_problem", None)
    try:
        if state["matrix_file"] is None:
            raise sl.InputError("Choose a file for the matrix first.")
        for file in filter(None, [state["matrix_file"], state["matrix_weights"]]):
            file.seek(0)  # it may have been read before, with other options
        with reading.own_warnings() as heard:
            x = sl.read_matrix(state["matrix_file"], **options)
            weights = state["matrix_weights"] and sl.read_matrix(state["matrix_weights"], **options)
        matrix = OwnMatrix(x, check_proportions(x, weights), tuple(heard))
        TOKEN.set(uploads.keep(matrix, state["matrix_file"].name))
    except sl.InputError as error:
        state["matrix_problem"] = str(error)


@stage("Fitting the matrix")
def _fit(matrix: OwnMatrix, rank: int, ridge: float) -> "TableFit":
    from sgnslab.estimators.tables import fit_table

    return fit_table(matrix.x, matrix.weights, rank, ridge)


def _results(matrix: OwnMatrix, title: str) -> None:
    most = min(*matrix.x.shape, MOST_RANK)
    rank = min(RANK.get(), most)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.subheader(
            f"{markdown_text(title)}: {len(matrix.x):,} × {matrix.x.shape[1]:,}", anchor=False
        )
        if most > 2:
            st.slider("Components", 2, most, width=180, **RANK.widget(rank))
        st.select_slider("Ridge", RIDGES, width=180, **RIDGE.widget())
    reading.show_notes(matrix.notes)
    if (fit := waiting.ready(_fit(matrix, rank, RIDGE.get()))) is None:
        return
    about = f"{title}, {rank} components, ridge {RIDGE.get():g}."
    # A biplot's axes have one scale, so it cannot stretch across a wide page.
    left, right = st.columns([3, 2], gap="medium")
    width = screen().share(0.6)
    height = min(screen().below(290), width)
    with left:
        figure = biplot(fit.scores, fit.loadings, width=width, height=height)
        chart(figure, "biplot", "Weighted logistic PCA", about)
    right.dataframe(fit.loadings)
    st.caption(
        f"{rank} components explain **{fit.deviance_explained:.1%}** of the deviance that the "
        f"columns' own rates leave{'' if fit.converged else ', and the fit had not settled'}. "
        "A row that lies far along an arrow has a high chance in that column. "
        "The table gives each column's loadings. "
        "Anyone with this page's link can see this matrix."
    )
    panels = {"Observed": matrix.x, "Weights": matrix.weights, "Fitted": fit.fitted}
    shown = {name: table for name, table in panels.items() if table is not None}
    order = fit.scores.iloc[:, 0].to_numpy().argsort()
    for column, (name, table) in zip(st.columns(len(shown)), shown.items(), strict=True):
        with column:
            st.subheader(name, anchor=False)
            chart(
                table_heatmap(table.iloc[order], weights=name == "Weights", height=520),
                name,
                name,
                about,
            )
    st.caption(
        "Rows are in order of their first component. Grey cells are missing; the fit fills them."
    )
    with st.container(horizontal=True):
        for name in "scores", "loadings", "fitted":
            csv_button(getattr(fit, name), name)
