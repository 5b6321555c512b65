"""Did it converge? The way to the optimum, and the paper's identity."""

import streamlit as st

import sgnslab as sl
from sgnslab_explorer.app.compute import convergence, stages
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.charts import chart, formula
from sgnslab_explorer.app.panels.controls import switch
from sgnslab_explorer.app.state import url
from sgnslab_explorer.app.state.settings import Settings
from sgnslab_explorer.lesson.derivation import LOGISTIC_PCA_OBJECTIVE, SGNS_OBJECTIVE

PICTURES = {"curve": "The loss curve", "identity": "The identity"}
PICTURE = url.choice("loss", PICTURES, "curve")


def show(view: Settings, cells: sl.Cells, model: sl.Model, key: str, height: int) -> None:
    if PICTURE.get() == "identity":
        _identity(view, key)
    elif answer := waiting.ready(convergence.answer(view, height)):
        figure, sentence = answer
        st.markdown(sentence)
        chart(figure, f"loss_{key}", "From the null model to the optimum", view)
    if key == "Now":  # one switch serves a pinned view too
        switch("Picture", PICTURES, PICTURE)


def _identity(settings: Settings, key: str) -> None:
    if (both := waiting.ready(stages.identity(settings), patient=False)) is None:
        return
    sides = (
        ("SGNS, pair by pair", SGNS_OBJECTIVE, both.sgns),
        ("Weighted logistic PCA, cell by cell", LOGISTIC_PCA_OBJECTIVE, both.logistic_pca),
    )
    for column, (name, tex, value) in zip(
        st.columns(2, gap="medium", border=True), sides, strict=True
    ):
        with column:
            st.metric(name, f"{value:,.13g}".replace("-", "−"))
            formula(tex, f"{name[:4]}_{key}")
    gap = f"{both.relative_gap:.0e}" if both.relative_gap else "zero"
    st.caption(
        f"Two separate sums over every cell, in float64; their relative difference is {gap}. "
        "They agree for any vectors, fitted or not."
        + ("" if settings.objective == "sgns" else " This fit minimised neither of them.")
    )
