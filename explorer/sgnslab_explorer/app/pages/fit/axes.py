"""What do the axes mean?"""

import streamlit as st

import sgnslab as sl
from sgnslab.figures import fits
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.messages import markdown_text
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.charts import chart
from sgnslab_explorer.app.panels.present_fit import in_own_names
from sgnslab_explorer.app.panels.tables import csv_button
from sgnslab_explorer.app.state.settings import Settings


def show(view: Settings, cells: sl.Cells, model: sl.Model, key: str, height: int) -> None:
    _components(view)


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
