"""A sweep of the dimension: the logistic loss against least squares, each at its best ridge."""

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab.evaluation.tuning import dimension_to_reach
from sgnslab.objectives import OBJECTIVES
from sgnslab_explorer import comparisons, waiting
from sgnslab_explorer.comparisons import RANKING
from sgnslab_explorer.pages.compare.parts import WORD_TESTS, dimensions, sweep_chart, with_defaults
from sgnslab_explorer.panels.common import text_table
from sgnslab_explorer.screen import screen
from sgnslab_explorer.settings import Settings

LOGISTIC, SQUARES = (OBJECTIVES[name].title for name in ("sgns", "sgns-ls"))


def show(settings: Settings, cells: sl.Cells) -> None:
    st.header("Does the logistic form need fewer dimensions?", anchor=False)
    st.markdown(
        "Johnson (2014) found so for music. Either objective's own loss would favour it, so both "
        "are scored on documents that they never saw, and on word tests."
    )
    if (baseline := waiting.ready(comparisons.baseline(settings.counting))) is None:
        return
    works = {
        (OBJECTIVES[name].title, dim): comparisons.tuned(with_defaults(settings, name, dim=dim))
        for dim in dimensions(cells, [5, 10, 25, 50, 100])
        for name in ("sgns", "sgns-ls")
    }
    tuned = waiting.as_they_come(works)
    scores = {key: fit.scores for key, fit in tuned.items()}
    tests = {RANKING: "real context above a decoy"} | WORD_TESTS
    for column, (test, measure) in zip(st.columns(len(tests)), tests.items(), strict=True):
        with column:
            sweep_chart(scores, test, "dimension", measure, screen().below(400, least=280))
            if test == RANKING:
                st.caption(f"Knowing only word frequencies scores {baseline:.3f}.")
    if len(tuned) == len(works):
        ranking = pd.Series({key: table.loc[RANKING, "score"] for key, table in scores.items()})
        st.markdown(_verdict(ranking[LOGISTIC], ranking[SQUARES]))
    if tuned:
        ridges = pd.Series({key: f"{fit.ridge:.3g}" for key, fit in tuned.items()}).unstack()
        named = ridges.rename(columns="{} dimensions".format, index="{} ridge".format)
        text_table(named.fillna(""), "ridges")
        st.caption(
            "One document in ten chooses each ridge, and another one in ten gives the score."
        )


def _verdict(logistic: pd.Series, squares: pd.Series) -> str:
    best = f"{SQUARES}'s best ranking, {squares.max():.3f} at {squares.idxmax()} dimensions"
    needed = dimension_to_reach(logistic, squares.max())
    if needed is None:
        return f"**No:** {LOGISTIC} never reaches {best}."
    answer = "Yes" if needed < squares.idxmax() else "No"
    return f"**{answer}:** {LOGISTIC} needs about {needed} dimensions to reach {best}."
