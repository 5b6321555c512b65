"""The example of a new objective, as this release's manual gave it."""

# ruff: noqa: E402
import numpy as np

from sgnslab.objectives.sgns import SGNS


class Exponential(SGNS):
    title = "Exponential"
    summary = "The same responses and weights, under the exponential loss."
    formula = r"\sum_{w,c} n_{wc}\,e^{-\theta_{wc}/2} + m_{wc}\,e^{\theta_{wc}/2}"

    def cell_losses(self, block, theta):
        return block.n_wc * np.exp(-theta / 2) + block.negatives * np.exp(theta / 2)

    def null_loss(self, cells):  # at θ = −log k; the stopping rule measures progress from here
        return 2 * np.sqrt(cells.k) * cells.counts.total


from functools import partial

from sgnslab.solvers.passes import TileLoss, loss_and_gradient
from sgnslab.solvers.preconditioners import by_counts
from sgnslab.solvers.start import logit_start

from sgnslab.solvers.exact import descend


def run(task):
    cells = task.cells

    def kernel(tile, theta):
        block, root_odds = cells.block(*tile), np.exp(theta / 2, dtype=np.float64)
        real, noise = block.n_wc / root_odds, block.negatives * root_odds
        theta[:] = (noise - real) / 2
        return np.sum(real + noise)

    one_pass = partial(loss_and_gradient, TileLoss(kernel), threads=task.threads)
    precondition = by_counts(cells.counts.n_w, cells.counts.n_c, task.ridge)
    return descend(task, one_pass, precondition, *logit_start(task))


from sgnslab.solvers.task import Solver

import sgnslab as sl
from sgnslab.objectives import OBJECTIVES
from sgnslab.solvers import SOLVERS

OBJECTIVES["exponential"] = Exponential()
SOLVERS["exponential"] = {"exact": Solver(run)}

cells = sl.Cells(sl.count(sl.load_sample("tiny")))
model = sl.fit(cells, objective="exponential", ridge=0)
cells.deviance_explained(*model.factors)  # → 1.0
