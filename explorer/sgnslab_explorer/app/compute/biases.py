"""SGNS at a few dimensions, with biases and without."""

from dataclasses import replace
from itertools import product

import pandas as pd
import plotly.graph_objects as go

from sgnslab.diagnostics.biases import WITH, WITHOUT, biases_alone, verdict
from sgnslab.figures.biases import bias_bars
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.jobs import checkpoint, stage
from sgnslab_explorer.app.jobs.table import Progress
from sgnslab_explorer.app.state.settings import Settings

FIRST_DIMS = (1, 2, 3)
OPTIONS = {WITHOUT: (), WITH: (("biases", True),)}


def compared(view: Settings) -> Settings:
    """The SGNS fit whose dimension and biases vary, which is the same with biases on or off."""
    return replace(view.with_objective("sgns"), solver=None, options=())


@stage("Fitting with biases and without", stored=True)
def shares(settings: Settings) -> pd.DataFrame:
    """Deviance explained, by dimension. With no vectors and no biases it is the null model's."""
    cells = stages.cells(settings)
    size = cells.counts.max_dim
    own = settings.dim_for(size)
    dims = [dim for dim in FIRST_DIMS if dim < own] + [own]
    table = pd.DataFrame(0.0, [0, *dims], list(OPTIONS))
    alone = biases_alone(cells, lambda _: checkpoint())
    table.loc[0, WITH] = cells.deviance_explained(*alone.biased_factors)
    for done, (dim, name) in enumerate(fits := list(product(dims, OPTIONS))):
        checkpoint(Progress(f"Fit {done + 1} of {len(fits)}", done / len(fits)))
        each = replace(settings.at_dim(dim, size), options=OPTIONS[name])
        table.loc[dim, name] = stages.deviance_explained(each).result()
    return table


@stage("Fitting with biases and without")
def answer(settings: Settings, height: int) -> tuple[go.Figure, str]:
    table = shares(settings).result()
    return bias_bars(table, height=height), verdict(table)
