"""Building a sparse matrix row by row, with each row's columns in order and no sorting.

A row is summed in a dense array. One bit for each column marks those that were touched, so reading
the row back looks at V / 64 numbers, not V.
"""

from collections.abc import Iterable
from typing import Any

import numba
import numpy as np
from scipy import sparse

from sgnslab._arrays import Floats, Integers
from sgnslab._kernels.compiling import kernel
from sgnslab._kernels.simd import lowest_bit
from sgnslab._kernels.tiles import even_shares, map_threads

Row = tuple[Floats, Integers]  # the sums, and the marks
Rows = tuple[Floats, Integers, Integers]  # the data, indices and indptr of a CSR matrix

u32, u64 = np.uint32, np.uint64  # Numba tests every signed index for being negative


@numba.njit(inline="always")
def empty_row(size: int) -> Row:
    return np.zeros(size), np.zeros(size // 64 + 1, u64)


@numba.njit(inline="always")
def add_to(sums: Floats, marks: Integers, column: np.uint32, value: float) -> None:
    sums[column] += value
    marks[column >> u32(6)] |= u64(1) << u64(column & u32(63))


@kernel()
def move_row(sums: Floats, marks: Integers, data: Floats, indices: Integers) -> int:
    """Empty a row's positive cells into the start of `data` and `indices`; return how many."""
    filled = u64(0)
    for block in range(len(marks)):
        bits, marks[block] = marks[block], 0
        while bits:
            column = u64(64 * block) + lowest_bit(bits)
            data[filled], indices[filled] = sums[column], column
            filled += u64(sums[column] > 0)
            sums[column] = 0.0
            bits &= bits - u64(1)
    return np.int64(filled).item()


def as_matrix(rows: Rows, size: int) -> sparse.csr_array:
    return sparse.csr_array(rows, shape=(len(rows[2]) - 1, size))


def stacked(
    blocks: Iterable[sparse.csr_array], room: int, size: int, kind: Any
) -> sparse.csr_array:
    """`sparse.vstack` which holds one block at a time. `room` is a guess at the number of cells."""
    data, indices, bounds = np.empty(room, kind), np.empty(room, np.int32), [np.zeros(1, np.int64)]
    for block in blocks:
        cells = slice(bounds[-1][-1], bounds[-1][-1] + block.nnz)
        if cells.stop > len(data):
            for array in data, indices:
                array.resize(cells.stop, refcheck=False)
        data[cells], indices[cells] = block.data, block.indices
        bounds.append(block.indptr[1:] + bounds[-1][-1])
    for array in data, indices:
        array.resize(bounds[-1][-1], refcheck=False)
    indptr = np.concatenate(bounds).astype(sparse.get_index_dtype(maxval=len(data)))
    matrix = as_matrix((data, indices, indptr), size)
    matrix.has_canonical_format = True  # or SciPy would read it through to find out
    return matrix


def plus_transpose(matrix: sparse.csr_array, threads: int | None) -> sparse.csr_array:
    """matrix + matrixᵀ. SciPy's own sum uses one thread, and more memory."""
    whole, size = (matrix.data, matrix.indices, matrix.indptr), matrix.shape[0]

    def part(rows: slice) -> sparse.csr_array:
        return as_matrix(_plus_transpose(whole, rows.start, rows.stop), size)

    shares = even_shares(matrix.indptr, max(32, matrix.nnz // 2**19))
    return stacked(map_threads(part, shares, threads, ahead=1), 2 * matrix.nnz, size, matrix.dtype)


@kernel()
def _plus_transpose(whole: Rows, first: int, end: int) -> Rows:
    """Rows `first` to `end` of the sum."""
    across, down = (whole[0], whole[1], whole[2][first : end + 1]), _columns(whole, first, end)
    most = across[2][-1] - across[2][0] + down[2][-1]
    data, indices, indptr = (
        np.empty(most, whole[0].dtype),
        np.empty(most, np.int32),
        np.zeros_like(across[2]),
    )
    sums, marks = empty_row(len(whole[2]) - 1)
    for r in range(end - first):
        for values, columns, bounds in (across, down):
            for p in range(u64(bounds[r]), u64(bounds[r + 1])):
                add_to(sums, marks, u32(columns[p]), values[p])
        indptr[r + 1] = indptr[r] + move_row(sums, marks, data[indptr[r] :], indices[indptr[r] :])
    return data[: indptr[-1]], indices[: indptr[-1]], indptr


@kernel()
def _columns(whole: Rows, first: int, end: int) -> Rows:
    """Columns `first` to `end`, as rows: count each one's cells, then deal the cells out."""
    values, columns, bounds = whole
    spans = np.empty((len(bounds) - 1, 2), u64)
    indptr = np.zeros(end - first + 1, bounds.dtype)
    for w in range(len(spans)):
        p = bounds[w] + np.searchsorted(columns[bounds[w] : bounds[w + 1]], first)
        spans[w, 0] = p
        while p < bounds[w + 1] and columns[p] < end:
            indptr[u32(columns[p] - first + 1)] += 1
            p += 1
        spans[w, 1] = p
    indptr[:] = np.cumsum(indptr)
    data, indices = np.empty(indptr[-1], values.dtype), np.empty(indptr[-1], columns.dtype)
    free = indptr.astype(u64)
    for w in range(len(spans)):
        for q in range(spans[w, 0], spans[w, 1]):
            r = u32(columns[q] - first)
            data[free[r]], indices[free[r]] = values[q], w
            free[r] += u64(1)
    return data, indices, indptr
