"""The questions that a statistician asks of a fit, one at a time."""

import streamlit as st

import sgnslab as sl
from sgnslab.objectives.null_model import WORSE_THAN_NULL
from sgnslab.solvers import SOLVERS
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.pages.fit import axes, biases, dimensions, intervals, loss, residuals
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.controls import switch
from sgnslab_explorer.app.panels.present_fit import describe, ready_cells, views
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.state import url
from sgnslab_explorer.app.state.settings import Settings

QUESTIONS = {
    "biases": ("Does it need biases?", biases.show),
    "dimensions": ("How many dimensions?", dimensions.show),
    "residuals": ("Where does it fit badly?", residuals.show),
    "intervals": ("How sure?", intervals.show),
    "axes": ("What do the axes mean?", axes.show),
    "loss": ("Did it converge?", loss.show),
}
CHECK = url.choice("check", QUESTIONS, "biases")
ENDINGS = {
    "converged": "converged",
    "finished": "to the end of its schedule",
    "max_steps": "at the step limit",
    "stopped": "stopped early",  # a saved model's may have been
    WORSE_THAN_NULL: "worse than the null model",
}


def show() -> None:
    switch("Question", {name: title for name, (title, _) in QUESTIONS.items()}, CHECK)
    shown = views()
    for name, view in shown.items():
        if (cells := ready_cells(view)) is None:
            return
        prefix = f"{name}: " if len(shown) > 1 else ""
        st.header(prefix + describe(view, cells), anchor=False)
        if (model := waiting.ready(stages.model(view))) is None:
            return
        _summary(view, model)
        QUESTIONS[CHECK.get()][1](view, cells, model, name, screen().below(290, least=300))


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
