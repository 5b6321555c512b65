"""The paper's proposal: SGNS's responses and weights, with squared error for the logistic loss."""

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._kernels.tiles import map_tiles
from sgnslab.cells import Block, Cells
from sgnslab.objectives.base import Objective, growing_ridge, table_ridge
from sgnslab.objectives.targets import RESPONSE


class SGNSLeastSquares(Objective):
    """Σ weight (x − θ)², plus ridge (|W|² + |C|²)."""

    title = "SGNS-LS"
    summary = "The same responses and weights, fitted by least squares."
    formula = r"\sum_{w,c} \text{weight}_{wc}\,(x_{wc} - \theta_{wc})^2"
    relation = r"x_{wc} \approx v_w \cdot v_c"
    fits = RESPONSE
    ridge_factor = 1.0

    def cell_losses(self, block: Block, theta: Floats) -> Floats:
        return block.weights * (block.responses - theta) ** 2

    def loss_at_zero(self, cells: Cells) -> float:
        """Σ weight x² = Σ n_wc x, to which only seen cells add."""

        def tile(rows: slice) -> float:
            seen = cells.seen(rows)
            return float(np.sum(seen.n_wc**2 / seen.weights))

        return sum(map_tiles(tile, len(cells.words)))

    def null_loss(self, cells: Cells) -> float:
        # The best constant is θ = 1 / (1 + k), which takes |D| / (1 + k) off the loss.
        return self.loss_at_zero(cells) - cells.counts.total / (1 + cells.k)

    def null_terms(self, cells: Cells) -> tuple[float, float]:
        return 1 / (1 + cells.k), 0.0

    def default_ridge(self, cells: Cells) -> float:
        if cells.counts.is_table:
            return table_ridge(cells, cells.k)
        return growing_ridge(cells, 0.1 * min(cells.k, 1), 5)  # as for SGNS
