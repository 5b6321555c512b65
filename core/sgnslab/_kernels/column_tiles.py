"""SGNS's loss on a tile of rows: seen cells exactly, and unseen cells from a sample of columns.

Cells inside the sample take matrix products, as in the exact pass. Seen cells outside it are taken
one by one. With every column in the sample, the loss and its gradient are exact.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from sgnslab._arrays import Floats, Integers
from sgnslab._kernels.column_sample import Sample
from sgnslab._kernels.compiling import kernel
from sgnslab._kernels.logistic import logistic_cells
from sgnslab._kernels.simd import (
    LANES,
    load,
    padded_zeros,
    prefetch,
    spread,
    store,
    times_plus,
    total,
)
from sgnslab._kernels.sparse_rows import Rows
from sgnslab._kernels.tiles import all_cores, map_threads

ROWS_A_SAMPLE = 256
SHARES = 8  # each sums its own gradients; a fixed number, so that threads do not change the sums
BAND = 1024  # sampled columns at a time, so that their θ stays in the cache
BATCH = 256  # cells whose vectors are still in the cache when their gradients are added

f32, u32, u64 = np.float32, np.uint32, np.uint64

Work = list[tuple[slice, Sample]]  # each tile's rows and its sample
Span = tuple[int, int]  # a first column, and the one after the last
Listed = tuple[Integers, Integers, Floats]  # each cell's row, its column and its real pairs


def sum_tiles(
    add_tile: Callable[..., float], work: Work, factors: list[Floats], threads: int | None
) -> tuple[float, list[Floats]]:
    """The loss and the gradients in some `padded` factors, over all tiles.

    `add_tile(rows, sample, *gradients)` adds to the gradients, and returns the tile's loss.
    """
    # One set for each share that can be under way. They are made here and used again, because what
    # a thread allocates stays with that thread after it is freed.
    sets = min(SHARES, (threads or all_cores()) + 1)
    gradients, *spare = ([padded_zeros(*each.shape) for each in factors] for _ in range(1 + sets))

    def share(first: int) -> float:
        return sum(add_tile(*tile, *spare[first % sets]) for tile in work[first::SHARES])

    loss = 0.0
    for first, part in enumerate(map_threads(share, range(SHARES), threads, ahead=1)):
        loss += part
        for gradient, own in zip(gradients, spare[first % sets], strict=True):
            gradient += own
            own[:] = 0
    return loss, gradients


def column_tile(
    cells: Rows,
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
    loss, grad_u = 0.0, padded_zeros(*U.shape)
    for band, span in enumerate(pairwise([0, *sample[0][BAND::BAND].tolist(), len(noise)])):
        part = slice(band * BAND, (band + 1) * BAND)
        columns, stands_for = sample[0][part], sample[1][part]
        sampled = C[columns]
        theta = U @ sampled.T
        inside, outside = _inside(cells, span, k_n, noise, columns, stands_for, theta)
        loss += inside + _outside(*outside, k_n, noise, U, C, grad_u, grad_c)
        _add_rows(grad_c, columns, theta.T @ U)
        grad_u += theta @ sampled
    return loss, grad_u


@kernel()
def _inside(
    cells: Rows,
    span: Span,
    k_n: Floats,
    noise: Floats,
    columns: Integers,
    stands_for: Floats,
    theta: Floats,
) -> tuple[float, Listed]:
    """Turn the sample's θ into ∂loss/∂θ. Return its loss, and the span's other seen cells."""
    (n_wc, indices, _), (starts, stops) = cells, _cells_in(cells, span)
    first, width, most = u32(span[0]), len(columns), (stops - starts).sum()
    slot = np.full(span[1] - first, width, u32)  # other columns share a last slot, never read
    for s in range(width):
        slot[columns[s] - first] = s
    n, shares, spare = np.zeros(width + 1, f32), np.empty(width + 1, f32), np.empty(width, f32)
    words, contexts, pairs = np.empty(most, u32), np.empty(most, u32), np.empty(most, f32)
    loss, listed = 0.0, u64(0)
    for r in range(len(theta)):
        for s in range(width):
            shares[s] = stands_for[s]
        for p in range(starts[r], stops[r]):
            c = u32(indices[p])
            at = slot[c - first]
            n[at], shares[at] = n_wc[p], noise[c]  # a seen cell stands for itself
            words[listed], contexts[listed], pairs[listed] = r, c, n_wc[p]
            listed += u64(at == width)
        loss += logistic_cells(theta[r], n, k_n[r], shares, spare)
    return loss, _by_context(words[:listed], contexts[:listed], pairs[:listed], span)


@kernel()
def _cells_in(cells: Rows, span: Span) -> tuple[Integers, Integers]:
    """Where each row's cells in a span start and stop."""
    _, indices, indptr = cells
    starts, stops = np.empty(len(indptr) - 1, u64), np.empty(len(indptr) - 1, u64)
    for r in range(len(starts)):
        row = indices[indptr[r] : indptr[r + 1]]
        starts[r] = indptr[r] + np.searchsorted(row, span[0])
        stops[r] = indptr[r] + np.searchsorted(row, span[1])
    return starts, stops


@kernel()
def _by_context(words: Integers, contexts: Integers, pairs: Floats, span: Span) -> Listed:
    """The cells by context, so that a row of C comes from memory once for all its cells."""
    first, free = u32(span[0]), np.zeros(span[1] - span[0] + 1, u32)
    for c in contexts:
        free[c - first + u32(1)] += 1
    for c in range(len(free) - 1):
        free[c + 1] += free[c]
    out = np.empty_like(words), np.empty_like(contexts), np.empty_like(pairs)
    for p in range(len(words)):
        c = contexts[p]
        q = free[c - first]
        out[0][q], out[1][q], out[2][q], free[c - first] = words[p], c, pairs[p], q + 1
    return out


@kernel(fastmath=True)
def _outside(
    words: Integers,
    contexts: Integers,
    pairs: Floats,
    k_n: Floats,
    noise: Floats,
    U: Floats,
    C: Floats,
    grad_u: Floats,
    grad_c: Floats,
) -> float:
    """The loss of some listed cells, whose gradients are added one cell at a time."""
    theta, m, spare = np.empty(BATCH, f32), np.empty(BATCH, f32), np.empty(BATCH, f32)
    loss, lines = 0.0, U.shape[1] // LANES
    for first in range(0, len(words), BATCH):
        rs, cs = words[first : first + BATCH], contexts[first : first + BATCH]
        for p in range(len(rs)):
            r, c, sums = rs[p], cs[p], spread(f32(0))
            for line in range(lines):
                sums = times_plus(load(U, r, line * LANES), load(C, c, line * LANES), sums)
                prefetch(grad_c, c, line * LANES)
            theta[p], m[p] = total(sums), k_n[r] * noise[c]
        loss += logistic_cells(theta[: len(rs)], pairs[first:], f32(1), m, spare)
        for p in range(len(rs)):
            r, c, residual = rs[p], cs[p], spread(theta[p])
            for line in range(lines):
                f = line * LANES
                store(grad_u, r, f, times_plus(residual, load(C, c, f), load(grad_u, r, f)))
                store(grad_c, c, f, times_plus(residual, load(U, r, f), load(grad_c, c, f)))
    return loss


@kernel()
def _add_rows(matrix: Floats, rows: Integers, amounts: Floats) -> None:
    """matrix[rows] += amounts, without NumPy's two copies."""
    for i in range(len(rows)):
        row = matrix[rows[i]]
        for f in range(len(row)):
            row[f] += amounts[i, f]
