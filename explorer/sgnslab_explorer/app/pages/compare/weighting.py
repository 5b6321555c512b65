"""The logistic fit with and without its weights, beside the unweighted SVD."""

import streamlit as st

import sgnslab as sl
from sgnslab.evaluation.all_scores import score_table
from sgnslab.figures.scores import score_bars
from sgnslab_explorer.app.compute import comparisons
from sgnslab_explorer.app.pages.compare import verdicts
from sgnslab_explorer.app.pages.compare.parts import WORD_TESTS, coverage, usable, with_defaults
from sgnslab_explorer.app.panels import poor_fit, waiting
from sgnslab_explorer.app.panels.charts import chart
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.state.settings import Settings

ON, OFF = "Logistic, weighted", "Logistic, unweighted"


def show(settings: Settings, _: sl.Cells) -> None:
    st.header("Do the weights make SGNS better at analogy?", anchor=False)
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
    poor_fit.warn(rivals)
    drawn = False
    for column, (test, measure) in zip(st.columns(2), reversed(WORD_TESTS.items()), strict=True):
        found = {name: of_method[test] for name, of_method in scores.items()}
        rows = score_table(found)
        with column:
            st.subheader(test, anchor=False)
            if usable(rows):
                drawn, bars = True, rows.reset_index(names="method")
                chart(
                    score_bars(bars, measure, height=screen().below(340, least=280)),
                    measure[:5],
                    "SGNS with its weights and without",
                    settings,
                )
                if rows["score"].count() == len(rivals):
                    st.markdown(verdicts.effect_of_weights(*found.values()))
                coverage(rows)
    if drawn:
        st.caption(verdicts.rule(verdicts.WORD_MARGIN))
