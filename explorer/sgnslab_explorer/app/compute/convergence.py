"""The picture and the sentence that say whether a fit converged."""

import math

import plotly.graph_objects as go

from sgnslab.diagnostics import convergence
from sgnslab.diagnostics.convergence import LossScale, Optimum
from sgnslab.figures import fits
from sgnslab.views.refits import starts_from_anchor
from sgnslab.views.settings import ANCHOR_K
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.jobs import stage
from sgnslab_explorer.app.state.settings import Settings

NEAR = 0.01  # of the optimum's gain over the null model


@stage("Fitting on to the optimum", stored=True, long=True)
def optimum(settings: Settings) -> Optimum:
    model = stages.model(settings).result()
    return convergence.optimum(stages.cells(settings), [model], stages.IN_JOB.watcher())


@stage("Fitting on to the optimum")
def answer(settings: Settings, height: int) -> tuple[go.Figure, str]:
    cells, model = stages.cells(settings), stages.model(settings).result()
    scale, best = LossScale.of(cells, model), optimum(settings).result()
    curves = {model.settings["solver"]: convergence.curve(cells, model, scale)}
    marks = {best.name: float(scale.share(best.loss))}
    said = verdict(scale, *convergence.loss_and_penalty(cells, model), best)
    if starts_from_anchor(settings, math.isqrt(cells.size)) and not settings.saved_model:
        said += f" It began from the fit at k = {ANCHOR_K}."
    return fits.share_curves(curves, scale.name, marks, height=height), said


def verdict(scale: LossScale, loss: float, penalty: float, best: Optimum) -> str:
    """A fit is judged by all that it minimises: its loss and the ridge's penalty."""
    left = loss + penalty - best.loss - best.penalty
    said = (
        f"the {scale.name} is {scale.share(loss):.2%}, against {scale.share(best.loss):.2%} "
        + (
            "at the optimum"
            if best.name == "optimum"
            else "for a longer fit that was still gaining"
        )
    ).replace("-", "−")
    if left <= NEAR * abs(scale.null - best.loss):
        return f"**{'Yes' if best.name == 'optimum' else 'Nearly'}:** {said}."
    if loss - best.loss < left / 2:
        return f"**Not yet:** {said}, where the ridge's penalty is smaller."
    return f"**Not yet:** {said}."
