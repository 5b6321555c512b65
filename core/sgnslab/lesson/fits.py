"""Small fits that each show one thing: a regression, three kinds of PCA, and a race."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, xlogy

from sgnslab.arrays import Floats
from sgnslab.cells import Cells, softplus
from sgnslab.evaluation.left_out import cells_like
from sgnslab.inspection.checks import fitted_against_target
from sgnslab.model import Model
from sgnslab.solvers.fitting import Step, fit

PCAS = ("PCA", "Logistic PCA", "Weighted logistic PCA")
RACERS: dict[str, dict[str, Any]] = {
    "word2vec's sampling": {"solver": "sampled", "options": {"skip_positive": False}},
    "exact solver": {"solver": "exact", "tol": 1e-5},
}


def regress_word(cells: Cells, model: Model, word: str) -> Floats:
    """A word's vector from scratch: a weighted logistic regression of its responses on C."""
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
    """The shares `x` as each kind of PCA rebuilds them."""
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
    """SGNS's loss for these chances of heads. It is infinite unless they lie within 0 and 1."""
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


@dataclass(frozen=True, eq=False)
class Path:
    """One solver's way from the start: the loss, and some words' vectors, at each step."""

    losses: Floats  # (steps + 1,)
    vectors: Floats  # (steps + 1, words, 2)


def race(
    cells: Cells, words: list[str], seed: int, each_step: Callable[[], object]
) -> dict[str, Path]:
    """Sampling and the exact solver in two dimensions, from one start and with one ridge."""
    start, rows = random_vectors(cells, 2, seed), cells.counts.index.rows(words)
    # Sampling drifts with a text that changes as it goes. Shuffling documents changes no count.
    corpus = cells.counts.corpus
    shuffled = corpus.select(np.random.default_rng(seed).permutation(len(corpus)))
    cells = cells_like(start, replace(cells.counts, text=shuffled))
    ridge = fit(cells, start=start, max_steps=1).settings["ridge"]

    def run(method: dict) -> Path:
        vectors = [start.word_vectors[rows]]

        def keep(step: Step) -> None:
            vectors.append(step.word_vectors[rows])
            each_step()

        model = fit(cells, start=start, ridge=ridge, seed=seed, on_step=keep, **method)
        losses = np.array([-cells.log_likelihood(*start.factors), *model.history["loss"]])
        return Path(losses, np.array(vectors))

    return {name: run(method) for name, method in RACERS.items()}
