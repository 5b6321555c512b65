"""L-BFGS for any smooth loss of θ = W Cᵀ, and SGNS's own such loss."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._kernels import lbfgs
from sgnslab._kernels.linalg import squared_norm
from sgnslab._kernels.logistic import logistic_loss
from sgnslab._kernels.passes import Pass, TileLoss, loss_and_gradient
from sgnslab._kernels.preconditioners import Preconditioner
from sgnslab.cells import Cells
from sgnslab.cluster.passes import cluster_pass
from sgnslab.solvers._shared.task import Iterate, Task


def sgns_tile_loss(cells: Cells) -> TileLoss:
    """SGNS's loss and its derivative, a tile of cells at a time."""
    return logistic_loss(cells.counts.matrix, cells.k_n_w, cells.noise)


def sgns_pass(task: Task) -> Pass:
    """SGNS's pass over every cell: on the task's cluster if it has one, else on threads."""
    if task.blocks is not None:
        return cluster_pass(task.blocks, task.cells.k_n_w, task.cells.noise)
    return partial(loss_and_gradient, sgns_tile_loss(task.cells), threads=task.threads)


def minimize_loss(
    task: Task,
    one_pass: Pass,
    precondition: Preconditioner,
    W: Floats,
    C: Floats,
    penalised: Callable[[Floats], Floats] = lambda x: x,
) -> Iterator[Iterate]:
    """Minimise a loss of θ plus ridge/2 (|W|² + |C|²) by L-BFGS, on W stacked over C.

    `penalised` projects that stack on the part which has the ridge.
    """
    size, ridge = len(W), task.ridge

    def evaluate(x: Floats) -> lbfgs.Point:
        loss, grad_w, grad_c = one_pass(x[:size], x[size:])
        gradient = ridge * (shrunk := penalised(x))
        gradient[:size] += grad_w
        gradient[size:] += grad_c
        return lbfgs.Point(x, loss, ridge / 2 * squared_norm(shrunk), gradient)

    def inverse_hessian(x: Floats) -> lbfgs.Linear:
        for_w, for_c = precondition(x[:size], x[size:])
        return lambda g: np.vstack([for_w(g[:size]), for_c(g[size:])])

    for point in lbfgs.minimize(np.vstack([W, C]), evaluate, inverse_hessian):
        yield Iterate(point.x[:size], point.x[size:], point.loss, point.penalty)
