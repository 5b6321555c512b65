"""Words between two sets of poles, on one axis or two."""

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab.views import charts, data
from sgnslab_explorer.app.compute import word_stages
from sgnslab_explorer.app.pages.word import parts
from sgnslab_explorer.app.panels import live, waiting
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.panels.tables import csv_button
from sgnslab_explorer.app.state import url
from sgnslab_explorer.app.state.settings import Settings
from sgnslab_explorer.app.state.uploads import title_of

LEFT, RIGHT, BOTTOM, TOP, PLACED = (
    url.words(name, range(1, 41)) for name in ("left", "right", "bottom", "top", "placed")
)
INTERVAL = "rgba(86, 180, 233, 0.55)"  # pale, since labels lie over it
EXAMPLE = (
    ("war", "enemy"),
    ("peace", "friend"),
    ("army", "navy", "treaty", "trade", "freedom", "tax"),
)


def show(settings: Settings, cells: sl.Cells, word: str) -> None:
    has_example = all(each in cells.counts.corpus.spellings for words in EXAMPLE for each in words)
    usual = EXAMPLE if has_example else ((), (), ())
    with st.container(horizontal=True):
        across = parts.words_box("Left", LEFT, usual[0]), parts.words_box("Right", RIGHT, usual[1])
        up = parts.words_box("Bottom (optional)", BOTTOM), parts.words_box("Top (optional)", TOP)
        cluster = parts.unit_box(cells.counts.corpus.metadata)
    words = (word, *parts.words_box("More words to place", PLACED, usual[2]))
    if not all(across):
        st.info(
            "Type some words for each end of the axis, such as “war, enemy” and “peace, friend”."
        )
        return
    axes = [across, up] if all(up) else [across]
    answers = []
    for low, high in axes:
        if (
            found := waiting.ready(word_stages.on_axis(settings, cluster, words, high, low))
        ) is None:
            return
        answers.append(found)
    tables = [answer.table for answer in answers]
    parts.sentence(" ".join(answer.sentence for answer in answers))
    names = [f"← {', '.join(low)}   ·   {', '.join(high)} →" for low, high in axes]
    view = charts.figures("single", charts=[_chart(tables, names)])
    about = title_of(settings.counting.corpus)
    live.show(
        view | {"height": screen().below(370, least=300), "about": about},
        data.state(),
        "axes",
        follows=(),
    )
    st.caption(
        "A position is a cosine with the axis. Lines are 95% intervals, from resampling the units."
    )
    csv_button(pd.concat(tables, keys=names, names=["axis"]), "axes", label="CSV")


def _chart(tables: list[pd.DataFrame], names: list[str]) -> data.Data:
    x, y = tables[0], tables[-1]
    ranges = [
        charts.axis([0, *t["position"], *t["low"].dropna(), *t["high"].dropna()], name)
        for t, name in zip(tables, names, strict=True)
    ]
    if len(tables) == 1:
        x = x.sort_values("position", ascending=False)
        heights, labels = list(range(len(x))), []
        ranges.append(charts.rows(list(x.index)))
        marks = []
    else:
        heights, labels = list(y["position"]), list(x.index)
        ends = zip(x["position"], y["low"], y["high"], strict=True)
        marks = [
            charts.mark("line", INTERVAL, at, [low, high])
            for at, low, high in ends
            if pd.notna(low)
        ]
    ends = zip(heights, x["low"], x["high"], strict=True)
    marks += [
        charts.mark("line", INTERVAL, [low, high], at) for at, low, high in ends if pd.notna(low)
    ]
    marks.append(charts.mark("dots", "ink", x["position"], heights, labels=labels))
    return charts.chart("axes", "", ranges[0], ranges[1], marks)
