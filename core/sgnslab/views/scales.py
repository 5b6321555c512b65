"""Colour scales. None depends on k: one that rescaled would hide the very effect being shown."""

import math
from dataclasses import dataclass

import numpy as np

from sgnslab.cells import Block, Cells
from sgnslab.diagnostics.matrices import Matrix
from sgnslab.objectives import OBJECTIVES, Objective
from sgnslab.views import palette
from sgnslab.views.notation import pmi_name

LARGEST_K = 50  # the weights' scale holds every k from 1 to this
LN_10 = math.log(10)


@dataclass(frozen=True)
class Scale:
    """How values become colours. On a log scale `low` and `high` are powers of ten."""

    label: str
    colors: list[str]
    low: float
    high: float
    log: bool = False


def scale_for(matrix: Matrix, cells: Cells, objective: Objective = OBJECTIVES["sgns"]) -> Scale:
    """The fixed scale of a quantity, given which words are shown."""
    rows = cells.counts.index.rows(matrix.words)
    block = cells.block(rows, cells.counts.context_index.rows(matrix.contexts))
    counts = _log_scale("count", palette.COUNT_SCALE, np.maximum(block.n_wc, 0.1), block.n_wc.max())
    if matrix.quantity == "counts":
        return counts
    if matrix.quantity == "weights":
        if not objective.weighting.log_scale:
            return Scale("weight", palette.WEIGHT_SCALE, 0, 1)
        chance = block.negatives / cells.k
        least, most = (objective.weights(Block(block.n_wc, k * chance)) for k in (1, LARGEST_K))
        least = least if least.all() else np.maximum(least, 0.1)
        return _log_scale("weight", palette.WEIGHT_SCALE, least, most.max())
    if matrix.quantity == "residuals":
        reach = 3 if objective.link(np.zeros(1)) is None else 0.5
        return Scale("residual", palette.SIGNED_SCALE, -reach, reach)
    if matrix.quantity == "pmi":
        return Scale(pmi_name("PMI − log k", cells.smoothing), palette.SIGNED_SCALE, -7, 7)
    if matrix.quantity == "responses":
        return Scale("response x", palette.RESPONSE_SCALE, 0, 1)
    # A target and its fitted values share a scale.
    target = pmi_name(objective.target_name, cells.smoothing)
    label = "fitted θ" if matrix.quantity == "fitted" else target
    return {
        "log odds": Scale(label, palette.SIGNED_SCALE, -7, 7),
        "response": Scale(label, palette.RESPONSE_SCALE, 0, 1),
        "log count": Scale(label, counts.colors, counts.low * LN_10, counts.high * LN_10),
    }[objective.fits.units]


def _log_scale(label: str, colors: list[str], lows: np.ndarray, high: float) -> Scale:
    low = np.log10(np.min(lows, where=lows > 0, initial=max(high, 1)))
    return Scale(label, colors, low, max(np.log10(max(high, 1)), low + 0.5), log=True)
