"""Where does it fit badly?"""

import streamlit as st

import sgnslab as sl
from sgnslab.diagnostics.checks import unseen_share
from sgnslab.figures import fits
from sgnslab.objectives import OBJECTIVES
from sgnslab.views import notation
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.charts import chart
from sgnslab_explorer.app.state.settings import Settings


def show(view: Settings, cells: sl.Cells, model: sl.Model, key: str, height: int) -> None:
    _fitted(view, cells, key, height)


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
