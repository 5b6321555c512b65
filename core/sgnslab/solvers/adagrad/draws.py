"""Drawing cells from the whole matrix, zeros included, without visiting all V² of them.

Lay a row's cells end to end, each as long as its weight, and put a mark every `spacing` from a
random offset. A cell expects weight / spacing marks. So if each mark counts for `spacing`, a sum
over the marked cells is an unbiased estimate of the weighted sum over all of them.
"""

from typing import NamedTuple

import numba
import numpy as np
from scipy import sparse

from sgnslab._arrays import Floats, Integers
from sgnslab._kernels.compiling import kernel


class WeightedCells(NamedTuple):
    """A weight and a target for every cell, in plain arrays that a kernel can read."""

    indptr: Integers  # the seen cells, as in a CSR matrix with sorted indices
    indices: Integers
    weights: Floats
    targets: Floats
    by_row: Floats  # an unseen cell has the weight by_row[w] by_column[c] and the target 0
    before: Floats  # Σ by_column over the columns before c, for c from 0 to V


Draws = tuple[Integers, Integers, Floats, Floats]  # words, contexts, weights stood for, targets


def weighted_cells(
    seen: sparse.csr_array, weights: Floats, targets: Floats, by_row: Floats, by_column: Floats
) -> WeightedCells:
    """`weights` and `targets` are those of the entries of `seen`, in its order."""
    values = weights.astype(np.float32), targets.astype(np.float32)
    before = np.concatenate([[0.0], np.cumsum(by_column)])
    return WeightedCells(seen.indptr, seen.indices, *values, by_row, before)


@kernel()
def total_weights(cells: WeightedCells) -> tuple[Floats, Floats]:
    """The weight of each row and of each column."""
    by_column = np.diff(cells.before)
    rows, columns = cells.by_row * cells.before[-1], by_column * cells.by_row.sum()
    for w in range(len(rows)):
        for p in range(cells.indptr[w], cells.indptr[w + 1]):
            c = cells.indices[p]
            more = cells.weights[p] - cells.by_row[w] * by_column[c]
            rows[w] += more
            columns[c] += more
    return np.maximum(rows, 0), np.maximum(columns, 0)


@kernel(error_model="numpy")
def draw(
    cells: WeightedCells,
    spacing: Floats,
    rows: tuple[int, int],
    columns: tuple[int, int],
    seed: int,
) -> Draws:
    """Draw from one block of the matrix, in a random order. A cell marked twice is listed once."""
    np.random.seed(seed)  # Numba's generator, which belongs to this thread alone  # noqa: NPY002
    indptr, indices, weights, targets, by_row, before = cells
    first, end = columns
    drawn = []
    for w in range(*rows):
        row = indices[indptr[w] : indptr[w + 1]]
        low, high = indptr[w] + np.searchsorted(row, first), indptr[w] + np.searchsorted(row, end)
        ahead = spacing[w] * np.random.random()  # the way to the next mark  # noqa: NPY002
        c = first
        for p in range(low, high + 1):
            seen = indices[p] if p < high else end
            # The unseen cells before this seen one: only a mark among them makes us look closer.
            while ahead < by_row[w] * (before[seen] - before[c]):
                hit = _column_at(before, before[c] + ahead / by_row[w], c, seen)
                ahead -= by_row[w] * (before[hit + 1] - before[c])
                weight = np.ceil(-ahead / spacing[w]) * spacing[w]
                drawn.append((np.int32(w), np.int32(hit), np.float32(weight), np.float32(0)))
                ahead, c = max(ahead + weight, 0.0), hit + 1
            if p == high:
                break
            ahead -= by_row[w] * (before[seen] - before[c]) + weights[p]
            if ahead < 0:
                weight = np.ceil(-ahead / spacing[w]) * spacing[w]
                drawn.append((np.int32(w), np.int32(seen), np.float32(weight), targets[p]))
                ahead = max(ahead + weight, 0.0)
            c = seen + 1

    size = len(drawn)
    words, contexts = np.empty(size, np.int32), np.empty(size, np.int32)
    stood_for, aims = np.empty(size, np.float32), np.empty(size, np.float32)
    for i in range(size):  # Fisher and Yates's shuffle
        j = i + int(np.random.random() * (size - i))  # noqa: NPY002
        words[i], contexts[i], stood_for[i], aims[i] = drawn[j]
        drawn[j] = drawn[i]
    return words, contexts, stood_for, aims


@numba.njit(inline="always")
def _column_at(before: Floats, position: float, low: int, high: int) -> int:
    """The last column from `low` up to `high`, exclusive, that begins at or before `position`."""
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if before[middle] <= position else (low, middle)
    return low
