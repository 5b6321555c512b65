"""Checks of a fitted model: the paper's identity, and fitted values against their target."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sgnslab._arrays import Floats
from sgnslab.cells import Block, Cells, logistic_pca_terms, map_blocks, softplus
from sgnslab.diagnostics.matrices import check_model, objective_for
from sgnslab.model import Model
from sgnslab.objectives.sgns import negative_sampling_terms


@dataclass(frozen=True)
class Identity:
    """The two sides of the paper's identity, each computed by its own route."""

    sgns: float
    logistic_pca: float

    @property
    def relative_gap(self) -> float:
        return abs(self.sgns - self.logistic_pca) / max(abs(self.sgns), 1e-300)


def identity_check(cells: Cells, model: Model) -> Identity:
    """Both objectives at the model's vectors, over every cell, in float64."""
    check_model(cells, model)

    def both(block: Block, theta: Floats) -> Floats:
        softplus_theta = softplus(theta)  # most of the work of either sum, so they share it
        sgns = negative_sampling_terms(cells, block, theta, softplus_theta).sum()
        return np.array([sgns, logistic_pca_terms(block, theta, softplus_theta).sum()])

    return Identity(*sum(map_blocks(both, cells, *model.biased_factors), np.zeros(2)).tolist())


def unseen_share(cells: Cells) -> float:
    """The share of all cells whose pair never occurs."""
    return 1 - cells.counts.matrix.nnz / cells.size


def fitted_against_target(cells: Cells, model: Model, n: int = 1500, seed: int = 0) -> pd.DataFrame:
    """Up to `n` seen cells with their target, fitted value and weight.

    Cells are drawn with chances that grow as √n_wc: an even draw would hold hardly any of the
    heavy cells that the fit cares most about.
    """
    check_model(cells, model)
    n_wc = cells.counts.matrix
    chosen = np.arange(n_wc.nnz)
    if n_wc.nnz > n:
        mass = np.cumsum(np.sqrt(n_wc.data))
        chosen = np.unique(np.searchsorted(mass, np.random.default_rng(seed).random(n) * mass[-1]))
    w, c = np.searchsorted(n_wc.indptr, chosen, side="right") - 1, n_wc.indices[chosen]
    block = Block(n_wc.data[chosen], cells.k_n_w[w] * cells.noise[c])
    objective = objective_for(model)
    return pd.DataFrame(
        {
            "word": [cells.words[i] for i in w],
            "context": [cells.contexts[i] for i in c],
            "target": objective.target(block),
            "fitted": model.fitted_pairs(w, c),
            "weight": objective.weights(block),
        }
    )
