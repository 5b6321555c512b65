"""SGNS at a few dimensions, with biases and without."""

from dataclasses import replace

import pandas as pd
import plotly.graph_objects as go

from sgnslab.diagnostics.biases import WITH, WITHOUT, biases_alone, verdict
from sgnslab.figures.biases import bias_bars
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.jobs import checkpoint, stage
from sgnslab_explorer.app.state.settings import Settings

LABEL = "Fitting with biases and without"
FIRST_DIMS = (1, 2)
OPTIONS = {WITHOUT: (), WITH: (("biases", True),)}


def compared(view: Settings) -> Settings:
    """The SGNS fit whose dimension and biases vary, which is the same with biases on or off."""
    return replace(view.with_objective("sgns"), solver=None, options=())


@stage(LABEL, stored=True)
def share_of_biases(settings: Settings) -> float:
    cells = stages.cells(settings)
    checkpoint()
    return cells.deviance_explained(*biases_alone(cells, lambda _: checkpoint()).biased_factors)


@stage(LABEL, stored=True)
def shares_at(settings: Settings) -> list[float]:
    """Deviance explained at one dimension, without biases and with them."""
    fits = (replace(settings, options=options) for options in OPTIONS.values())
    return [stages.deviance_explained(each).result() for each in fits]


@stage(LABEL)
def shares(settings: Settings) -> pd.DataFrame:
    """Deviance explained, by dimension. With no vectors and no biases it is the null model's."""
    size = stages.cells(settings).counts.max_dim
    own = settings.dim_for(size)
    rows = {0: [0.0, share_of_biases(settings.at_dim(None)).result()]}
    for dim in *(dim for dim in FIRST_DIMS if dim < own), own:
        rows[dim] = shares_at(settings.at_dim(dim, size)).result()
    return pd.DataFrame.from_dict(rows, "index", columns=list(OPTIONS))


@stage(LABEL)
def answer(settings: Settings, height: int) -> tuple[go.Figure, str]:
    table = shares(settings).result()
    return bias_bars(table, height=height), verdict(table)
