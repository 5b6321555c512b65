"""Levy and Goldberg's Table 1, summed over every cell."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab._phrasing import listed
from sgnslab.figures.scores import score_lines
from sgnslab.objectives import OBJECTIVES
from sgnslab_explorer.app.compute import comparisons
from sgnslab_explorer.app.pages.compare.parts import dimensions, with_defaults
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.charts import chart
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.panels.tables import text_table
from sgnslab_explorer.app.state.settings import Settings
from sgnslab_explorer.app.state.uploads import title_of

KS = [1, 5, 15]
MARGIN = 0.005  # of the optimum's loss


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
    settled = list(works)[-1] in found  # they come in order, so any that is missing was left out
    gap = "left out" if settled else "…"
    table = {
        f"k = {k}": {
            method: f"{found[method, k]:.1%}" if (method, k) in found else gap
            for method, _ in works
        }
        for k in KS
    }
    left, right = st.columns([2, 3], gap="medium")
    with left:
        text_table(pd.DataFrame(table), "shortfall")
    if found:
        lines = pd.Series(found).rename_axis(["method", "k"]).reset_index(name="score")
        figure = score_lines(
            lines, "k", "loss above the optimum", height=screen().below(280, least=340)
        )
        with right:
            chart(
                figure.update_yaxes(type="log", tickformat=".0%", dtick="D2"),
                "shortfall",
                "Shortfall from the optimum, by k",
                title_of(settings.counting.corpus),
            )
    if found and settled:
        st.markdown(verdict(found))
    st.caption(
        "SPPMI leaves θ at 0, an even chance, for pairs that were never seen. Every negative drawn "
        "there costs log 2, and a larger k draws more of them. A lead counts if it is above "
        f"{100 * MARGIN:g} points."
    )


def verdict(shortfalls: Mapping[tuple[str, int], float]) -> str:
    """Which method comes nearest the optimum at each k."""
    cases: dict[tuple[str, ...], list[int]] = {}
    for k in dict.fromkeys(k for _, k in shortfalls):
        at_k = {method: value for (method, at), value in shortfalls.items() if at == k}
        level = tuple(method for method in at_k if at_k[method] <= min(at_k.values()) + MARGIN)
        cases.setdefault(level, []).append(k)
    return " ".join(
        f"At k = {listed(ks)}, **{level[0]}** is nearest."
        if len(level) == 1
        else f"At k = {listed(ks)}, the nearest is **too close to call**: {'; '.join(level)}."
        for level, ks in cases.items()
    )
