"""What every objective must say about itself."""

import math
from abc import ABC, abstractmethod

from sgnslab.arrays import Floats
from sgnslab.cells import Block, Cells


class Objective(ABC):
    """A loss over the cells, as a function of θ_wc = v_w · v_c."""

    title: str
    summary: str  # one sentence
    formula: str  # the loss, in TeX
    relation: str  # what is fitted by what, in TeX: "observed \approx fitted"
    score = r"v_w \cdot v_c"  # θ, in TeX
    target_name: str  # "PMI" in it is to be read as the smoothed PMI where smoothing is not 1
    fits_responses = False  # whether θ itself is on the scale of x

    @abstractmethod
    def target(self, block: Block) -> Floats:
        """The θ that each cell would choose if it had a dimension to itself."""

    @abstractmethod
    def weights(self, block: Block) -> Floats:
        """How much each cell counts."""

    @abstractmethod
    def cell_losses(self, block: Block, theta: Floats) -> Floats:
        """Each cell's term of the loss, for whole rows of cells."""

    @abstractmethod
    def null_loss(self, cells: Cells) -> float:
        """The loss with nothing learned, against which the stopping rule measures progress."""

    @abstractmethod
    def default_ridge(self, cells: Cells) -> float:
        """A ridge that keeps the vectors finite without flattening them."""

    def link(self, theta: Floats) -> Floats | None:
        """The response x that θ predicts, or None if the objective does not model responses."""
        return None

    def loss(self, cells: Cells, W: Floats, C: Floats) -> float:
        """The loss without the ridge, over every cell in float64."""
        return cells.sum_over_cells(self.cell_losses, W, C)


def growing_ridge(cells: Cells, small: float, large: float) -> float:
    """A ridge that is `small` at 200 pairs and grows as a power of |D| to `large` at 7 million."""
    way = min(1.0, math.log(max(cells.counts.total, 200) / 200) / math.log(7e6 / 200))
    return float(f"{small * (large / small) ** way:.2g}")
