"""How much each cell counts in an objective's loss."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sgnslab._arrays import Floats
from sgnslab.cells import Block


@dataclass(frozen=True, eq=False)
class Weighting:
    """In the TeX, <k> stands for the present k."""

    name: str
    of_cells: Callable[[Block], Floats]
    tex: str
    note: str  # what to notice in a heatmap of the weights
    log_scale: bool = False  # whether they span powers of ten; if not, they lie from 0 to 1


TRIALS = Weighting(
    "trials",
    lambda block: block.weights,
    r"\text{weight}_{wc} = n_{wc} + <k>\,n_w P(c)",
    "Frequent words weigh most, even in pairs never seen. Log scale.",
    log_scale=True,
)
COUNTS = Weighting(
    "counts",
    lambda block: block.n_wc,
    r"\text{weight}_{wc} = n_{wc}",
    "A pair weighs its count; unseen pairs enter only through the softmax. Log scale.",
    log_scale=True,
)
EQUAL = Weighting(
    "equal",
    lambda block: np.ones_like(block.n_wc),
    r"\text{weight}_{wc} = 1",
    "This objective has no weights: every cell counts alike, seen or not.",
)
