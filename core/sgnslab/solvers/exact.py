"""SGNS with no sampling: L-BFGS on the loss and gradient over all V² cells."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._checks import true_or_false
from sgnslab._kernels.lbfgs import Linear
from sgnslab._kernels.logistic import unweighted_loss
from sgnslab._kernels.passes import loss_and_gradient
from sgnslab._kernels.preconditioners import by_counts
from sgnslab.objectives.sgns import response_matrix
from sgnslab.solvers._shared import biases
from sgnslab.solvers._shared.smooth import minimize_loss, sgns_pass
from sgnslab.solvers._shared.start import logit_start
from sgnslab.solvers._shared.task import Iterate, Solver, Task


def _run(task: Task) -> Iterator[Iterate]:
    if not task.options["weighted"]:
        return _run_unweighted(task)
    if task.options.get("biases"):
        return _run_biased(task)
    precondition = by_counts(task.cells.counts.n_w, task.cells.counts.n_c, task.ridge)
    return minimize_loss(task, sgns_pass(task), precondition, *logit_start(task))


def _run_biased(task: Task) -> Iterator[Iterate]:
    n_w, n_c = task.cells.counts.n_w, task.cells.counts.n_c

    def precondition(W: Floats, C: Floats) -> tuple[Linear, Linear]:
        for_w = biases.biased_preconditioner(C, n_c, n_w, task.ridge)
        return for_w, biases.biased_preconditioner(W, n_w, n_c, task.ridge)

    def penalised(x: Floats) -> Floats:
        W, C = np.split(x, [len(n_w)])
        return np.vstack([biases.penalised(W, n_w), biases.penalised(C, task.cells.noise)])

    one_pass, (W, C) = biases.biased_pass(sgns_pass(task)), biases.biased_logit_start(task)
    for point in minimize_loss(task, one_pass, precondition, W, C, penalised):
        yield biases.biased_iterate(task, point.W, point.C, point.loss)


def _run_unweighted(task: Task) -> Iterator[Iterate]:
    x = response_matrix(task.cells)
    precondition = by_counts(x.sum(axis=1), x.sum(axis=0), task.ridge)
    one_pass = partial(loss_and_gradient, unweighted_loss(x), threads=task.threads)
    return minimize_loss(task, one_pass, precondition, *logit_start(task))


SGNS_EXACT = Solver(
    _run, clusters=True, options={"weighted": True}, checks={"weighted": true_or_false}
)
