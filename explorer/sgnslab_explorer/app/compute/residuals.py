"""Stages for "Where does it fit badly?". Each picture comes with its sentence."""

from html import escape

import pandas as pd
import plotly.graph_objects as go
from scipy.special import expit

import sgnslab as sl
from sgnslab.diagnostics import envelope
from sgnslab.diagnostics.residuals import labels_of, rounded, sampled_cells
from sgnslab.diagnostics.trace import one_cell
from sgnslab.figures import residuals as figures
from sgnslab.views import trace
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.jobs import checkpoint, stage
from sgnslab_explorer.app.jobs.table import Progress
from sgnslab_explorer.app.state.settings import Settings

LISTED = 10
PASSAGES = 3


def _fit(settings: Settings) -> tuple[sl.Cells, sl.Model]:
    return stages.cells(settings), stages.model(settings).result()


@stage("Finding the worst cells")
def worst(settings: Settings, kind: str) -> pd.DataFrame:
    cells, model = _fit(settings)
    checkpoint()
    return sl.worst_cells(cells, model, n=LISTED, kind=kind)


@stage("Drawing the residuals")
def heatmap(settings: Settings, kind: str, width: int, height: int) -> tuple[go.Figure, str]:
    listed = worst(settings, kind).result()
    figure = figures.beside_responses(
        *_fit(settings), *labels_of(listed), kind, width=width, height=height
    )
    return figure, listed.attrs["summary"]


@stage("Drawing the residuals")
def against_fitted(settings: Settings, kind: str, height: int) -> tuple[go.Figure, str]:
    listed, sample = worst(settings, kind).result(), sampled_cells(*_fit(settings), kind=kind)
    return figures.against_fitted(sample, listed, kind, height=height), listed.attrs["summary"]


@stage("Simulating", stored=True, long=True)
def simulated(settings: Settings, kind: str) -> pd.DataFrame:
    def report(done: int) -> None:
        text = f"Fitting simulated table {done + 1} of {envelope.SIMULATIONS}"
        checkpoint(Progress(text, done / envelope.SIMULATIONS))

    return sl.residual_envelope(*_fit(settings), kind=kind, on_simulation=report)


@stage("Simulating")
def qq_plot(settings: Settings, kind: str, height: int) -> tuple[go.Figure, str]:
    quantiles = simulated(settings, kind).result()
    return figures.qq_plot(quantiles, kind, height=height), quantiles.attrs["summary"]


@stage("Tracing the cell")
def traced(settings: Settings, kind: str, word: str, context: str) -> str:
    """HTML of a cell's arithmetic and, for a text, of some of its passages."""
    cells, model = _fit(settings)
    cell = one_cell(cells, word, context)
    chance = expit(theta := model.fitted_pairs([word], [context]).item())
    residual = sl.residuals(cells, model, kind=kind, words=[word], contexts=[context]).iloc[0, 0]
    n, m, weight, expected = map(
        rounded, (cell.n_wc, cell.negatives, cell.weight, cell.weight * chance)
    )
    sums = (
        f"{n} real pairs + {m} negatives = {weight} trials<br>"
        f"The fit expects {weight} × σ({theta:.2f}) = {expected} real pairs<br>"
        f"The {figures.TITLES[kind]} is <b>{residual:.2f}</b>"
    ).replace("-", "−")
    parts = [f"<p><b>{escape(cell.word)}, {escape(cell.context)}</b><br>{sums}</p>"]
    if cells.counts.has_text:
        found = stages.pair_in_text(settings, word, context).result().found
        parts.append(f"<p>Occurrences in the text: {found.occurrences:,}</p>")
        parts += [trace.quoted(each, cells.counts.corpus) for each in found.passages[:PASSAGES]]
    return f'<div class="passages">{"".join(parts)}</div>'
