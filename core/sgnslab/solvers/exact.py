"""SGNS with no sampling: the loss and gradient over all V² cells, by matrix products.

A tile of rows takes three products and one kernel:

    θ = W Cᵀ,    R = ∂loss/∂θ,    ∂loss/∂W = R C,    ∂loss/∂C = Σ over tiles of Rᵀ W
"""

from collections.abc import Callable, Iterator

import numpy as np

from sgnslab.arrays import Floats
from sgnslab.cells import Cells
from sgnslab.objectives.sgns import response_matrix
from sgnslab.solvers import lbfgs
from sgnslab.solvers.linalg import gram_axes, squared_norm
from sgnslab.solvers.logistic import logistic_tile, unweighted_tile
from sgnslab.solvers.start import logit_start
from sgnslab.solvers.task import Iterate, Solver, Task
from sgnslab.tiles import map_tiles

# Overwrites the θ of some rows with ∂loss/∂θ, and returns their loss.
TileLoss = Callable[[slice, Floats], float]
# Given W and C, a rough inverse Hessian for each.
Preconditioner = Callable[[Floats, Floats], tuple[lbfgs.Linear, lbfgs.Linear]]


def sgns_tile_loss(cells: Cells) -> TileLoss:
    """SGNS's loss, a tile at a time."""
    n_wc = cells.counts.matrix
    k_n_w, noise = cells.k_n_w.astype(np.float32), cells.noise.astype(np.float32)

    def tile_loss(rows: slice, theta: Floats) -> float:
        indptr = n_wc.indptr[rows.start : rows.stop + 1]
        return logistic_tile(theta, n_wc.data, n_wc.indices, indptr, k_n_w[rows], noise)

    return tile_loss


def loss_and_gradient(
    tile_loss: TileLoss, W: Floats, C: Floats, threads: int | None = None
) -> tuple[float, Floats, Floats]:
    """One pass over every cell: the loss, ∂loss/∂W and ∂loss/∂C."""
    loss, grad_w, grad_c = 0.0, np.empty_like(W), np.zeros_like(C)

    def tile(rows: slice) -> tuple[float, Floats]:
        theta = W[rows] @ C.T
        part = tile_loss(rows, theta)
        np.matmul(theta, C, out=grad_w[rows])
        return part, theta.T @ W[rows]

    for part, grad_c_part in map_tiles(tile, len(W), threads):
        loss += part
        grad_c += grad_c_part
    return loss, grad_w, grad_c


def row_preconditioner(other: Floats, n_other: Floats, n_own: Floats, ridge: float) -> lbfgs.Linear:
    """Divide each row by its rough Hessian: its count times the other factor's Gram matrix.

    Near the optimum a cell's curvature, weight σ(θ) σ(−θ), is about 0.7 n_wc, and n_wc is about
    n_w n_c / |D|. So all rows share one Gram matrix, and its axes make every Hessian diagonal.
    """
    values, axes = gram_axes(other, n_other / n_other.sum())
    values = np.maximum(values, 1e-3 * values[-1] + 1e-6)  # an unused axis would get a huge step
    mass = 0.7 * np.maximum(n_own, 1e-3).astype(other.dtype)
    inverse = 1 / (np.outer(mass, values) + ridge)
    return lambda gradient: (gradient @ axes * inverse) @ axes.T


def by_counts(n_w: Floats, n_c: Floats, ridge: float) -> Preconditioner:
    """`row_preconditioner` for both factors, given the row and column sums of weight × x."""
    return lambda W, C: (
        row_preconditioner(C, n_c, n_w, ridge),
        row_preconditioner(W, n_w, n_c, ridge),
    )


def descend(
    task: Task, tile_loss: TileLoss, precondition: Preconditioner, W: Floats, C: Floats
) -> Iterator[Iterate]:
    """Minimise a loss of θ plus ridge/2 (|W|² + |C|²) by L-BFGS, on W stacked over C."""
    size, ridge = len(W), task.ridge

    def evaluate(x: Floats) -> lbfgs.Point:
        loss, grad_w, grad_c = loss_and_gradient(tile_loss, x[:size], x[size:], task.threads)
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
    return descend(task, sgns_tile_loss(task.cells), precondition, *logit_start(task))


def _run_unweighted(task: Task) -> Iterator[Iterate]:
    x = response_matrix(task.cells)

    def tile_loss(rows: slice, theta: Floats) -> float:
        return unweighted_tile(theta, x.data, x.indices, x.indptr[rows.start : rows.stop + 1])

    precondition = by_counts(x.sum(axis=1), x.sum(axis=0), task.ridge)
    return descend(task, tile_loss, precondition, *logit_start(task))


SGNS_EXACT = Solver(_run, options={"weighted": True})
