"""SGNS with no sampling: the loss and gradient over all V² cells, by matrix products.

A tile of rows takes three products and one kernel:

    θ = W Cᵀ,    R = ∂loss/∂θ,    ∂loss/∂W = R C,    ∂loss/∂C = Σ over tiles of Rᵀ W
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from sgnslab.arrays import Floats
from sgnslab.cells import Cells
from sgnslab.objectives.sgns import response_matrix
from sgnslab.solvers import lbfgs
from sgnslab.solvers.linalg import gram_axes, squared_norm
from sgnslab.solvers.logistic import unweighted_tile
from sgnslab.solvers.on_cluster import cluster_pass
from sgnslab.solvers.passes import Pass, TileLoss, logistic_loss, loss_and_gradient
from sgnslab.solvers.start import logit_start
from sgnslab.solvers.task import Iterate, Solver, Task

# Given W and C, a rough inverse Hessian for each.
Preconditioner = Callable[[Floats, Floats], tuple[lbfgs.Linear, lbfgs.Linear]]


def sgns_tile_loss(cells: Cells) -> TileLoss:
    """SGNS's loss, a tile at a time."""
    return logistic_loss(cells.counts.matrix, cells.k_n_w, cells.noise)


def sgns_pass(task: Task) -> Pass:
    """SGNS's pass over every cell: on the task's cluster if it has one, else on threads."""
    if task.blocks is not None:
        return cluster_pass(task.blocks, task.cells.k_n_w, task.cells.noise)
    return partial(loss_and_gradient, sgns_tile_loss(task.cells), threads=task.threads)


def row_preconditioner(other: Floats, n_other: Floats, n_own: Floats, ridge: float) -> lbfgs.Linear:
    """Divide each row by its rough Hessian: its count times the other factor's Gram matrix.

    Near the optimum a cell's curvature, weight σ(θ) σ(−θ), is about 0.7 n_wc, and n_wc is about
    n_w n_c / |D|. So all rows share one Gram matrix, and its axes make every Hessian diagonal.
    """
    return _along_axes(*gram_axes(other, n_other / n_other.sum()), n_own, ridge)


def gram_preconditioner(gram: Floats, n_own: Floats, ridge: float) -> lbfgs.Linear:
    """`row_preconditioner` for a Gram matrix that is already formed."""
    values, axes = (part.astype(np.float32) for part in np.linalg.eigh(gram))
    return _along_axes(values, axes, n_own, ridge)


def _along_axes(values: Floats, axes: Floats, n_own: Floats, ridge: float) -> lbfgs.Linear:
    values = np.maximum(values, 1e-3 * values[-1] + 1e-6)  # an unused axis would get a huge step
    mass = 0.7 * np.maximum(n_own, 1e-3).astype(axes.dtype)
    inverse = 1 / (np.outer(mass, values) + ridge)
    return lambda gradient: (gradient @ axes * inverse) @ axes.T


def by_counts(n_w: Floats, n_c: Floats, ridge: float) -> Preconditioner:
    """`row_preconditioner` for both factors, given the row and column sums of weight × x."""
    return lambda W, C: (
        row_preconditioner(C, n_c, n_w, ridge),
        row_preconditioner(W, n_w, n_c, ridge),
    )


def descend(
    task: Task, one_pass: Pass, precondition: Preconditioner, W: Floats, C: Floats
) -> Iterator[Iterate]:
    """Minimise a loss of θ plus ridge/2 (|W|² + |C|²) by L-BFGS, on W stacked over C."""
    size, ridge = len(W), task.ridge

    def evaluate(x: Floats) -> lbfgs.Point:
        loss, grad_w, grad_c = one_pass(x[:size], x[size:])
        gradient = ridge * x
        gradient[:size] += grad_w
        gradient[size:] += grad_c
        return lbfgs.Point(x, loss, ridge / 2 * squared_norm(x), gradient)

    def inverse_hessian(x: Floats) -> lbfgs.Linear:
        for_w, for_c = precondition(x[:size], x[size:])
        return lambda g: np.vstack([for_w(g[:size]), for_c(g[size:])])

    for point in lbfgs.minimize(np.vstack([W, C]), evaluate, inverse_hessian):
        yield Iterate(point.x[:size], point.x[size:], point.loss, point.penalty)


def _run(task: Task) -> Iterator[Iterate]:
    if not task.options["weighted"]:
        return _run_unweighted(task)
    precondition = by_counts(task.cells.counts.n_w, task.cells.counts.n_c, task.ridge)
    return descend(task, sgns_pass(task), precondition, *logit_start(task))


def _run_unweighted(task: Task) -> Iterator[Iterate]:
    x = response_matrix(task.cells)

    def tile_loss(rows: slice, theta: Floats) -> float:
        return unweighted_tile(theta, x.data, x.indices, x.indptr[rows.start : rows.stop + 1])

    precondition = by_counts(x.sum(axis=1), x.sum(axis=0), task.ridge)
    one_pass = partial(loss_and_gradient, tile_loss, threads=task.threads)
    return descend(task, one_pass, precondition, *logit_start(task))


SGNS_EXACT = Solver(_run, clusters=True, options={"weighted": True})
