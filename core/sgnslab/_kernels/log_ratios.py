"""The positive part of a PMI matrix, which is sparse."""

import numpy as np
from scipy import sparse

from sgnslab._arrays import Floats, Integers
from sgnslab._kernels.compiling import kernel
from sgnslab._kernels.sparse_rows import Rows, as_matrix


def positive_log_ratios(
    n_wc: sparse.csr_array, by_row: Floats, by_column: Floats, rows: slice = slice(None)
) -> sparse.csr_array:
    """max(log(n_wc / (by_row[w] by_column[c])), 0) for some rows or all, in float32."""
    first, end, _ = rows.indices(len(by_row))
    ratios, indices, indptr = _ratios_above_one(
        n_wc.data, n_wc.indices, n_wc.indptr[first : end + 1], by_row[rows], by_column
    )
    return as_matrix((np.log(ratios, out=ratios), indices, indptr), len(by_column))


@kernel(error_model="numpy")
def _ratios_above_one(
    n_wc: Floats, indices: Integers, indptr: Integers, by_row: Floats, by_column: Floats
) -> Rows:
    most = indptr[-1] - indptr[0]
    ratios, columns = np.empty(most, np.float32), np.empty(most, indices.dtype)
    bounds, filled = np.zeros_like(indptr), np.uint64(0)
    for w in range(len(by_row)):
        for p in range(np.uint64(indptr[w]), np.uint64(indptr[w + 1])):
            ratio = np.float32(n_wc[p] / (by_row[w] * by_column[np.uint32(indices[p])]))
            ratios[filled], columns[filled] = ratio, indices[p]
            filled += np.uint64(ratio > 1)  # no branch: it would be guessed wrong half the time
        bounds[w + 1] = filled
    return ratios[:filled], columns[:filled], bounds
