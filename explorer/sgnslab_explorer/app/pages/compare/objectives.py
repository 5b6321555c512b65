"""Every objective on the same counts: maps, one word's neighbours, scores and times."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab.objectives import OBJECTIVES
from sgnslab.views import boards
from sgnslab.views.settings import MapOptions
from sgnslab_explorer.app.compute import comparisons, stages
from sgnslab_explorer.app.jobs import Work
from sgnslab_explorer.app.messages import markdown_text, message_text
from sgnslab_explorer.app.pages.compare import verdicts
from sgnslab_explorer.app.pages.compare.parts import WORD_TESTS, with_defaults
from sgnslab_explorer.app.panels import board, poor_fit, waiting
from sgnslab_explorer.app.panels.present_fit import in_own_names
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.panels.tables import text_table
from sgnslab_explorer.app.state import params
from sgnslab_explorer.app.state.settings import Settings


def show(settings: Settings, cells: sl.Cells) -> None:
    if (opening := waiting.ready(stages.opening_words(settings.map_anchor))) is None:
        return
    word = (params.known_words(params.FOCUS, cells.counts) or opening[1:] or opening)[0]
    with st.container(horizontal=True, vertical_alignment="center"):
        sought = "meanings" if settings.has_text else "neighbours"
        st.header(f"Do the objectives find the same {sought}?", anchor=False)
        st.selectbox(
            in_own_names("Word"),
            cells.words,
            width=200,
            label_visibility="collapsed",
            **params.FOCUS.widget(word, lambda chosen: (chosen,)),
        )
    rivals = {OBJECTIVES[name].title: with_defaults(settings, name) for name in OBJECTIVES}
    tests = WORD_TESTS if settings.has_text else {}
    first = comparisons.word_scores if tests else stages.model
    # Timed fits come last and one at a time, so that nothing else shares the cores with them.
    works: dict[tuple[str, str], Work[Any]] = {
        (name, kind): stage(rival)
        for kind, stage in (("scores", first), ("timed", comparisons.timed_fit))
        for name, rival in rivals.items()
    }
    done = waiting.as_they_come(works)
    settled = any(kind == "timed" for _, kind in done)  # so every score has come, or never will
    poor_fit.warn(rivals)

    height = screen().below(420, least=220)
    small = replace(boards.SMALL_MAP, map=MapOptions(params.MAP.get()), is_brief=True)
    rows = {}
    for column, (name, rival) in zip(st.columns(len(rivals)), rivals.items(), strict=True):
        with column:
            st.subheader(name, anchor=False)
            if (name, "scores") in done and (model := waiting.ready(stages.model(rival))):
                board.show(small, rival, name, height, follows=(), word=word)
                _neighbors(model, word)
                rows[name] = _row(tests, done[name, "scores"], done.get((name, "timed")))
    if rows:
        text_table(pd.DataFrame(rows), "objectives")
        if len(scores := {name: done[name, "scores"] for name in rows}) > 1 and settled:
            for test in tests:
                best = verdicts.best_of({name: found[test] for name, found in scores.items()})
                st.markdown(f"{test}: {best}")
        st.caption(
            "The maps are aligned and share their colours, so what differs is the objective."
            + f" Scores have 95% intervals. {verdicts.rule(verdicts.WORD_MARGIN)}" * bool(tests)
        )


def _neighbors(model: sl.Model, word: str) -> None:
    try:
        nearest = ", ".join(model.neighbors(word, 6).index)
        st.markdown(f"**{markdown_text(word)}**: {markdown_text(nearest)}")
    except sl.InputError as error:
        st.caption(message_text(error))


def _row(
    tests: Iterable[str], scores: comparisons.Scores, timed: sl.Model | None
) -> dict[str, str]:
    row = {}
    for test in tests:
        score = scores[test]
        text = "**{:.2f}** ({:.2f} to {:.2f})".format(score.value, *score.interval)
        row[f"{test} ({score.coverage:.1%} covered)"] = "no score" if pd.isna(score.value) else text
    return row | {"Seconds to fit": f"{timed.history['seconds'].iloc[-1]:.2f}" if timed else "…"}
