"""Levy and Goldberg's Table 1: how far a method falls short of SGNS's optimum."""

import numpy as np

from sgnslab._kernels.tiles import map_tiles, rows_in_cache
from sgnslab.cells import Cells
from sgnslab.errors import InputError
from sgnslab.evaluation.left_out import Fitted
from sgnslab.objectives import OBJECTIVES, target_of


def shortfall(cells: Cells, model: Fitted) -> float:
    """(ℓ − ℓ_opt) / ℓ_opt, where ℓ is the SGNS objective with the model's θ as logits.

    The optimum has θ = PMI − log k. Every cell is summed, so an unseen cell that SPPMI leaves at
    θ = 0 costs log 2 for each of its negatives. 0.25 is what their table would print as 25%.
    """
    objective, (n_rows, n_columns) = model.settings.get("objective"), cells.counts.shape
    if target_of(model.settings).units != "log odds":
        raise InputError(
            f"The fitted values of {objective} are not logits, so SGNS's objective cannot score "
            "them. Use sgns, svd or sppmi."
        )
    if model.words != cells.words or model.contexts != cells.contexts:
        raise InputError("The model has other words than the cells; fit it to these cells.")

    def tile(rows: slice) -> float:
        theta = np.asarray(model.fitted(np.arange(rows.start, rows.stop)), np.float64)
        return float(OBJECTIVES["sgns"].cell_losses(cells.block(rows), theta).sum())

    return sum(map_tiles(tile, n_rows, size=rows_in_cache(n_columns))) / cells.saturated_loss - 1
