"""Levy and Goldberg's Table 1, summed over every cell."""

from dataclasses import replace

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab.objectives import OBJECTIVES
from sgnslab_explorer import comparisons, waiting
from sgnslab_explorer.pages.compare.parts import dimensions, with_defaults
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
    st.table(pd.DataFrame(table), width=760)
    st.caption(
        "SPPMI and its SVD leave θ near 0, an even chance, for pairs that were never seen. Every "
        "negative drawn there then costs log 2, and a larger k draws more of them."
    )
