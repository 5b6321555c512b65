"""The SGNS loss of a tile of rows: seen cells exactly, and unseen cells from a sample of columns.

A column that is in the sample with chance π stands for 1/π columns like it, so the loss and its
gradient are unbiased. With every column in the sample, they are exact.
"""

from collections.abc import Iterator

import numba
import numpy as np
from scipy import sparse

from sgnslab.arrays import Floats, Integers
from sgnslab.lanes import LANES, load, spread, store, times_plus, total
from sgnslab.solvers.logistic import logistic_tile

NO_LOSS = -30.0  # a θ at which a cell with no real pairs costs nothing, to float32

Sample = tuple[Integers, Floats]  # columns, and the P(c) / π that each stands for


def chances(mass: Floats, size: int) -> Floats:
    """min(1, a × mass), with the a that makes them sum to `size`."""
    if np.count_nonzero(mass) <= size:
        return (mass > 0).astype(np.float64)
    falling = np.sort(mass)[::-1]
    # If the j heaviest are certain, the others share what is left.
    a = (size - np.arange(size)) / np.cumsum(falling[::-1])[::-1][:size]
    return np.minimum(1, mass * a[np.argmax(a * falling[:size] <= 1)])


def samples(noise: Floats, size: int, random: np.random.Generator) -> Iterator[Sample]:
    """About `size` columns for one tile after another, each column at evenly spaced tiles."""
    pi = chances(noise, size)
    stands_for = np.divide(noise, pi, out=np.zeros_like(noise), where=pi > 0).astype(np.float32)
    due = random.random(len(noise))
    while True:
        due += pi
        columns = np.flatnonzero(due >= 1)
        due[columns] -= 1
        yield columns, stands_for[columns]


def sampled_tile(
    n: sparse.csr_array,
    rows: slice,
    k_n: Floats,
    noise: Floats,
    sample: Sample,
    U: Floats,
    C: Floats,
    grad_c: Floats,
) -> tuple[float, Floats]:
    """The loss and ∂loss/∂U of some rows with vectors U. ∂loss/∂C is added to `grad_c`.

    `k_n` is those rows' number of negatives. All are float32, and vectors are `padded`.
    """
    columns, stands_for = sample
    sampled = C[columns]
    theta, grad_u = U @ sampled.T, np.zeros_like(U)
    cells = n.data, n.indices, n.indptr[rows.start : rows.stop + 1]
    loss = _residuals(cells, k_n, noise, columns, stands_for, theta, U, C, grad_u, grad_c)
    grad_c[columns] += theta.T @ U
    grad_u += theta @ sampled
    return loss, grad_u


@numba.njit(nogil=True, cache=True, fastmath=True)
def _residuals(
    cells: tuple[Floats, Integers, Integers],
    k_n: Floats,
    noise: Floats,
    columns: Integers,
    stands_for: Floats,
    theta: Floats,
    U: Floats,
    C: Floats,
    grad_u: Floats,
    grad_c: Floats,
) -> float:
    """Add the seen cells' gradients, turn `theta` into the sample's ∂loss/∂θ, and sum the loss."""
    first, bounds = cells[2][0], cells[2] - cells[2][0]
    n, indices, size, lines = cells[0][first:], cells[1][first:], bounds[-1], U.shape[1] // LANES
    slot = np.full(len(C), -1, np.int32)
    slot[columns] = np.arange(len(columns))
    seen, negatives = np.empty((1, size), np.float32), np.empty(size, np.float32)
    for r in range(len(U)):
        for p in range(np.uint64(bounds[r]), np.uint64(bounds[r + 1])):
            c, lanes = np.uint32(indices[p]), spread(np.float32(0))
            for line in range(lines):
                lanes = times_plus(load(U, r, line * LANES), load(C, c, line * LANES), lanes)
            seen[0, p], negatives[p] = total(lanes), k_n[r] * noise[c]
            if slot[c] >= 0:
                theta[r, slot[c]] = NO_LOSS  # it is counted as a seen cell, so not in the sample

    # To the kernel, the seen cells are one long row, and the sample is rows with no real pairs.
    each = np.arange(size).astype(indices.dtype)
    one_row, no_pairs = np.array([0, size]), np.zeros(len(U) + 1, np.int64)
    loss = logistic_tile(seen, n, each, one_row, np.ones(1, np.float32), negatives)
    loss += logistic_tile(theta, n, each, no_pairs, k_n, stands_for)
    for r in range(len(U)):
        for f in range(0, U.shape[1], LANES):  # outermost, so that the row's sum stays in registers
            u, summed = load(U, r, f), spread(np.float32(0))
            for p in range(np.uint64(bounds[r]), np.uint64(bounds[r + 1])):
                c, residual = indices[p], spread(seen[0, p])
                summed = times_plus(residual, load(C, c, f), summed)
                store(grad_c, c, f, times_plus(residual, u, load(grad_c, c, f)))
            store(grad_u, r, f, summed)
    return loss
