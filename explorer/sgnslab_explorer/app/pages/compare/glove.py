"""The paper's argument against GloVe, on two real pairs."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab.diagnostics.trace import one_cell
from sgnslab.figures.coins import coin_bars
from sgnslab.objectives import OBJECTIVES
from sgnslab.views import trace
from sgnslab_explorer.app.compute import comparisons, stages
from sgnslab_explorer.app.messages import markdown_text
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.charts import chart
from sgnslab_explorer.app.panels.present_fit import ready_cells
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.panels.tables import text_table
from sgnslab_explorer.app.state.settings import Settings

MARGIN = 0.05  # of the smaller weight


def show(settings: Settings, _: sl.Cells) -> None:
    st.header("Should two pairs with the same count be treated alike?", anchor=False)
    whole = replace(settings.counting, window_weights="uniform", subsample=None)
    cells = ready_cells(replace(settings, counting=whole))
    if cells is None or (pairs := waiting.ready(comparisons.equal_pairs(whole))) is None:
        return
    frequent, rare = (one_cell(cells, *pair) for pair in pairs)
    for column, kind, pair in zip(
        st.columns(2, border=True), ("Frequent", "Rare"), pairs, strict=True
    ):
        with column:
            st.subheader(f"{kind} words: {markdown_text(', '.join(pair))}", anchor=False)
            if (in_text := waiting.ready(stages.pair_in_text(whole, *pair))) is not None:
                st.html(trace.quoted(in_text.found.passages[0], cells.counts.corpus))
            text_table(_treatment(cells, pair), f"{kind.lower()}-pair")
    chart(
        coin_bars([frequent, rare], height=screen().below(450, least=190)),
        "coins",
        "Two pairs with the same count",
        settings,
    )
    st.caption(
        f"GloVe sees only the count, {rare.n_wc:g}. By chance alone the frequent words would meet "
        f"{frequent.negatives / cells.k:,.4g} times and the rare ones "
        f"{rare.negatives / cells.k:.2g}, so {verdict(frequent.weight, rare.weight)}. "
        "Counts here are whole: a uniform window and no subsampling."
    )


def verdict(frequent: float, rare: float) -> str:
    """How SGNS treats two pairs of these weights. At one count, more weight is less response."""
    if max(frequent, rare) <= (1 + MARGIN) * min(frequent, rare):
        return f"SGNS's weights are within {MARGIN:.0%} of each other: too close to call"
    heavier = "first" if frequent > rare else "second"
    return f"SGNS gives the {heavier} pair a lower response and more weight"


def _treatment(cells: sl.Cells, pair: tuple[str, str]) -> pd.DataFrame:
    w, c = cells.counts.index.rows(pair)
    block = cells.block(np.array([w]), np.array([c]))
    glove = OBJECTIVES["glove"]
    rivals = [glove.configured({}, cells), OBJECTIVES["sgns-ls"]]
    rows = [
        {
            "aims at": f"{rival.target_name} = **{rival.target(block).item():.3g}**",
            "with weight": f"**{rival.weights(block).item():,.4g}**",
        }
        for rival in rivals
    ]
    return pd.DataFrame(rows, index=["GloVe", "SGNS and SGNS-LS"])
