"""What several of the questions share."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab.evaluation.all_scores import score_table
from sgnslab.figures.scores import score_lines
from sgnslab.fitting import DEFAULT_DIM
from sgnslab_explorer.app.compute.comparisons import Scores
from sgnslab_explorer.app.messages import markdown_text
from sgnslab_explorer.app.panels.charts import chart
from sgnslab_explorer.app.state.settings import Settings
from sgnslab_explorer.app.state.uploads import title_of

# Test sets, and what their scores are.
WORD_TESTS = {"WordSim-353": "Spearman correlation", "Analogies, 3CosAdd": "share answered"}


def with_defaults(settings: Settings, objective: str, **changes: Any) -> Settings:
    """The same cells, dimension and seed under another objective, with its own defaults."""
    own: dict[str, Any] = {"objective": objective, "solver": None, "ridge": None, "options": ()}
    return replace(settings, **own | changes)


def dimensions(cells: sl.Cells, wanted: list[int]) -> list[int]:
    return sorted({min(dim, cells.counts.max_dim) for dim in wanted})


def sweep_chart(
    scores: Mapping[tuple[str, int], Scores],
    test: str,
    x: str,
    y_title: str,
    height: int,
    settings: Settings,
) -> bool:
    """One test's score against `x`, from the scores at each (method, x). True if it is drawn."""
    st.subheader(test, anchor=False)
    rows = [
        {"method": name, x: at, **score_table(found).loc[test]}
        for (name, at), found in scores.items()
    ]
    if not rows or not usable(table := pd.DataFrame(rows)):
        return False
    held = f"k = {settings.k}" if x != "k" else f"at most {settings.dim or DEFAULT_DIM} dimensions"
    about = f"{title_of(settings.counting.corpus)}, {held}."
    chart(score_lines(table, x, y_title, height=height), test.replace(" ", ""), test, about)
    if test in WORD_TESTS:
        coverage(table)
    return True


def usable(rows: pd.DataFrame) -> bool:
    """Whether there is a score to draw. If not, this says why."""
    if rows["score"].isna().all():
        st.info(markdown_text(f"No score: {rows['note'].iloc[0]}"))
        return False
    return True


def coverage(rows: pd.DataFrame) -> None:
    share = rows["coverage"].iloc[0]
    st.caption(f"The vocabulary covers {share:.1%} of this test. Bars are 95% intervals.")
