"""Levy and Goldberg's Table 1, summed over every cell."""

from dataclasses import replace

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab.figures.scores import score_lines
from sgnslab.objectives import OBJECTIVES
from sgnslab_explorer import comparisons, waiting
from sgnslab_explorer.pages.compare.parts import dimensions, with_defaults
from sgnslab_explorer.panels.common import chart, text_table
from sgnslab_explorer.screen import screen
from sgnslab_explorer.settings import Settings

KS = [1, 5, 15]


def show(settings: Settings, cells: sl.Cells) -> None:
    st.header("How far does each method fall short of SGNS's optimum?", anchor=False)
    st.markdown(
        r"The optimum has $\theta = \mathrm{PMI} - \log k$ in every cell. Each entry is how much "
        "higher the SGNS loss is at a method's own $\\theta$, as in Levy and Goldberg's Table 1."
    )
    works = {
        ("SPPMI, not reduced", k): comparisons.sppmi_shortfall(replace(settings.unfitted, k=k))
        for k in KS
    }
    for name in ("svd", "sgns"):
        for dim in dimensions(cells, [10, 50, 100]):
            for k in KS:
                work = comparisons.model_shortfall(with_defaults(settings, name, k=k, dim=dim))
                works[f"{OBJECTIVES[name].title}, {dim} dimensions", k] = work
    found = waiting.as_they_come(works)
    table = {
        f"k = {k}": {
            method: f"{found[method, k]:.1%}" if (method, k) in found else "…"
            for method, _ in works
        }
        for k in KS
    }
    left, right = st.columns([2, 3], gap="medium")
    with left:
        text_table(pd.DataFrame(table), "shortfall")
    if found:
        lines = pd.Series(found).rename_axis(["method", "k"]).reset_index(name="score")
        figure = score_lines(lines, "k", "loss above the optimum", height=screen().below(220))
        with right:
            chart(figure.update_yaxes(type="log", tickformat=".0%", dtick="D2"), "shortfall")
    st.caption(
        "SPPMI and its SVD leave θ near 0, an even chance, for pairs that were never seen. Every "
        "negative drawn there then costs log 2, and a larger k draws more of them."
    )
