"""Stochastic AdaGrad on drawn cells, on many threads and yet repeatable.

The matrix is cut into B × B blocks. Blocks on one wrapped diagonal share no word and no context,
so threads can take them in any order with the same result (Gemulla et al. 2011). Neither the cuts
nor the draws depend on the number of threads.
"""

from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._kernels.compiling import kernel
from sgnslab._kernels.tiles import map_threads
from sgnslab.solvers._shared.task import Task
from sgnslab.solvers.adagrad.draws import Draws, WeightedCells, draw, total_weights

f32 = np.float32

MOST_BLOCKS = 64
BLOCK_DRAWS = 4000  # with fewer, handing a block to a thread costs as much as its work
FEWEST_STEP_DRAWS = 300_000  # a small matrix is swept many times in a step, up to a limit
MOST_STEP_SWEEPS = 200


class Factor(NamedTuple):
    """W or C, with what AdaGrad keeps for it."""

    vectors: Floats
    squares: Floats  # Σ g² so far, for each number
    shares: Floats  # 1 / each row's total weight: the share of its ridge that a unit drawn carries
    ridges: Floats  # for each dimension
    moves: Floats  # for each dimension: 1, or 0 if it is held fixed


def sweeps(
    task: Task,
    cells: WeightedCells,
    start: tuple[Floats, Floats],
    *,
    rate: float,
    logistic: bool,
) -> Iterator[tuple[Floats, Floats]]:
    """Yield copies of W and C, at the start and after each step. The rate falls to 0 on the way.

    The gradient that is followed is Σ weight (link(θ) − target) ∂θ + ridge v, where the link is σ
    if `logistic` and otherwise the identity. Two columns beyond `task.dim` hold biases, as
    [W, b_w, 1] and [C, 1, b_c], and have no ridge.
    """
    row_weights, column_weights = total_weights(cells)
    n_draws = len(cells.weights)  # in one sweep: as many as there are seen cells
    # Draws go to rows as the root of their weight, so that rare words are not starved.
    effort = np.sqrt(row_weights)
    spacing = np.maximum(effort * effort.sum() / n_draws, 1e-30)
    typical = row_weights.sum() / n_draws
    words = _factor(task, start[0], row_weights, typical, fixed=task.dim + 1)
    contexts = _factor(task, start[1], column_weights, typical, fixed=task.dim)
    n_blocks = int(np.clip(np.sqrt(n_draws / BLOCK_DRAWS), 1, MOST_BLOCKS))
    rows, columns = _even_spans(effort, n_blocks), _even_spans(column_weights, n_blocks)

    def visit(shift: int, seeds: list[int], rate: float, i: int) -> None:
        drawn = draw(cells, spacing, rows[i], columns[(i + shift) % n_blocks], seeds[i])
        adagrad_steps(drawn, words, contexts, f32(rate), logistic)

    rng = np.random.default_rng(task.seed)
    per_step = min(int(np.ceil(FEWEST_STEP_DRAWS / n_draws)), MOST_STEP_SWEEPS)
    total = task.max_steps * per_step * n_blocks
    yield words.vectors.copy(), contexts.vectors.copy()
    for step in range(task.max_steps):
        shifts = np.concatenate([rng.permutation(n_blocks) for _ in range(per_step)])
        for done, shift in enumerate(shifts, step * len(shifts)):
            seeds = rng.integers(2**32, size=n_blocks).tolist()
            work = partial(visit, shift, seeds, rate * (1 - done / total))
            deque(map_threads(work, range(n_blocks), task.threads), maxlen=0)
        yield words.vectors.copy(), contexts.vectors.copy()


def _factor(task: Task, start: Floats, weights: Floats, typical: float, *, fixed: int) -> Factor:
    dims = np.arange(start.shape[1])
    return Factor(
        vectors=np.array(start, f32, order="C"),
        # From an empty sum, the first step would be ±rate however good the start.
        squares=np.full(start.shape, 0.1 * typical**2, f32),
        shares=(1 / np.maximum(weights, 1e-12)).astype(f32),
        ridges=np.where(dims < task.dim, task.ridge, 0).astype(f32),
        moves=(dims != fixed).astype(f32),
    )


def _even_spans(mass: Floats, n_spans: int) -> list[tuple[int, int]]:
    """Consecutive ranges that cover every index, each with about the same mass."""
    cuts = np.searchsorted(np.cumsum(mass), np.arange(1, n_spans) * mass.sum() / n_spans)
    return list(pairwise([0, *cuts.tolist(), len(mass)]))


@kernel(fastmath=True, error_model="numpy")
def adagrad_steps(drawn: Draws, words: Factor, contexts: Factor, rate: f32, logistic: bool) -> None:
    """For each drawn cell in turn, move its word and its context by −rate g / √(Σ g²)."""
    W, squares_w, shares_w, ridges, moves_w = words
    C, squares_c, shares_c, _, moves_c = contexts
    rows, columns, weights, targets = drawn
    dim = W.shape[1]
    old = np.empty((2, dim), f32)
    for i in range(len(rows)):
        w, c, weight = np.uint32(rows[i]), np.uint32(columns[i]), weights[i]
        theta = f32(0)
        for f in range(dim):
            old[0, f], old[1, f] = W[w, f], C[c, f]
            theta += W[w, f] * C[c, f]
        fitted = f32(1) / (f32(1) + np.exp(min(-theta, f32(30)))) if logistic else theta
        slope = weight * (fitted - targets[i])
        share = weight * shares_w[w]
        for f in range(dim):
            g = slope * old[1, f] + share * ridges[f] * W[w, f]
            squares_w[w, f] += g * g
            W[w, f] -= rate * moves_w[f] * g / np.sqrt(squares_w[w, f])
        share = weight * shares_c[c]
        for f in range(dim):
            g = slope * old[0, f] + share * ridges[f] * C[c, f]
            squares_c[c, f] += g * g
            C[c, f] -= rate * moves_c[f] * g / np.sqrt(squares_c[c, f])
