"""Skip-gram with negative sampling, which is a weighted logistic PCA."""

from scipy.special import expit, log_expit

from sgnslab.arrays import Floats
from sgnslab.cells import Block, Cells, softplus
from sgnslab.objectives.base import Objective, growing_ridge


class SGNS(Objective):
    """Σ weight (softplus θ − x θ), plus ridge/2 (|W|² + |C|²)."""

    title = "SGNS"
    summary = "word2vec's own objective: a weighted logistic PCA of the responses."
    formula = (
        r"\sum_{w,c} \text{weight}_{wc}\,"
        r"\big[\log(1 + e^{\theta_{wc}}) - x_{wc}\,\theta_{wc}\big]"
    )
    relation = r"x_{wc} \approx \sigma(v_w \cdot v_c)"
    target_name = "PMI − log k"

    def target(self, block: Block) -> Floats:
        return block.shifted_pmi

    def weights(self, block: Block) -> Floats:
        return block.weights

    def link(self, theta: Floats) -> Floats:
        return expit(theta)

    def cell_losses(self, block: Block, theta: Floats) -> Floats:
        return block.weights * softplus(theta) - block.n_wc * theta

    def null_loss(self, cells: Cells) -> float:
        return cells.null_loss

    def default_ridge(self, cells: Cells) -> float:
        return growing_ridge(cells, 0.1, 4)


def negative_sampling_objective(cells: Cells, W: Floats, C: Floats) -> float:
    """SGNS as Mikolov et al. wrote it: Σ n_wc [log σ(θ_wc) + k Σ_c' P(c') log σ(−θ_wc')].

    It uses no response and no weight, so its agreement with `cells.log_likelihood` is a test of
    the paper's identity.
    """

    def each_pair(block: Block, theta: Floats) -> Floats:
        expected_negative = log_expit(-theta) @ cells.noise
        return block.n_wc * (log_expit(theta) + cells.k * expected_negative[:, None])

    return cells.sum_over_cells(each_pair, W, C)
