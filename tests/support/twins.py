"""Slow, dense, float64 versions of the library's sums, written straight from the formulas.

Nothing here imports sgnslab. `n` is the matrix of counts n_wc, and `m` that of negatives m_wc.
"""

from collections import Counter

import numpy as np
from scipy.special import expit, log_expit, xlogy

WINDOW_WEIGHTS = {
    "uniform": lambda distance, window: 1,
    "dynamic": lambda distance, window: (window - distance + 1) / window,
    "harmonic": lambda distance, window: 1 / distance,
}


def counts(documents, words, window, window_weights):
    index = {word: i for i, word in enumerate(words)}
    n = np.zeros((len(words), len(words)))
    for document in documents:
        ids = [index[word] for word in document if word in index]
        for i, w in enumerate(ids):
            for j, c in enumerate(ids):
                if 0 < abs(i - j) <= window:
                    n[w, c] += WINDOW_WEIGHTS[window_weights](abs(i - j), window)
    return n


def keep_chances(documents, words, t):
    seen = Counter(word for document in documents for word in document)
    f = np.array([seen[word] for word in words]) / sum(seen[word] for word in words)
    return dict(zip(words, np.minimum(1, np.sqrt(t / f) + t / f), strict=True))


def drawn_counts(documents, words, window, chances, rng):
    """One pass of word2vec: drop tokens at random, then give each a window of random reach."""
    index = {word: i for i, word in enumerate(words)}
    n = np.zeros((len(words), len(words)))
    for document in documents:
        ids = [index[word] for word in document if word in index and rng.random() < chances[word]]
        for i, reach in enumerate(rng.integers(1, window + 1, len(ids))):
            for c in ids[max(0, i - reach) : i] + ids[i + 1 : i + 1 + reach]:
                n[ids[i], c] += 1
    return n


def noise(n, smoothing):
    powers = n.sum(axis=0) ** smoothing
    return powers / powers.sum()


def negatives(n, k, smoothing):
    return k * np.outer(n.sum(axis=1), noise(n, smoothing))


def dense(cells):
    """(n, m) for cells whose noise comes from the contexts."""
    n = cells.counts.matrix.toarray().astype(np.float64)
    return n, negatives(n, cells.k, cells.smoothing)


def logits(W, C):
    return W.astype(np.float64) @ C.astype(np.float64).T


def sgns_objective(n, k, P, theta):
    """Mikolov's form: each pair's own term, and the expectation of its k negative samples."""
    return sum(
        n[w, c] * (log_expit(theta[w, c]) + k * P @ log_expit(-theta[w]))
        for w, c in zip(*n.nonzero(), strict=True)
    )


def sgns_loss(n, m, theta):
    """Landgraf and Bellay's form, negated: Σ weight (softplus θ − x θ)."""
    weight = n + m
    return np.sum(weight * (np.logaddexp(0, theta) - n / weight * theta))


def sgns_gradients(n, m, W, C):
    slope = (n + m) * expit(logits(W, C)) - n
    return slope @ C, slope.T @ W


def least_squares_loss(n, m, theta):
    weight = n + m
    return np.sum(weight * (n / weight - theta) ** 2)


def least_squares_gradients(n, m, W, C):
    slope = 2 * ((n + m) * logits(W, C) - n)
    return slope @ C, slope.T @ W


def deviance_explained(n, m, k, theta):
    null = sgns_loss(n, m, np.full(n.shape, -np.log(k)))
    saturated = -np.sum(xlogy(n, n / (n + m)) + xlogy(m, m / (n + m)))
    return (null - sgns_loss(n, m, theta)) / (null - saturated)


def shifted_pmi(n, k, smoothing):
    with np.errstate(divide="ignore"):
        return np.log(n / np.outer(n.sum(axis=1), noise(n, smoothing))) - np.log(k)


def cosines(W):
    unit = W / np.linalg.norm(W.astype(np.float64), axis=1, keepdims=True)
    return unit @ unit.T


def glove_loss(n, theta, x_max):
    seen = n > 0
    return np.sum(np.minimum(1, n[seen] / x_max) ** 0.75 * (np.log(n[seen]) - theta[seen]) ** 2)


def glove_slopes(n, theta, x_max):
    return 2 * np.minimum(1, n / x_max) ** 0.75 * (theta - np.log(np.where(n > 0, n, 1)))


def softmax_loss(n, theta):
    return n.sum(axis=1) @ np.log(np.exp(theta).sum(axis=1)) - np.sum(n * theta)


def softmax_slopes(n, theta):
    return n.sum(axis=1, keepdims=True) * np.exp(theta) / np.exp(theta).sum(axis=1)[:, None] - n
