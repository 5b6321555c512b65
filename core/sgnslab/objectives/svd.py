"""Levy and Goldberg's baseline: an ordinary SVD of the shifted positive PMI matrix."""

import numpy as np
from scipy import sparse

from sgnslab.arrays import Floats, Integers
from sgnslab.cells import Block, Cells
from sgnslab.compiling import kernel
from sgnslab.errors import InputError
from sgnslab.objectives.base import Objective
from sgnslab.sparse_rows import Rows, as_matrix


class SVD(Objective):
    """Σ (SPPMI − θ)², with SPPMI = max(PMI − log k, 0) and every cell counting alike."""

    title = "SVD"
    summary = "An ordinary SVD of max(PMI − log k, 0), with no weights."
    formula = r"\sum_{w,c} \big(\max(\mathrm{PMI}_{wc} - \log k,\ 0) - \theta_{wc}\big)^2"
    relation = r"\mathrm{SPPMI}_{wc} \approx v_w \cdot v_c"
    target_name = "max(PMI − log k, 0)"
    weight_kind = "equal"
    ridge_factor = 0.0

    def target(self, block: Block) -> Floats:
        return np.maximum(block.shifted_pmi, 0)

    def weights(self, block: Block) -> Floats:
        return np.ones_like(block.n_wc)

    def cell_losses(self, block: Block, theta: Floats) -> Floats:
        return (self.target(block) - theta) ** 2

    def null_loss(self, cells: Cells) -> float:
        return float(np.square(sppmi_matrix(cells).data, dtype=np.float64).sum())

    def null_terms(self, cells: Cells) -> tuple[float, float]:
        return 0.0, 0.0

    def default_ridge(self, cells: Cells) -> float:
        return 0.0


def sppmi_matrix(cells: Cells) -> sparse.csr_array:
    """max(PMI − log k, 0) as a sparse matrix, or an error if nothing is left of it."""
    matrix = positive_log_ratios(cells.counts.matrix, cells.k_n_w, cells.noise)
    if matrix.nnz == 0:
        seen = cells.seen()
        largest = cells.k * np.max(seen.n_wc / seen.negatives)
        raise InputError(
            f"SPPMI is empty at k = {cells.k:g}: no pair's PMI is above log k. "
            f"Choose k below {largest:.3g}."
        )
    return matrix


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
