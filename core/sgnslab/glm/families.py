"""The distributions that a cell may follow, given its natural parameter θ.

Each loss is a negative log-likelihood, w (b(θ) − x θ) up to a constant. So its slope in θ is
w (mean − x) and its curvature is w × variance, whatever the family. A missing cell has w = 0.
"""

from abc import ABC, abstractmethod

import numpy as np
from scipy.special import entr, expit, logit, softmax

from sgnslab._arrays import Floats
from sgnslab.errors import InputError

RARE = 1e-12  # stands for a probability of 0, whose θ is −∞


class Family(ABC):
    bounded = True  # whether the mean is a probability, which reaches 0 only at θ = −∞

    def observe(self, x: Floats, w: Floats) -> tuple[Floats, Floats]:
        """The responses and weights that a user's values and weights stand for."""
        return x, w

    @abstractmethod
    def mean(self, theta: Floats) -> Floats:
        """The inverse of the link."""

    @abstractmethod
    def main_effects(self, x: Floats, w: Floats) -> Floats:
        """The θ of each column's weighted mean."""

    @abstractmethod
    def terms(self, theta: Floats, x: Floats, w: Floats) -> tuple[Floats, Floats, Floats]:
        """Each row's loss, and each cell's slope and curvature."""

    @abstractmethod
    def saturated_loss(self, x: Floats, w: Floats) -> float:
        """The loss when every mean equals its response."""

    def hessians(self, curvature: Floats, B: Floats) -> Floats:
        """Each row's Hessian in its own factor a, where θ = μ + B a."""
        return weighted_grams(curvature, B)


class Gaussian(Family):
    """w (x − θ)² / 2: ordinary PCA."""

    bounded = False

    def mean(self, theta: Floats) -> Floats:
        return theta

    def main_effects(self, x: Floats, w: Floats) -> Floats:
        return _ratio((w * x).sum(axis=0), w.sum(axis=0))

    def terms(self, theta: Floats, x: Floats, w: Floats) -> tuple[Floats, Floats, Floats]:
        residual = theta - x
        return (w * residual**2).sum(axis=1) / 2, w * residual, w

    def saturated_loss(self, x: Floats, w: Floats) -> float:
        return 0.0


class Binomial(Family):
    """w (log(1 + exp θ) − x θ), for a share x of w trials: the loss of SGNS."""

    def observe(self, x: Floats, w: Floats) -> tuple[Floats, Floats]:
        if x.min() < 0 or x.max() > 1:
            cause = "Negative values in data" if x.min() < 0 else "Values above 1 in data"
            raise InputError(
                f"{cause}: X holds {x.min() if x.min() < 0 else x.max():g}, but logistic PCA needs "
                "proportions from 0 to 1. For counts, pass successes / trials with weights=trials."
            )
        return x, w

    def mean(self, theta: Floats) -> Floats:
        return expit(theta)

    def main_effects(self, x: Floats, w: Floats) -> Floats:
        trials = w.sum(axis=0)
        share = _ratio((w * x).sum(axis=0), trials).clip(RARE, 1 - RARE)
        return np.where(trials > 0, logit(share), 0)

    def terms(self, theta: Floats, x: Floats, w: Floats) -> tuple[Floats, Floats, Floats]:
        # Measured from the nearer of 0 and 1, so that nothing cancels when |θ| is large.
        size, positive = np.abs(theta), theta > 0
        odds = np.exp(-size)
        unlikely, surprise = odds / (1 + odds), np.where(positive, 1 - x, x)
        loss = (w * (np.log1p(odds) + surprise * size)).sum(axis=1)
        slope = np.where(positive, w, -w) * (surprise - unlikely)
        return loss, slope, w * unlikely * (1 - unlikely)

    def saturated_loss(self, x: Floats, w: Floats) -> float:
        return float(np.sum(w * (entr(x) + entr(1 - x))))


class Multinomial(Family):
    """−Σ n log softmax θ along each row of counts n: skip-gram without negative sampling.

    The response is n over its row's total, and the weight is that total. The softmax leaves out
    a row's missing cells, which gives the likelihood of the others given their sum.
    """

    def observe(self, x: Floats, w: Floats) -> tuple[Floats, Floats]:
        if x.min() < 0:
            raise InputError(
                f"Negative values in data: X holds {x.min():g}, but the multinomial family needs "
                "counts. Use family='gaussian' for real numbers."
            )
        counts = w * x
        totals = counts.sum(axis=1, keepdims=True)
        return _ratio(counts, totals), totals * (w > 0)

    def mean(self, theta: Floats) -> Floats:
        return softmax(theta, axis=1)

    def main_effects(self, x: Floats, w: Floats) -> Floats:
        return np.log(np.maximum(_ratio((w * x).sum(axis=0), w.sum(axis=0)), RARE))

    def terms(self, theta: Floats, x: Floats, w: Floats) -> tuple[Floats, Floats, Floats]:
        theta = np.where(w > 0, theta, -1e300)  # not −∞, which times w = 0 is NaN
        theta -= theta.max(axis=1, keepdims=True)
        p = np.exp(theta)
        total = p.sum(axis=1, keepdims=True)
        p /= total
        return (w * x * (np.log(total) - theta)).sum(axis=1), w * (p - x), w * p

    def saturated_loss(self, x: Floats, w: Floats) -> float:
        return float(np.sum(w * entr(x)))

    def hessians(self, curvature: Floats, B: Floats) -> Floats:
        # A row's cells compete: its Hessian in θ is w (diag p − p pᵀ), and `curvature` is w p.
        pull = _ratio(curvature @ B, np.sqrt(curvature.sum(axis=1, keepdims=True)))
        return weighted_grams(curvature, B) - pull[:, :, None] * pull[:, None, :]


FAMILIES: dict[str, Family] = {
    "gaussian": Gaussian(),
    "binomial": Binomial(),
    "multinomial": Multinomial(),
}


def weighted_grams(weights: Floats, B: Floats) -> Floats:
    """Bᵀ diag(w) B for each row w of `weights`."""
    if len(weights) < B.shape[1]:  # too few rows to repay the table of outer products
        return np.array([(B.T * w) @ B for w in weights])
    outer = (B[:, :, None] * B[:, None, :]).reshape(len(B), -1)
    return (weights @ outer).reshape(len(weights), B.shape[1], B.shape[1])


def _ratio(top: Floats, bottom: Floats) -> Floats:
    return np.divide(top, bottom, out=np.zeros_like(top), where=bottom > 0)
