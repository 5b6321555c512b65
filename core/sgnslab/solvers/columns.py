"""SGNS for a large vocabulary: each tile of rows meets only a sample of the columns.

A pass then grows about as V, not V². Every pass draws afresh, because a fit would learn any one
sample. That rules out L-BFGS, which compares gradients of one loss, so these are preconditioned
Nesterov steps. The loss reported is the sample's unbiased estimate.
"""

import math
from collections.abc import Iterator

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._checks import whole_number
from sgnslab._kernels.column_sample import Sample, chances, samples
from sgnslab._kernels.column_tiles import ROWS_A_SAMPLE, column_tile, sum_tiles
from sgnslab._kernels.linalg import balanced, squared_norm, weighted_gram
from sgnslab._kernels.passes import Pass
from sgnslab._kernels.preconditioners import gram_preconditioner, shorten
from sgnslab._kernels.simd import padded
from sgnslab._kernels.tiles import map_tiles, tiles
from sgnslab.cells import Cells
from sgnslab.solvers._shared import biases
from sgnslab.solvers._shared.start import logit_start
from sgnslab.solvers._shared.task import Iterate, Solver, Task

RATE, MOMENTUM = 0.33, 0.75
ROWS_A_MOVE = 4096  # at a time, which keeps the temporary arrays of a move small

Counted = tuple[Floats, Floats]  # a factor, and the pairs of each of its rows


def column_pass(task: Task) -> Pass:
    """A pass that estimates the loss and both gradients, from new samples at each call."""
    cells, size = task.cells, task.options["columns"]
    n_wc, rows = cells.counts.matrix, tiles(len(cells.words), ROWS_A_SAMPLE)
    k_n_w, noise = cells.k_n_w.astype(np.float32), cells.noise.astype(np.float32)
    # The heaviest rows hold most of every column's weight, so their tiles take more columns.
    by_row, by_column = chances(cells.counts.n_w, size), chances(cells.noise, size)
    least = [float(by_row[some].mean()) for some in rows]
    random = np.random.default_rng(task.seed)

    def one_pass(W: Floats, C: Floats) -> tuple[float, Floats, Floats]:
        dim, grad_w = W.shape[1], np.empty_like(W)
        C = padded(C)

        def add_tile(some: slice, sample: Sample, grad_c: Floats) -> float:
            seen = n_wc.data, n_wc.indices, n_wc.indptr[some.start : some.stop + 1]
            loss, for_w = column_tile(seen, k_n_w[some], noise, sample, padded(W[some]), C, grad_c)
            grad_w[some] = for_w[:, :dim]  # no other tile has these rows
            return loss

        work = list(zip(rows, samples(cells.noise, by_column, least, random), strict=True))
        loss, (grad_c,) = sum_tiles(add_tile, work, [C], task.threads)
        return loss, grad_w, grad_c[:, :dim]

    return one_pass


def _moved(
    task: Task, rate: float, own: Counted, other: Counted, gradient: Floats, velocity: Floats
) -> Floats:
    """One factor after a Nesterov step, which updates its velocity."""
    (factor, n), (fixed, n_fixed) = own, other
    shrunk = factor
    if task.options.get("biases"):  # a bias is the coefficient of a column of ones
        fixed = np.insert(fixed[:, :-1], task.dim, 1, axis=1)
        shrunk = biases.penalised(factor, n)
    moved, gram = np.empty_like(factor), weighted_gram(fixed, n_fixed / n_fixed.sum())

    def move(rows: slice) -> None:
        precondition = gram_preconditioner(gram, n[rows], task.ridge)
        direction = precondition(gradient[rows] + task.ridge * shrunk[rows])
        shorten(direction, gram)
        velocity[rows] = MOMENTUM * velocity[rows] + direction
        moved[rows] = factor[rows] - rate * (direction + MOMENTUM * velocity[rows])

    list(map_tiles(move, len(factor), task.threads, ROWS_A_MOVE))
    return moved


def _run(task: Task) -> Iterator[Iterate]:
    one_pass, is_biased = column_pass(task), task.options.get("biases")
    one_pass = biases.biased_pass(one_pass) if is_biased else one_pass
    W, C = biases.biased_logit_start(task) if is_biased else logit_start(task)
    n_w, n_c = task.cells.counts.n_w, task.cells.counts.n_c
    velocity_w, velocity_c = np.zeros_like(W), np.zeros_like(C)
    for step in range(task.max_steps + 1):
        if step == task.max_steps:  # as the ridge would, given many more steps
            W, C = biases.balanced_vectors(task.cells, W, C) if is_biased else balanced(W, C)
        loss, grad_w, grad_c = one_pass(W, C)
        if is_biased:
            yield biases.biased_iterate(task, W, C, loss)
        else:
            yield Iterate(W, C, loss, task.ridge / 2 * squared_norm(W, C))
        rate = RATE * min(1, 2 * (1 - step / task.max_steps))  # slowing down averages out the noise
        W, C = (
            _moved(task, rate, (W, n_w), (C, n_c), grad_w, velocity_w),
            _moved(task, rate, (C, n_c), (W, n_w), grad_c, velocity_c),
        )
        del grad_w, grad_c  # or they would stay in memory through the next pass


def _default_steps(cells: Cells) -> int:
    """12, and up to 50 as k falls below 1, where the start is further from the optimum."""
    return min(math.ceil(12 / min(cells.k, 1) ** 0.5), 50)


SGNS_COLUMNS = Solver(
    _run,
    max_steps=_default_steps,
    tol=0,
    refits=False,
    options={"columns": 2000},
    checks={"columns": whole_number},
)
