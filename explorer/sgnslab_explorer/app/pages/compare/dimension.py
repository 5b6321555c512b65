"""A sweep of the dimension: the logistic loss against least squares, each at its best ridge."""

from collections.abc import Mapping

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab.objectives import OBJECTIVES
from sgnslab_explorer.app.compute import comparisons
from sgnslab_explorer.app.compute.comparisons import RANKING, Scores
from sgnslab_explorer.app.pages.compare import verdicts
from sgnslab_explorer.app.pages.compare.parts import (
    WORD_TESTS,
    dimensions,
    sweep_chart,
    with_defaults,
)
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.panels.tables import text_table
from sgnslab_explorer.app.state.settings import Settings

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
    finished = len(tuned) == len(works)
    for column, (test, measure) in zip(st.columns(len(tests)), tests.items(), strict=True):
        with column:
            drawn = sweep_chart(
                scores, test, "dimension", measure, screen().below(430, least=260), settings
            )
            if drawn and test == RANKING:
                st.caption(f"Knowing only word frequencies scores {baseline:.3f}.")
            if drawn and finished:
                margin = verdicts.RANKING_MARGIN if test == RANKING else verdicts.WORD_MARGIN
                st.caption(verdicts.by_dimension(_sweeps(scores, test), margin))
    if finished:
        st.markdown(_verdict(_sweeps(scores, RANKING), baseline))
    if tuned:
        ridges = pd.Series({key: f"{fit.ridge:.3g}" for key, fit in tuned.items()}).unstack()
        named = ridges.rename(columns="{} dimensions".format, index="{} ridge".format)
        text_table(named.fillna(""), "ridges")
        st.caption(
            "One document in ten chooses each ridge, and another one in ten gives the score. "
            f"{verdicts.rule(verdicts.RANKING_MARGIN)} In a word test it must be above "
            f"{verdicts.WORD_MARGIN:g}."
        )


def _sweeps(scores: Mapping[tuple[str, int], Scores], test: str) -> dict[str, verdicts.Sweep]:
    return {
        method: {dim: found[test] for (name, dim), found in scores.items() if name == method}
        for method in (LOGISTIC, SQUARES)
    }


def _verdict(rankings: dict[str, verdicts.Sweep], baseline: float) -> str:
    scores = [score for sweep in rankings.values() for score in sweep.values()]
    if not all(len(score.resampled) for score in scores):
        return f"{verdicts.TOO_CLOSE} too few words are ranked to tell the two apart."
    if max(score.value for score in scores) <= baseline + verdicts.RANKING_MARGIN:
        return f"{verdicts.TOO_CLOSE} neither ranks better than word frequencies alone."
    return verdicts.fewer_dimensions(rankings)
