"""A heatmap whose cells can be clicked to trace them: `screen.js` reports the click."""

from dataclasses import replace
from typing import Any

import sgnslab as sl
from sgnslab.figures.heatmaps import heatmap, scale_for
from sgnslab.inspection import matrices
from sgnslab_explorer.compute import stages
from sgnslab_explorer.panels import waiting
from sgnslab_explorer.panels.common import quick_chart
from sgnslab_explorer.state import params
from sgnslab_explorer.state.settings import Settings


def shown_words(settings: Settings, counts: sl.Counts) -> list[str] | None:
    """The visitor's words, or else ones that make a telling picture."""
    chosen = list(dict.fromkeys(params.known_words(params.WORDS, counts)))
    return chosen or waiting.ready(stages.opening_words(settings.counting))


def show(
    quantity: str,
    settings: Settings,
    counts: sl.Counts,
    words: list[str] | None,
    key: str,
    *,
    box: int | None = None,
    **look: Any,
) -> None:
    """Draw a quantity for `words`, or for the whole matrix if they are None.

    `box` is the width to fill, if the cells are to be sized for another.
    """
    cells, needs_model = stages.cells_of(counts, settings), quantity in matrices.OF_MODEL
    objective = stages.objective(settings, cells)
    if words is None:
        matrix = waiting.ready(stages.whole_matrix(quantity, _deciding(quantity, settings)))
    elif needs_model:
        model = waiting.ready(stages.model(settings))
        matrix = None if model is None else matrices.for_words(quantity, cells, words, model)
    else:
        matrix = matrices.for_words(quantity, cells, words, objective=objective)
    if matrix is None:
        return
    look.setdefault("chosen", params.known_words(params.CELL, counts) or None)
    figure = heatmap(matrix, scale_for(matrix, cells, objective), **look)
    quick_chart(figure, key, width=box or look["width"])


def _deciding(quantity: str, settings: Settings) -> Settings:
    """Only the settings that decide a quantity, so that equal pictures share their work."""
    if quantity in matrices.OF_MODEL:
        return settings.for_fit
    if quantity in matrices.OF_OBJECTIVE:
        return replace(settings.unfitted, objective=settings.objective).for_fit
    return settings.unfitted
