"""The slow stages behind the Fit page's "How many dimensions?"."""

import pandas as pd
import plotly.graph_objects as go

import sgnslab as sl
from sgnslab.figures.dimensions import left_out_scores
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.jobs import checkpoint, stage
from sgnslab_explorer.app.jobs.table import Progress
from sgnslab_explorer.app.state.settings import Settings


@stage("Fitting each dimension", stored=True, long=True)
def scores(settings: Settings) -> pd.DataFrame:
    def report(done: int, total: int) -> None:
        checkpoint(Progress(f"Scoring on left-out data: {done} of {total} fits", done / total))

    cells = stages.cells(settings)
    checkpoint()
    return sl.cross_validate(
        cells,
        objective=settings.objective,
        solver=settings.solver,
        ridge=settings.ridge,
        seed=settings.seed,
        options=dict(settings.options),
        on_fit=report,
        on_step=lambda step: checkpoint(),
    )


@stage("Fitting each dimension")
def answer(settings: Settings, present: int, height: int) -> tuple[go.Figure, str]:
    """The curve and its sentence. Fits that differ only in dimension share their scores."""
    table = scores(settings.at_dim(None).for_fit).result()
    return left_out_scores(table, present=present, height=height), table.attrs["summary"]
