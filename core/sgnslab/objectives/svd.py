"""Levy and Goldberg's baseline: an ordinary SVD of the shifted positive PMI matrix."""

import numba
import numpy as np
from scipy import sparse

from sgnslab.arrays import Floats, Integers
from sgnslab.cells import Block, Cells
from sgnslab.errors import InputError
from sgnslab.objectives.base import Objective


class SVD(Objective):
    """Σ (SPPMI − θ)², with SPPMI = max(PMI − log k, 0) and every cell counting alike."""

    title = "SVD"
    summary = "An ordinary SVD of max(PMI − log k, 0), with no weights."
    formula = r"\sum_{w,c} \big(\max(\mathrm{PMI}_{wc} - \log k,\ 0) - \theta_{wc}\big)^2"
    relation = r"\mathrm{SPPMI}_{wc} \approx v_w \cdot v_c"
    target_name = "max(PMI − log k, 0)"
    weight_kind = "equal"

    def target(self, block: Block) -> Floats:
        return np.maximum(block.shifted_pmi, 0)

    def weights(self, block: Block) -> Floats:
        return np.ones_like(block.n_wc)

    def cell_losses(self, block: Block, theta: Floats) -> Floats:
        return (self.target(block) - theta) ** 2

    def null_loss(self, cells: Cells) -> float:
        return float(np.square(sppmi_matrix(cells).data, dtype=np.float64).sum())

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
    n_wc: sparse.csr_array, by_row: Floats, by_column: Floats
) -> sparse.csr_array:
    """max(log(n_wc / (by_row[w] by_column[c])), 0), in float32."""
    ratios, indices, indptr = _ratios_above_one(
        n_wc.data, n_wc.indices, n_wc.indptr, by_row, by_column
    )
    return sparse.csr_array((np.log(ratios, out=ratios), indices, indptr), shape=n_wc.shape)


@numba.njit(nogil=True, cache=True, error_model="numpy")
def _ratios_above_one(
    n_wc: Floats, indices: Integers, indptr: Integers, by_row: Floats, by_column: Floats
) -> tuple[Floats, Integers, Integers]:
    ratios, columns = np.empty(len(n_wc), np.float32), np.empty_like(indices)
    bounds = np.zeros_like(indptr)
    filled = 0
    for w in range(len(by_row)):
        for p in range(indptr[w], indptr[w + 1]):
            ratio = np.float32(n_wc[p] / (by_row[w] * by_column[indices[p]]))
            ratios[filled], columns[filled] = ratio, indices[p]
            filled += int(ratio > 1)  # no branch: it would be guessed wrong half the time
        bounds[w + 1] = filled
    return ratios[:filled], columns[:filled], bounds
