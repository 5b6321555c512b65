"""Did it converge? The loss by step, and the paper's identity."""

import math

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab.figures import fits
from sgnslab.objectives import objective_of
from sgnslab.objectives.targets import LOG_ODDS
from sgnslab.views.refits import starts_from_anchor
from sgnslab.views.settings import ANCHOR_K
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.charts import chart, formula
from sgnslab_explorer.app.state.settings import Settings
from sgnslab_explorer.lesson.derivation import LOGISTIC_PCA_OBJECTIVE, SGNS_OBJECTIVE


def show(view: Settings, cells: sl.Cells, model: sl.Model, key: str, height: int) -> None:
    _objective(view, model)
    _loss(view, model, key, height)
    _identity(view)


def _objective(view: Settings, model: sl.Model) -> None:
    """Another objective's loss, and why it has no deviance explained."""
    if view.objective != "sgns":
        objective = objective_of(model.settings)
        is_logit = objective.fits is LOG_ODDS
        why = "There is no deviance explained, because its θ is not the logit of a response."
        st.caption(f"It minimises ${objective.formula}$. {'' if is_logit else why}")


def _loss_curve(history: pd.DataFrame, view: Settings, name: str, height: int) -> None:
    chart(
        fits.loss_curves({name: history}, height=height),
        f"loss_{name}",
        "The loss as it falls",
        view,
    )


def _loss(view: Settings, model: sl.Model, name: str, height: int) -> None:
    st.subheader("The loss as it falls", anchor=False)
    _loss_curve(model.history, view, name, height)
    continued = (
        starts_from_anchor(view, math.isqrt(len(model.words) * len(model.contexts)))
        and not view.saved_model
    )
    began = f" It began from the fit at k = {ANCHOR_K}." if continued else ""
    st.caption(pace(model.history["loss"]) + began)


def pace(losses: pd.Series) -> str:
    """How soon the loss fell, from the first step on."""
    fallen = losses.iloc[0] - losses.to_numpy()
    if fallen[-1] <= 1e-6 * abs(losses.iloc[0]):
        return "The loss does not fall after the first step."
    step = 1 + int((fallen >= 0.9 * fallen[-1]).argmax())
    return f"Nine tenths of this fall have come by step {step:,}."


def _identity(settings: Settings) -> None:
    st.subheader("The identity, checked on these vectors", anchor=False)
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
            formula(tex, name[:4])
    gap = f"{both.relative_gap:.0e}" if both.relative_gap else "zero"
    st.caption(
        f"Two separate sums over every cell, in float64; their relative difference is {gap}. "
        "They agree for any vectors, fitted or not."
        + ("" if settings.objective == "sgns" else " This fit minimised neither of them.")
    )
