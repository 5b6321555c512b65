"""Landgraf and Bellay's paper in dense NumPy: word2vec's SGNS is a weighted logistic PCA.

Read this file first. The rest of the library computes the same things for large vocabularies.
Matrices have a row for each word w and a column for each context c.
"""

from collections.abc import Sequence

import numpy as np
from numpy import ndarray as Array


def counts(sentences: Sequence[Sequence[str]], words: Sequence[str], *, window: int = 5) -> Array:
    """n_wc: how often c is at most `window` places from w. Other words are first taken out."""
    row = {word: i for i, word in enumerate(words)}
    n = np.zeros((len(words), len(words)))
    for sentence in sentences:
        text = [row[word] for word in sentence if word in row]
        for i, w in enumerate(text):
            for c in text[max(i - window, 0) : i] + text[i + 1 : i + 1 + window]:
                n[w, c] += 1
    return n


def responses_and_weights(n: Array, *, k: float = 5) -> tuple[Array, Array]:
    """Each cell as trials: its n_wc real pairs, and the negatives that SGNS draws for it."""
    # P(c) = n_c / |D|
    P = n.sum(axis=0) / n.sum()
    # weight_wc = n_wc + k n_w P(c), the number of trials
    weights = n + k * np.outer(n.sum(axis=1), P)
    # x_wc = n_wc / weight_wc, the share of the trials that were real pairs
    x = n / np.where(weights > 0, weights, 1)
    return x, weights


def sigmoid(theta: Array) -> Array:
    """σ(θ) = 1 / (1 + exp(−θ)), written so that it cannot overflow."""
    return np.exp(-np.logaddexp(0, -theta))


def loss(x: Array, weights: Array, W: Array, C: Array, *, ridge: float = 0) -> float:
    """Weighted logistic PCA's loss. With no ridge it is exactly minus SGNS's objective."""
    # θ_wc = v_w · v_c
    theta = W @ C.T
    # L = Σ weight_wc [log(1 + exp θ_wc) − x_wc θ_wc]  +  λ/2 (|W|² + |C|²)
    misfit = np.sum(weights * (np.logaddexp(0, theta) - x * theta))
    return float(misfit + ridge / 2 * (np.sum(W**2) + np.sum(C**2)))


def gradient(
    x: Array, weights: Array, W: Array, C: Array, *, ridge: float = 0
) -> tuple[Array, Array]:
    """∂L/∂W and ∂L/∂C."""
    # ∂L/∂θ_wc = weight_wc (σ(θ_wc) − x_wc)
    R = weights * (sigmoid(W @ C.T) - x)
    # ∂L/∂v_w = Σ_c R_wc v_c + λ v_w,  and  ∂L/∂v_c = Σ_w R_wc v_w + λ v_c
    return R @ C + ridge * W, R.T @ W + ridge * C


def fit(
    x: Array, weights: Array, *, dim: int = 2, ridge: float = 0.1, seed: int = 0, steps: int = 3000
) -> tuple[Array, Array]:
    """Word vectors W and context vectors C, by gradient descent with Adam (Kingma and Ba 2015).

    The loss is not convex, so in few dimensions another seed may end in another minimum.
    """
    both = np.random.default_rng(seed).normal(0, 1e-3, (sum(x.shape), dim))
    W, C = both[: len(x)], both[len(x) :]
    mean = square = np.zeros_like(both)
    for t in range(1, steps + 1):
        g = np.vstack(gradient(x, weights, W, C, ridge=ridge))
        # Each number moves by its mean gradient, over that gradient's usual size.
        mean, square = 0.9 * mean + 0.1 * g, 0.99 * square + 0.01 * g**2
        # The rate rises from 0 and falls back to 0.
        rate = 0.05 * np.sin(np.pi * t / steps)
        both -= rate * mean / (np.sqrt(square) + 1e-8)
    return W, C
