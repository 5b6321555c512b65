"""GloVe (Pennington, Socher and Manning 2014): weighted least squares on the log counts."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._checks import Checks, positive_number, true_or_false
from sgnslab.cells import Block, Cells
from sgnslab.objectives.base import Objective, growing_ridge
from sgnslab.objectives.targets import LOG_COUNT
from sgnslab.objectives.weightings import Weighting

LARGE_TEXT = 10_000_000  # tokens or pairs, from which x_max is GloVe's usual 100 and not 10


class GloVe(Objective):
    """Σ f(n_wc) (log n_wc − θ − b_w − b_c)² over seen pairs, plus ridge (|W|² + |C|²).

    The biases have no ridge. `loss` takes them as columns: see `Model.biased_factors`.
    """

    title = "GloVe"
    summary = "Least squares on the log counts of seen pairs, with weights that level off."
    fits = LOG_COUNT
    options: Mapping[str, Any] = {"biases": True, "x_max": None}
    checks: ClassVar[Checks] = {
        "biases": true_or_false,
        "x_max": lambda name, value: value if value is None else positive_number(name, value),
    }
    ridge_factor = 1.0

    def __init__(self, biases: bool = True, x_max: float = 10.0) -> None:
        self.biases, self.x_max = biases, x_max
        self.weighting = Weighting(
            "capped",
            lambda block: self.f(block.n_wc),
            rf"f(n_{{wc}}) = \min(1,\ n_{{wc}}/{x_max:g})^{{3/4}}",
            "The count alone decides the weight, which stops at 1. Unseen pairs weigh nothing.",
        )
        if biases:
            self.score = r"v_w \cdot v_c + b_w + b_c"
        else:
            self.title = "GloVe without biases"
        self.formula = (
            rf"\sum_{{n_{{wc}} > 0}} f(n_{{wc}})\,\big({self.score} - \log n_{{wc}}\big)^2"
        )
        self.relation = rf"\log n_{{wc}} \approx {self.score}"

    def with_defaults(self, options: Mapping[str, Any], cells: Cells) -> dict[str, Any]:
        x_max = options["x_max"]
        if x_max is None:
            counts = cells.counts
            size = counts.corpus.n_tokens if counts.has_text else counts.frequencies.sum()
            x_max = counts.unit * (100 if size / counts.unit >= LARGE_TEXT else 10)
        return {**options, "x_max": float(x_max)}

    def variant(self, options: Mapping[str, Any]) -> "GloVe":
        return GloVe(options.get("biases", True), options.get("x_max") or self.x_max)

    def f(self, n_wc: Floats) -> Floats:
        """The weight of a count: min(1, n / x_max)^¾, which is 0 for a pair never seen."""
        root = np.sqrt(np.minimum(n_wc / self.x_max, 1))
        return root * np.sqrt(root)

    def cell_losses(self, block: Block, theta: Floats) -> Floats:
        return self.weights(block) * np.where(block.n_wc > 0, self.target(block) - theta, 0) ** 2

    def null_loss(self, cells: Cells) -> float:
        """The loss of the best fit with no association: log n_wc = log(n_w n_c) + a constant."""
        f, excess = self._over_chance(cells)
        return float(f @ (excess - f @ excess / f.sum()) ** 2)

    def null_terms(self, cells: Cells) -> tuple[Floats | float, Floats | float]:
        if self.biases:
            return 0.0, 0.0
        (f, excess), margins = self._over_chance(cells), (cells.counts.n_w, cells.counts.n_c)
        h_w, h_c = (np.log(np.maximum(n, n[n > 0].min())) for n in margins)
        level = f @ excess / f.sum() / 2
        return h_w + level, h_c + level

    def _over_chance(self, cells: Cells) -> tuple[Floats, Floats]:
        """Each seen cell's weight, and its log(n_wc / (n_w n_c))."""
        counts = cells.counts
        n_wc = counts.matrix
        chance = np.repeat(counts.n_w, np.diff(n_wc.indptr)) * counts.n_c[n_wc.indices]
        return self.f(n_wc.data), np.log(n_wc.data / chance)

    def default_ridge(self, cells: Cells) -> float:
        counts, ridge = cells.counts, growing_ridge(cells, 0.002, 1)
        if not counts.is_table:
            return ridge
        # A large count weighs no more than x_max does, but its log has less noise to remove.
        n = counts.matrix.data / counts.unit
        noise = sum(np.sqrt(len(n) / side / np.median(n)) for side in counts.shape)
        return float(f"{min(ridge, noise / 10):.2g}")
