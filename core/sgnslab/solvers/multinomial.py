"""Skip-gram's full softmax, fitted exactly: `exact`'s products and optimiser, with another loss."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from sgnslab._arrays import Floats, Integers
from sgnslab._kernels.compiling import kernel
from sgnslab._kernels.lbfgs import Linear
from sgnslab._kernels.logistic import exp_negative
from sgnslab._kernels.passes import Tile, TileLoss, loss_and_gradient
from sgnslab._kernels.preconditioners import row_preconditioner
from sgnslab.solvers._shared.smooth import minimize_loss
from sgnslab.solvers._shared.start import softmax_start
from sgnslab.solvers._shared.task import Iterate, Solver, Task

f32 = np.float32


@kernel(fastmath=True, error_model="numpy")
def softmax_tile(
    theta: Floats,
    largest: Floats,
    n_wc: Floats,
    indices: Integers,
    indptr: Integers,
    biases: Floats,
) -> float:
    """Overwrite a tile of θ with ∂loss/∂θ = n_w softmax θ − n_wc, and return its loss.

    `largest` holds each row's largest θ. `biases` receives log n_w − logsumexp θ for each row.
    """
    total = 0.0
    for w in range(theta.shape[0]):
        row, top = theta[w], largest[w]
        seen = range(np.uint64(indptr[w]), np.uint64(indptr[w + 1]))
        n_w, z = 0.0, f32(0)
        for p in seen:
            n_w += n_wc[p]
            total += n_wc[p] * (top - row[np.uint64(indices[p])])
        for c in range(row.size):
            e = exp_negative(top - row[c])
            row[c] = e
            z += e
        scale = f32(n_w / z)
        for c in range(row.size):
            row[c] *= scale
        for p in seen:
            row[np.uint64(indices[p])] -= f32(n_wc[p])
        total += n_w * np.log(np.float64(z))
        biases[w] = np.log(scale) - top if n_w > 0 else 0
    return total


def _run(task: Task) -> Iterator[Iterate]:
    counts = task.cells.counts
    n_wc, n_w, n_c = counts.matrix, counts.n_w, counts.n_c
    biases = np.zeros(n_wc.shape[0], f32)

    def on_tile(tile: Tile, theta: Floats) -> float:
        rows = tile[0]
        indptr = n_wc.indptr[rows.start : rows.stop + 1]
        return softmax_tile(theta, theta.max(axis=1), n_wc.data, n_wc.indices, indptr, biases[rows])

    def precondition(W: Floats, C: Floats) -> tuple[Linear, Linear]:
        # Moving every context alike changes no softmax. So a word's curvature is the covariance of
        # C, and steps keep C's mean at zero, where the ridge is least.
        for_w = row_preconditioner(C - (n_c / counts.total).astype(f32) @ C, n_c, n_w, task.ridge)
        for_c = row_preconditioner(W, n_w, n_c, task.ridge)
        return for_w, lambda gradient: _centred(for_c(_centred(gradient)))

    W, C = task.start.factors if task.start else softmax_start(task)
    whole_rows = TileLoss(on_tile, width=len(C))  # a softmax sums over every context
    one_pass = partial(loss_and_gradient, whole_rows, threads=task.threads)
    for iterate in minimize_loss(task, one_pass, precondition, W, C):
        # A step ends at the last point that it tried, so these are that point's biases.
        yield replace(iterate, word_biases=biases.copy())


def _centred(rows: Floats) -> Floats:
    return rows - rows.mean(axis=0)


SOFTMAX_EXACT = Solver(_run, refits=False)
