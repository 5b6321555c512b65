"""How the fit went: its loss, its fitted values, the paper's identity and the components."""

from functools import partial

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab.diagnostics.checks import unseen_share
from sgnslab.figures import fits
from sgnslab.objectives import OBJECTIVES, objective_of
from sgnslab.objectives.null_model import WORSE_THAN_NULL
from sgnslab.objectives.targets import LOG_ODDS
from sgnslab.solvers import SOLVERS
from sgnslab.views import notation
from sgnslab.views.refits import starts_from_anchor
from sgnslab.views.settings import ANCHOR_K
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.messages import markdown_text
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.charts import chart, formula
from sgnslab_explorer.app.panels.present_fit import describe, in_own_names, ready_cells, views
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.panels.tables import csv_button
from sgnslab_explorer.app.state import params
from sgnslab_explorer.app.state.settings import Settings
from sgnslab_explorer.lesson.derivation import LOGISTIC_PCA_OBJECTIVE, SGNS_OBJECTIVE

ENDINGS = {
    "converged": "converged",
    "finished": "to the end of its schedule",
    "max_steps": "at the step limit",
    "stopped": "stopped early",  # a saved model's may have been
    WORSE_THAN_NULL: "worse than the null model",
}


def show() -> None:
    shown, titles = views(), ["The fit", "The identity", "The components"]
    # A slide has room for one part at a time.
    parts = st.tabs(titles) if params.PRESENT.get() else [st.container() for _ in titles]
    with parts[0]:
        if not _fits(shown):
            return
    with parts[1]:
        _identity(shown["Now"])
    with parts[2]:
        _components(shown["Now"])


def _fits(shown: dict[str, Settings]) -> bool:
    """Draw each fit, and say whether all have ended."""
    height = screen().below(400, least=280)
    for name, view in shown.items():
        if (cells := ready_cells(view)) is None:
            return False
        prefix = f"{name}: " if len(shown) > 1 else ""
        st.header(prefix + describe(view, cells), anchor=False)
        model = waiting.ready(
            stages.model(view),
            preview=partial(_loss_curve, view=view, name=name, height=height),
        )
        if model is None:
            return False
        _summary(view, model)
        _objective(view, model)
        left, right = st.columns(2, gap="medium")
        with left:
            _loss(view, model, name, height)
        with right:
            _fitted(view, cells, name, height)
    return True


def _summary(view: Settings, model: sl.Model) -> None:
    last, used = model.history.iloc[-1], model.settings
    ending = ENDINGS[model.stop_reason]
    is_scheduled = not (used["tol"] or SOLVERS[used["objective"]][used["solver"]].tol)
    if is_scheduled and model.stop_reason in ("converged", "max_steps"):
        ending = "to the end of its schedule"
    facts = [
        f"**{last['step']:.0f} steps** of the {used['solver']} solver "
        f"in **{last['seconds']:.2f} s**, {ending}",
        f"ridge **{used['ridge']:g}**",
        f"loss **{last['loss']:,.{0 if last['loss'] > 1000 else 3}f}**",
    ]
    if view.objective == "sgns":
        try:
            share = waiting.peek(stages.deviance_explained(view))
        except sl.InputError:
            share = None  # the counts have no deviance
        facts += [] if share is None else [f"deviance explained **{share:.1%}**"]
    st.markdown("&ensp;·&ensp;".join(facts))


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
    continued = starts_from_anchor(view, len(model.words)) and not view.saved_model
    began = f" It began from the fit at k = {ANCHOR_K}." if continued else ""
    st.caption(pace(model.history["loss"]) + began)


def pace(losses: pd.Series) -> str:
    """How soon the loss fell, from the first step on."""
    fallen = losses.iloc[0] - losses.to_numpy()
    if fallen[-1] <= 1e-6 * abs(losses.iloc[0]):
        return "The loss does not fall after the first step."
    step = 1 + int((fallen >= 0.9 * fallen[-1]).argmax())
    return f"Nine tenths of this fall have come by step {step:,}."


def _fitted(view: Settings, cells: sl.Cells, name: str, height: int) -> None:
    target = notation.pmi_name(OBJECTIVES[view.objective].target_name, view.smoothing)
    st.subheader(f"Fitted values against {target}", anchor=False)
    if (points := waiting.ready(stages.fitted_points(view.for_fit))) is None:
        return
    chart(
        fits.fitted_scatter(points, target, height=height),
        f"fitted_{name}",
        f"Fitted values against {target}",
        view,
    )
    even = points["weight"].nunique() == 1
    st.caption(
        ("All cells weigh the same here. " if even else "Larger cells weigh more in the fit. ")
        + f"These are {len(points):,} seen cells; the {unseen_share(cells):.0%} of all cells that "
        "are unseen are not drawn."
    )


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


def _components(settings: Settings) -> None:
    st.subheader("The principal components", anchor=False)
    if (found := waiting.ready(stages.components(settings.for_fit))) is None:
        return
    left, right = st.columns([2, 3], gap="medium")
    with left:
        chart(fits.scree_plot(found.share), "scree", "The principal components", settings)
    with right:
        summary = found.summary()
        # A static table wraps its words, where a data frame would cut them.
        shown = summary.assign(share=summary["share"].map("{:.1%}".format)).map(markdown_text)
        st.container(height=320, border=False).table(shown, hide_index=False)
        csv_button(summary, "components", label="CSV")
    st.caption(
        in_own_names(
            "The axes of the fitted matrix, largest first. Each sets two kinds of word apart."
        )
    )
