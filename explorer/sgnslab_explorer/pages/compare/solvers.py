"""Solvers racing on one objective."""

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab.figures.fits import loss_curves
from sgnslab.objectives import OBJECTIVES
from sgnslab.solvers import SOLVERS
from sgnslab_explorer import comparisons, waiting
from sgnslab_explorer.pages.compare.parts import with_defaults
from sgnslab_explorer.panels.common import chart, text_table
from sgnslab_explorer.screen import screen
from sgnslab_explorer.settings import Settings


def show(settings: Settings, cells: sl.Cells) -> None:
    objective = settings.objective if len(SOLVERS[settings.objective]) > 1 else "sgns"
    st.header(f"Which way down the {OBJECTIVES[objective].title} loss is quickest?", anchor=False)
    if objective != settings.objective:
        st.caption(f"{OBJECTIVES[settings.objective].title} has one solver, so SGNS races instead.")
    runs = waiting.as_they_come(
        {
            name: comparisons.timed_fit(with_defaults(settings, objective, solver=name))
            for name in SOLVERS[objective]
        }
    )
    if not runs:
        return
    left, right = st.columns([2, 1], gap="medium")
    with left:
        histories = {name: model.history for name, model in runs.items()}
        chart(loss_curves(histories, x="seconds", height=screen().below(190)), "race")
        st.caption("Different routes head for the same floor: they minimise one loss.")
    with right:
        finishes = {name: _finish(model) for name, model in runs.items()}
        text_table(pd.DataFrame(finishes).T, "solvers")
        st.caption(
            "Each ran on this machine, one after another, at its defaults. "
            + ("`sampled` is word2vec's own loop over the text." if "sampled" in runs else "")
        )


def _finish(model: sl.Model) -> dict[str, str]:
    last = model.history.iloc[-1]
    return {
        "seconds": f"{last['seconds']:.2f}",
        "loss": f"{last['loss']:,.{0 if last['loss'] > 1000 else 2}f}",
        "ridge": f"{model.settings['ridge']:g}",
    }
