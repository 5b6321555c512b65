"""Levy and Goldberg's baseline: an ordinary SVD of the shifted positive PMI matrix."""

import numpy as np
from scipy import sparse

from sgnslab._arrays import Floats
from sgnslab._kernels.log_ratios import positive_log_ratios
from sgnslab.cells import Block, Cells
from sgnslab.errors import InputError
from sgnslab.objectives.base import Objective
from sgnslab.objectives.targets import SPPMI
from sgnslab.objectives.weightings import EQUAL


class SVD(Objective):
    """Σ (SPPMI − θ)², with SPPMI = max(PMI − log k, 0) and every cell counting alike."""

    title = "SVD"
    summary = "An ordinary SVD of max(PMI − log k, 0), with no weights."
    formula = r"\sum_{w,c} \big(\max(\mathrm{PMI}_{wc} - \log k,\ 0) - \theta_{wc}\big)^2"
    relation = r"\mathrm{SPPMI}_{wc} \approx v_w \cdot v_c"
    fits = SPPMI
    weighting = EQUAL
    ridge_factor = 0.0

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
