"""Skip-gram with negative sampling, which is a weighted logistic PCA."""

from collections.abc import Mapping
from typing import Any, ClassVar

from scipy import sparse
from scipy.special import entr, logit

from sgnslab._arrays import Floats
from sgnslab._checks import Checks, true_or_false
from sgnslab.cells import Block, Cells, softplus
from sgnslab.objectives.base import Objective, growing_ridge, table_ridge
from sgnslab.objectives.targets import LOG_ODDS
from sgnslab.objectives.weightings import EQUAL


class SGNS(Objective):
    """Σ weight (softplus θ − x θ), plus ridge/2 (|W|² + |C|²)."""

    title = "SGNS"
    summary = "word2vec's own objective: a weighted logistic PCA of the responses."
    formula = (
        r"\sum_{w,c} \text{weight}_{wc}\,"
        r"\big[\log(1 + e^{\theta_{wc}}) - x_{wc}\,\theta_{wc}\big]"
    )
    relation = r"x_{wc} \approx \sigma(v_w \cdot v_c)"
    fits = LOG_ODDS
    options: Mapping[str, Any] = {"biases": False}
    checks: ClassVar[Checks] = {"biases": true_or_false}

    def variant(self, options: Mapping[str, Any]) -> "SGNS":
        if options.get("biases"):
            return BiasedSGNS()
        return self if options.get("weighted", True) else UnweightedSGNS()

    def cell_losses(self, block: Block, theta: Floats) -> Floats:
        return block.weights * softplus(theta) - block.n_wc * theta

    def null_loss(self, cells: Cells) -> float:
        return cells.null_loss

    def default_ridge(self, cells: Cells) -> float:
        if cells.counts.is_table:
            return table_ridge(cells, cells.k)
        # Below k = 1 the counts hold θ in place about k times as firmly, so the ridge pulls less.
        return growing_ridge(cells, 0.1 * min(cells.k, 1), 4)


class BiasedSGNS(SGNS):
    """SGNS with θ = v_w · v_c + b_w + b_c. The biases have no ridge.

    `loss` takes them as columns: see `Model.biased_factors`.
    """

    title = "SGNS with biases"
    summary = "A weighted logistic PCA of the responses, with a bias for each row and column."
    score = r"v_w \cdot v_c + b_w + b_c"
    relation = rf"x_{{wc}} \approx \sigma({score})"

    def null_terms(self, cells: Cells) -> tuple[float, float]:
        return 0.0, 0.0


class UnweightedSGNS(SGNS):
    """Σ (softplus θ − x θ), plus ridge/2 (|W|² + |C|²): the same responses, all weighing 1."""

    title = "SGNS without weights"
    summary = "An ordinary logistic PCA of the responses, with every cell counting alike."
    formula = r"\sum_{w,c} \big[\log(1 + e^{\theta_{wc}}) - x_{wc}\,\theta_{wc}\big]"
    weighting = EQUAL

    def cell_losses(self, block: Block, theta: Floats) -> Floats:
        return softplus(theta) - block.responses * theta

    def null_loss(self, cells: Cells) -> float:
        """The loss of the best constant, which predicts the mean response."""
        size = cells.size
        mean = cells.seen().responses.sum() / size
        return size * float(entr(mean) + entr(1 - mean))

    def null_terms(self, cells: Cells) -> tuple[float, float]:
        return logit(cells.seen().responses.sum() / cells.size), 0.0

    def default_ridge(self, cells: Cells) -> float:
        # SGNS's own, in units of the mean weight of a cell.
        mean_weight = (1 + cells.k) * cells.counts.total / cells.size
        # In sparse counts that mean is tiny, and a word's few responses could not resist the ridge.
        most = 0.2 * cells.seen().responses.sum() / max(cells.counts.shape)
        return float(f"{min(super().default_ridge(cells) / mean_weight, most):.2g}")


def response_matrix(cells: Cells) -> sparse.csr_array:
    """The responses x, which are 0 wherever the counts are."""
    n_wc = cells.counts.matrix
    return sparse.csr_array((cells.seen().responses, n_wc.indices, n_wc.indptr), shape=n_wc.shape)


def negative_sampling_objective(cells: Cells, W: Floats, C: Floats) -> float:
    """SGNS as Mikolov et al. wrote it: Σ n_wc [log σ(θ_wc) + k Σ_c' P(c') log σ(−θ_wc')].

    It uses no response and no weight, so its agreement with `cells.log_likelihood` is a test of
    the paper's identity.
    """
    return cells.sum_over_cells(
        lambda block, theta: negative_sampling_terms(cells, block, theta, softplus(theta)), W, C
    )


def negative_sampling_terms(
    cells: Cells, block: Block, theta: Floats, softplus_theta: Floats
) -> Floats:
    """Each cell's part of that sum, for a block of whole rows."""
    as_negative = -softplus_theta  # log σ(−θ)
    as_real = theta + as_negative  # log σ(θ)
    return block.n_wc * (as_real + cells.k * (as_negative @ cells.noise)[:, None])
