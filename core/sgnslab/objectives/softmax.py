"""Skip-gram with no negative sampling, which is a multinomial PCA (Cotterell et al. 2017)."""

import numpy as np
from scipy.special import log_softmax, xlogy

from sgnslab._arrays import Floats
from sgnslab.cells import Block, Cells
from sgnslab.objectives.base import Objective, growing_ridge, table_ridge
from sgnslab.objectives.targets import LOG_COUNT
from sgnslab.objectives.weightings import COUNTS


class Softmax(Objective):
    """Σ_w n_w logsumexp_c θ_wc − Σ n_wc θ_wc, plus ridge/2 (|W|² + |C|²).

    The loss ignores a constant added to a row. A fitted model holds as its word bias the one that
    makes the row's exponentials sum to n_w, so that its fitted values are log expected counts.
    """

    title = "Softmax"
    summary = "Skip-gram with no negative sampling: a multinomial PCA of each word's contexts."
    formula = r"-\sum_{w,c} n_{wc} \log \operatorname{softmax}_c(v_w \cdot v_c)"
    score = r"\log\big(n_w \operatorname{softmax}_c(v_w \cdot v_c)\big)"
    relation = rf"\log n_{{wc}} \approx {score}"
    fits = LOG_COUNT
    weighting = COUNTS

    def cell_losses(self, block: Block, theta: Floats) -> Floats:
        return -block.n_wc * log_softmax(theta, axis=1)

    def null_loss(self, cells: Cells) -> float:
        """The loss when every word predicts contexts by their frequency alone."""
        n_c = cells.counts.n_c
        return -float(np.sum(xlogy(n_c, n_c / cells.counts.total)))

    def null_terms(self, cells: Cells) -> tuple[float, Floats]:
        n_c = cells.counts.n_c
        logs = np.log(np.maximum(n_c, n_c[n_c > 0].min()))
        return 0.0, logs - logs.mean()

    def default_ridge(self, cells: Cells) -> float:
        if cells.counts.is_table:
            return table_ridge(cells)
        return growing_ridge(cells, 0.1, 4)
