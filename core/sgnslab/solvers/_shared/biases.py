"""SGNS with θ = b_w + b_c + v_w · v_c. A solver moves each vector with its bias as a last column.

The biases have no ridge, so they can take over the vectors' mean at no cost. The ridge is
therefore on the centred vectors, and those are what a fit returns.
"""

from dataclasses import replace

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._kernels.lbfgs import Linear
from sgnslab._kernels.linalg import balanced, squared_norm
from sgnslab._kernels.passes import Pass
from sgnslab._kernels.preconditioners import row_preconditioner
from sgnslab.cells import Cells
from sgnslab.solvers._shared.start import FLOOR, logit_start
from sgnslab.solvers._shared.task import Iterate, Task


def biased_pass(one_pass: Pass) -> Pass:
    """A pass for (W, b_w) and (C, b_c), from the product of (W, b_w, 1) and (C, 1, b_c)."""

    def with_biases(W: Floats, C: Floats) -> tuple[float, Floats, Floats]:
        dim = W.shape[1] - 1
        loss, grad_w, grad_c = one_pass(np.insert(W, dim + 1, 1, 1), np.insert(C, dim, 1, 1))
        return loss, grad_w[:, :-1], np.delete(grad_c, dim, 1)

    return with_biases


def biased_preconditioner(other: Floats, n_other: Floats, n_own: Floats, ridge: float) -> Linear:
    """`row_preconditioner` with a bias. Centring the other factor uncouples bias and vector."""
    mean = (n_other / n_other.sum()).astype(other.dtype) @ other[:, :-1]
    for_vectors = row_preconditioner(other[:, :-1] - mean, n_other, n_own, ridge)
    curvature = 0.7 * np.maximum(n_own, n_own[n_own > 0].min()).astype(other.dtype)

    def precondition(gradient: Floats) -> Floats:
        vectors = for_vectors(gradient[:, :-1] - np.outer(gradient[:, -1], mean))
        return np.column_stack([vectors, gradient[:, -1] / curvature - vectors @ mean])

    return precondition


def biased_logit_start(task: Task) -> tuple[Floats, Floats]:
    """(W, b_w) and (C, b_c) with θ near PMI − log k: the task's own start, or an SVD."""
    cells, start = task.cells, task.start
    if start is not None and start.word_biases is not None and start.context_biases is not None:
        shift = np.log(start.settings["k"] / cells.k) * (cells.counts.n_w > 0)
        b_w = (start.word_biases + shift).astype(np.float32)
        W, C = start.factors
        return np.column_stack([W, b_w]), np.column_stack([C, start.context_biases])
    # Two dimensions of a start without biases hold little but the means of rows and columns.
    spare = 0 if start else min(2, cells.counts.max_dim - task.dim)
    W, C = (np.pad(f, [(0, 0), (0, 1)]) for f in logit_start(replace(task, dim=task.dim + spare)))
    if start is None:
        # That start has a floor. A context far rarer than its noise lies well below it, and the
        # first step would overshoot, with no ridge to bring its bias back.
        n_c, drawn = cells.counts.n_c, cells.noise > 0
        share = np.maximum(n_c, n_c[n_c > 0].min())[drawn] / cells.counts.total
        C[drawn, -1] = np.minimum(np.log(share / cells.noise[drawn] / FLOOR), 0)
    p_w = cells.counts.n_w / cells.counts.total
    W, C = _centred(W, C, p_w, cells.noise)
    roots = [np.sqrt(p, dtype=np.float32)[:, None] for p in (p_w, cells.noise)]
    scaled = balanced(roots[0] * W[:, :-1], roots[1] * C[:, :-1])
    W, C = (
        np.column_stack([vectors[:, : task.dim] / np.maximum(root, 1e-9), factor[:, -1]])
        for vectors, root, factor in zip(scaled, roots, (W, C), strict=True)
    )
    return balanced_vectors(cells, W, C)


def penalised(factor: Floats, mass: Floats) -> Floats:
    """What the ridge pulls to zero: the centred vectors, and not the bias."""
    centred = factor - np.outer(mass > 0, factor[mass > 0].mean(axis=0))
    centred[:, -1] = 0
    return centred


def balanced_vectors(cells: Cells, W: Floats, C: Floats) -> tuple[Floats, Floats]:
    """The same θ from the shortest vectors."""
    W, C = _centred(W, C, np.sign(cells.counts.n_w), np.sign(cells.noise))
    W[:, :-1], C[:, :-1] = balanced(W[:, :-1], C[:, :-1])
    return W, C


def biased_iterate(task: Task, W: Floats, C: Floats, loss: float) -> Iterate:
    """Centred vectors, and their biases apart."""
    W, C = _centred(W, C, np.sign(task.cells.counts.n_w), np.sign(task.cells.noise))
    penalty = task.ridge / 2 * squared_norm(W[:, :-1], C[:, :-1])
    return Iterate(W[:, :-1], C[:, :-1], loss, penalty, W[:, -1].copy(), C[:, -1].copy())


def _centred(W: Floats, C: Floats, mass_w: Floats, mass_c: Floats) -> tuple[Floats, Floats]:
    """The same θ from vectors and context biases whose means are zero. Empty rows stay at zero."""
    W, C, has_w, has_c = W.copy(), C.copy(), mass_w > 0, mass_c > 0
    mean = (mass_w / mass_w.sum()).astype(W.dtype) @ W[:, :-1]
    W[has_w, :-1] -= mean
    C[:, -1] += C[:, :-1] @ mean
    mean = (mass_c / mass_c.sum()).astype(C.dtype) @ C
    C[has_c] -= mean
    W[has_w, -1] += W[has_w, :-1] @ mean[:-1] + mean[-1]
    return W, C
