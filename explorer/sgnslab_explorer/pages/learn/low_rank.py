"""What a low rank loses, and how the weights decide what it keeps."""

from dataclasses import replace
from typing import Any

import streamlit as st
from scipy.special import expit

from sgnslab.figures.heatmaps import heatmap, scale_for
from sgnslab.figures.lesson.fits import error_bars
from sgnslab.inspection.matrices import for_words
from sgnslab_explorer.compute import experiments, stages
from sgnslab_explorer.pages.learn.lesson import Lesson
from sgnslab_explorer.panels import waiting
from sgnslab_explorer.panels.common import chart
from sgnslab_explorer.state import url

TITLE, SHORT = "Few dimensions force a choice", "Low rank"
DIMENSIONS = [1, 2, 3, 4, 6, 8, 16, 50]
DIM = url.choice("lesson_dim", DIMENSIONS, 2)
CHOICES = ["The heavy cells", "The lighter cells"]


def show(lesson: Lesson) -> None:
    cells, words = lesson.cells, lesson.words
    lesson.say(
        "With a dimension for every word, each cell could have its own best $\\theta$. With fewer, "
        "words must share, and that is how they come to be alike.\n\n"
        "Some cells must then be fitted badly. The weights say which."
    )
    possible = [dim for dim in DIMENSIONS if dim <= len(cells.words)]
    dim = min(DIM.get(), possible[-1])
    lesson.text.select_slider("Dimension", possible, **DIM.widget(dim, variant=f"_{possible[-1]}"))
    on = replace(lesson.settings, dim=dim)
    off = replace(on, options=(("weighted", False),))
    observed = for_words("responses", cells, words)
    with lesson.figure:
        if (errors := waiting.ready(experiments.errors(on, off))) is None:
            return
        panels = {"The responses": observed}
        for name, settings in ("Weights on", on), ("Weights off", off):
            if (model := waiting.ready(stages.model(settings))) is not None:
                fitted = for_words("fitted", cells, words, model)
                panels[name] = replace(fitted, values=expit(fitted.values))
        size: dict[str, Any] = {
            "width": lesson.width // 3 + 45,
            "height": min(lesson.width // 3 + 85, lesson.height - 190),
        }
        for column, (name, matrix) in zip(st.columns([1.22, 1, 1]), panels.items(), strict=False):
            with column:
                st.subheader(name, anchor=False)
                look: dict[str, Any] = size | {"row_labels": matrix is observed}
                chart(heatmap(matrix, scale_for(observed, cells), **look), name[-3:])
        chart(error_bars(errors, height=lesson.height - size["height"] - 45), "errors")
        st.caption("Raise the dimension, and the blocks come back one by one.")
    heavy, light = errors["weights on"]
    lesson.ask(
        "With the weights on, which cells end nearest to the θ that they want?",
        CHOICES,
        CHOICES[int(light < heavy)],
        f"The heavy ones miss by {heavy:.2f} and the others by {light:.2f}. With the weights off, "
        f"the heavy ones miss by {errors['weights off'].iloc[0]:.2f}.",
    )
