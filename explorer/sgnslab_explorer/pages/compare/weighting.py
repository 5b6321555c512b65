"""The logistic fit with and without its weights, beside the unweighted SVD."""

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab.figures.scores import score_bars
from sgnslab_explorer import comparisons, waiting
from sgnslab_explorer.pages.compare.parts import WORD_TESTS, coverage, usable, with_defaults
from sgnslab_explorer.panels.common import chart
from sgnslab_explorer.screen import screen
from sgnslab_explorer.settings import Settings

ON, OFF = "Logistic, weighted", "Logistic, unweighted"


def show(settings: Settings, _: sl.Cells) -> None:
    st.header("Is weighting why SGNS wins at analogy?", anchor=False)
    st.markdown(
        "Levy and Goldberg guessed so. Here the same responses are fitted twice: with SGNS's "
        "weights, and with every cell counting alike, as in the SVD."
    )
    rivals = {
        ON: with_defaults(settings, "sgns"),
        OFF: with_defaults(settings, "sgns", options=(("weighted", False),)),
        "SVD": with_defaults(settings, "svd"),
    }
    scores = waiting.as_they_come({name: comparisons.word_scores(s) for name, s in rivals.items()})
    if not scores:
        return
    for column, (test, measure) in zip(st.columns(2), reversed(WORD_TESTS.items()), strict=True):
        rows = pd.DataFrame({name: table.loc[test] for name, table in scores.items()}).T
        with column:
            st.subheader(test, anchor=False)
            if usable(rows):
                bars = rows.infer_objects().reset_index(names="method")
                chart(score_bars(bars, measure, height=screen().below(300, least=280)), measure[:5])
                if {ON, OFF} <= set(rows.index):
                    st.markdown(_verdict(rows.loc[ON], rows.loc[OFF]))
                coverage(rows)


def _verdict(on: pd.Series, off: pd.Series) -> str:
    change = f"from {on['score']:.2f} to {off['score']:.2f}"
    if off["high"] < on["low"]:
        return f"**The weights help:** without them the score falls {change}."
    if off["low"] > on["high"]:
        return f"**The weights hurt:** without them the score rises {change}."
    return f"**No clear effect:** without weights the score goes {change}; the intervals overlap."
