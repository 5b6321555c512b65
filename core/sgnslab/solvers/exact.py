"""SGNS with no sampling: L-BFGS on the loss and gradient over all V² cells."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from sgnslab.arrays import Floats
from sgnslab.errors import true_or_false
from sgnslab.objectives.sgns import response_matrix
from sgnslab.solvers import lbfgs
from sgnslab.solvers.linalg import squared_norm
from sgnslab.solvers.logistic_tiles import sgns_tile_loss, unweighted_loss
from sgnslab.solvers.on_cluster import cluster_pass
from sgnslab.solvers.passes import Pass, loss_and_gradient
from sgnslab.solvers.preconditioners import Preconditioner, by_counts
from sgnslab.solvers.start import logit_start
from sgnslab.solvers.task import Iterate, Solver, Task


def sgns_pass(task: Task) -> Pass:
    """SGNS's pass over every cell: on the task's cluster if it has one, else on threads."""
    if task.blocks is not None:
        return cluster_pass(task.blocks, task.cells.k_n_w, task.cells.noise)
    return partial(loss_and_gradient, sgns_tile_loss(task.cells), threads=task.threads)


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
    precondition = by_counts(x.sum(axis=1), x.sum(axis=0), task.ridge)
    one_pass = partial(loss_and_gradient, unweighted_loss(x), threads=task.threads)
    return descend(task, one_pass, precondition, *logit_start(task))


SGNS_EXACT = Solver(
    _run, clusters=True, options={"weighted": True}, checks={"weighted": true_or_false}
)
