"""AdaGrad on cells drawn at random: GloVe's way of training, for three objectives.

Each has the gradient Σ weight (link(θ) − target) ∂θ, up to a factor of 2, so they share one
kernel. GloVe gives an unseen cell no weight. SGNS does, and fails if such cells are never drawn:
the option `seen_only` shows it. The loss reported is always the objective's own, over all cells.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._checks import Checks, positive_number, true_or_false
from sgnslab._kernels.least_squares import Quadratic, improve_rows
from sgnslab._kernels.linalg import balanced, squared_norm
from sgnslab._kernels.passes import loss_alone
from sgnslab.cells import Cells
from sgnslab.counts import Counts
from sgnslab.objectives.glove import GloVe
from sgnslab.objectives.sgns_ls import SGNSLeastSquares
from sgnslab.solvers._shared.glove import biased_start, centred, glove_loss
from sgnslab.solvers._shared.smooth import sgns_tile_loss
from sgnslab.solvers._shared.start import log_count_start, logit_start, response_start
from sgnslab.solvers._shared.task import Iterate, Solver, Task
from sgnslab.solvers.adagrad.block_sweeps import sweeps
from sgnslab.solvers.adagrad.draws import WeightedCells, weighted_cells

CHECKS: Checks = {"rate": partial(positive_number, most=100), "seen_only": true_or_false}


def sgns_cells(cells: Cells, *, seen_only: bool) -> WeightedCells:
    """The paper's weights and responses, ready to draw from."""
    seen = cells.seen()
    by_row = np.zeros_like(cells.k_n_w) if seen_only else cells.k_n_w
    return weighted_cells(cells.counts.matrix, seen.weights, seen.responses, by_row, cells.noise)


def _sgns(task: Task) -> Iterator[Iterate]:
    rate = _rate(task)
    drawable = sgns_cells(task.cells, seen_only=task.options["seen_only"])
    tile_loss = sgns_tile_loss(task.cells)

    def iterate(W: Floats, C: Floats) -> Iterate:
        loss = loss_alone(tile_loss, W, C, task.threads)
        return Iterate(W, C, loss, task.ridge / 2 * squared_norm(W, C))

    for factors in sweeps(task, drawable, logit_start(task), rate=rate, logistic=True):
        yield iterate(*balanced(*factors))


def _sgns_ls(task: Task) -> Iterator[Iterate]:
    cells = task.cells
    rate, drawable = _rate(task), sgns_cells(cells, seen_only=task.options["seen_only"])
    n_wc = cells.counts.matrix.astype(np.float32)
    squares = Quadratic(n_wc, n_wc.data, cells.k_n_w, cells.noise)
    at_zero = SGNSLeastSquares().loss_at_zero(cells)

    chance = 1 / (1 + cells.k)  # the response at PMI = 0; vectors are about as long as its root
    start = response_start(task)
    for factors in sweeps(task, drawable, start, rate=rate * chance**0.5, logistic=False):
        W, C = balanced(*factors)
        _, change = improve_rows(squares, W, C, task.ridge, task.threads, steps=0)
        yield Iterate(W, C, max(at_zero + change, 0.0), task.ridge * squared_norm(W, C))


def _glove(task: Task) -> Iterator[Iterate]:
    rate, glove = _rate(task), GloVe().variant(task.options)
    counts = task.cells.counts
    n_wc, unseen = counts.matrix, map(np.zeros, counts.shape)
    drawable = weighted_cells(n_wc, glove.f(n_wc.data), np.log(n_wc.data), *unseen)
    squares, at_zero = glove_loss(glove, n_wc)

    start = _packed(*biased_start(task)) if glove.biases else _plain_start(task)
    for wide_w, wide_c in sweeps(task, drawable, start, rate=rate, logistic=False):
        _, change = improve_rows(squares, wide_w, wide_c, 0.0, task.threads, steps=0)
        W, C, *biases = _unpacked(wide_w, wide_c, counts) if glove.biases else (wide_w, wide_c)
        W, C = balanced(W, C)
        yield Iterate(W, C, max(at_zero + change, 0.0), task.ridge * squared_norm(W, C), *biases)


def _plain_start(task: Task) -> tuple[Floats, Floats]:
    return task.start.factors if task.start else log_count_start(task)


def _packed(W: Floats, C: Floats, b_w: Floats, b_c: Floats) -> tuple[Floats, Floats]:
    """[W, b_w, 1] and [C, 1, b_c], whose product is GloVe's θ."""
    for_w, for_c = np.ones_like(b_w), np.ones_like(b_c)
    return np.column_stack([W, b_w, for_w]), np.column_stack([C, for_c, b_c])


def _unpacked(wide_w: Floats, wide_c: Floats, counts: Counts) -> tuple[Floats, ...]:
    """W, C, b_w and b_c, with the mean vectors moved into the biases, where they cost no ridge."""
    W, b_c = centred(wide_w[:, :-2], counts.n_w > 0, wide_c[:, :-2], wide_c[:, -1])
    C, b_w = centred(wide_c[:, :-2], counts.n_c > 0, W, wide_w[:, -2])
    return W, C, b_w, b_c


def _rate(task: Task) -> float:
    """The option bounds the length of a vector's step. This is each of its numbers' part."""
    return task.options["rate"] / task.dim**0.5


def _scheduled(run: Callable[[Task], Iterator[Iterate]], **options: object) -> Solver:
    return Solver(run, max_steps=10, tol=0, refits=False, options=options, checks=CHECKS)


SGNS_ADAGRAD = _scheduled(_sgns, rate=1.5, seen_only=False)
SGNS_LS_ADAGRAD = _scheduled(_sgns_ls, rate=1.5, seen_only=False)
GLOVE_ADAGRAD = _scheduled(_glove, rate=1.5)
