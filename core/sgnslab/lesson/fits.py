"""Small fits that each show one thing: a regression, three kinds of PCA, and what weights do."""

import numpy as np
import pandas as pd
from scipy.special import expit, xlogy

from sgnslab._arrays import Floats
from sgnslab.cells import Cells, softplus
from sgnslab.inspection.checks import fitted_against_target
from sgnslab.model import Model

PCAS = ("PCA", "Logistic PCA", "Weighted logistic PCA")


def regress_word(cells: Cells, model: Model, word: str) -> Floats:
    """A word's vector from scratch: a weighted logistic regression of its responses on C.

    It minimises Σ_c weight_c (log(1 + exp θ_c) − x_c θ_c) + ridge/2 |v|², where θ = C v.
    """
    row, ridge = cells.block(cells.counts.index.rows(word)), model.settings["ridge"]
    C, x, weight = model.factors[1].astype(np.float64), row.responses[0], row.weights[0]

    def loss(v: Floats) -> float:
        return float(weight @ (softplus(C @ v) - x * (C @ v)) + ridge / 2 * v @ v)

    v = np.zeros(C.shape[1])
    for _ in range(50):  # Newton's method, halving a step that overshoots
        p = expit(C @ v)
        hessian = (C.T * (weight * p * (1 - p))) @ C + ridge * np.eye(len(v))
        step = np.linalg.lstsq(hessian, C.T @ (weight * (p - x)) + ridge * v)[0]
        v = min((v - step / 2**halvings for halvings in range(8)), key=loss)
        if np.abs(step).max() < 1e-9:
            break
    return v


def three_pcas(x: Floats, weights: Floats, rank: int) -> dict[str, Floats]:
    """The shares `x`, of shape (words, contexts), as each kind of PCA rebuilds them."""
    from sgnslab.estimators import ExponentialFamilyPCA, WeightedLogisticPCA  # scikit-learn is slow

    plain = ExponentialFamilyPCA(rank, family="gaussian")
    logistic, weighted = (WeightedLogisticPCA(rank, ridge=0.02) for _ in range(2))
    scores = (
        plain.fit_transform(x),
        logistic.fit_transform(x),
        weighted.fit_transform(x, weights=weights / weights.mean()),
    )
    fits = zip(PCAS, (plain, logistic, weighted), scores, strict=True)
    return {name: np.asarray(pca.inverse_transform(score)) for name, pca, score in fits}


def coin_loss(x: Floats, weights: Floats, chances: Floats) -> float:
    """SGNS's loss, −Σ weight (x log p + (1 − x) log(1 − p)); infinite if a p is outside [0, 1]."""
    if chances.min() < 0 or chances.max() > 1:
        return np.inf
    return float(-np.sum(weights * (xlogy(x, chances) + xlogy(1 - x, 1 - chances))))


def errors_by_weight(cells: Cells, weighted: Model, unweighted: Model) -> pd.DataFrame:
    """Each fit's mean |θ − (PMI − log k)| over the lighter and the heavier seen cells."""
    on, off = (fitted_against_target(cells, model) for model in (weighted, unweighted))
    heavy = on["weight"].rank(method="first") > 0.75 * len(on)
    kind = np.where(heavy, "heaviest quarter of seen cells", "the other seen cells")
    misses = {
        "weights on": on["fitted"] - on["target"],
        "weights off": off["fitted"] - on["target"],
    }
    return pd.DataFrame(misses).abs().groupby(kind).mean()


def mean_chance_of_unseen(cells: Cells, model: Model, words: list[str]) -> float:
    """The mean σ(θ) that a fit gives to the pairs of `words` that never occur, or 0 if none."""
    rows = cells.counts.index.rows(words)
    unseen = cells.block(rows, rows).n_wc == 0
    return float(expit(model.fitted(rows, rows))[unseen].sum() / max(unseen.sum(), 1))


def random_vectors(cells: Cells, dim: int, seed: int) -> Model:
    """A model that has learned nothing."""
    shape = (2, len(cells.words), dim)
    W, C = np.random.default_rng(seed).normal(0, 0.3, shape).astype(np.float32)
    return Model(cells.words, W, C, cells.settings | {"objective": "sgns"})
