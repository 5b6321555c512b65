"""What every objective must say about itself."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._checks import Checks
from sgnslab._phrasing import counted
from sgnslab.cells import Block, Cells
from sgnslab.objectives.targets import Target
from sgnslab.objectives.weightings import TRIALS, Weighting


class Objective(ABC):
    """A loss over the cells, as a function of θ_wc = v_w · v_c."""

    title: str
    summary: str  # one sentence
    formula: str  # the loss, in TeX
    relation: str  # what is fitted by what, in TeX: "observed \approx fitted"
    score = r"v_w \cdot v_c"  # θ, in TeX
    fits: Target  # what θ is fitted to
    weighting: Weighting = TRIALS
    options: Mapping[str, Any] = {}  # the objective's own, with defaults, for all of its solvers
    checks: ClassVar[Checks] = {}  # of the options that a caller gives
    ridge_factor = 0.5  # the penalty is this times ridge (|W|² + |C|²)

    def with_defaults(self, options: Mapping[str, Any], cells: Cells) -> dict[str, Any]:
        """`options` with each None among the objective's own filled in."""
        return dict(options)

    def variant(self, options: Mapping[str, Any]) -> "Objective":
        """The objective as a fit's options shape it."""
        return self

    def configured(self, options: Mapping[str, Any], cells: Cells) -> "Objective":
        """The variant that `fit` would minimise on these cells, given these options."""
        return self.variant(self.with_defaults({**self.options, **options}, cells))

    @property
    def target_name(self) -> str:
        """The target in words. Its PMI is the smoothed PMI where smoothing is not 1."""
        return self.fits.name

    @property
    def uses_k(self) -> bool:
        """Whether k and the noise distribution enter the loss."""
        return self.fits.uses_k

    def describe(self, k: float, dim: int) -> str:
        """A fit in a few words, such as "SGNS, k = 5, 50 dimensions"."""
        at = f"k = {k:g}, " if self.uses_k else ""
        return f"{self.title}, {at}{counted(dim, 'dimension')}"

    def target(self, block: Block) -> Floats:
        """The θ that each cell would choose if it had a dimension to itself."""
        return self.fits.of_cells(block)

    def weights(self, block: Block) -> Floats:
        """How much each cell counts."""
        return self.weighting.of_cells(block)

    @abstractmethod
    def cell_losses(self, block: Block, theta: Floats) -> Floats:
        """Each cell's term of the loss, for whole rows of cells."""

    @abstractmethod
    def null_loss(self, cells: Cells) -> float:
        """The loss with nothing learned, against which the stopping rule measures progress."""

    def null_terms(self, cells: Cells) -> tuple[Floats | float, Floats | float]:
        """The a and b for which the null model's vectors have v_w · v_c = a_w + b_c."""
        return -math.log(cells.k), 0.0

    @abstractmethod
    def default_ridge(self, cells: Cells) -> float:
        """A ridge that keeps the vectors finite without flattening them."""

    def link(self, theta: Floats) -> Floats | None:
        """The response x that θ predicts, or None if the objective does not model responses."""
        return self.fits.link(theta) if self.fits.link else None

    def loss(self, cells: Cells, W: Floats, C: Floats) -> float:
        """The loss without the ridge, over every cell in float64."""
        return cells.sum_over_cells(self.cell_losses, W, C)


def table_ridge(cells: Cells, k: float = math.inf) -> float:
    """A ridge for a table of pairs. Fewer negatives hold θ less firmly, and get a weaker one.

    A ridge removes each dimension whose singular value in the residuals is below it. Sampling
    noise alone gives values up to about √n_w + √n_c, and left-out pairs are predicted best at
    about half of that.
    """
    counts = cells.counts
    n_w, n_c = (n[n > 0] for n in (counts.n_w, counts.n_c))
    noise = math.sqrt(counts.unit) * (math.sqrt(np.median(n_w)) + math.sqrt(np.median(n_c)))
    # The ridge also pulls θ's constant, at a cost of about ridge² × cells / 2|D|. That must stay
    # small beside all that there is to explain, or the fit would be worse than the null model.
    plain = Cells(counts, smoothing=1)
    to_explain = 1.001 * plain.null_loss - plain.saturated_loss
    most = math.sqrt(0.15 * to_explain * counts.total / (len(n_w) * len(n_c)))
    return float(f"{min(noise / 2, most) / (1 + 0.5 / k):.2g}")


def growing_ridge(cells: Cells, small: float, large: float) -> float:
    """A ridge that is `small` at 200 pairs and grows as a power of |D| to `large` at 7 million."""
    pairs = cells.counts.total / cells.counts.unit
    way = min(1.0, math.log(max(pairs, 200) / 200) / math.log(7e6 / 200))
    return float(f"{small * (large / small) ** way:.2g}")
