"""The usual wrong answers to the coding exercises, each under its hint. These may spoil them."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from scipy.special import expit, logit

Answer = Callable[..., Any]


def _gradient(real: Answer, negative: Answer) -> Answer:
    """The answer to 2.1 that has these slopes in θ, for the real pair and for the negatives."""
    return lambda v_w, v_c, negatives: real(v_c @ v_w) * v_c + negative(negatives @ v_w) @ negatives


def _responses(n: np.ndarray, k: float, noise: np.ndarray) -> np.ndarray:
    return n / (n + k * np.outer(n.sum(axis=1), noise))


def _walks(A: np.ndarray, lengths: Iterable[int]) -> np.ndarray:
    degrees = A.sum(axis=1, keepdims=True)
    return degrees * sum(np.linalg.matrix_power(A / degrees, r) for r in lengths)


MISTAKES: dict[str, dict[str, Answer]] = {
    "1.3": {
        "This leaves the noise unsmoothed.": lambda n, k, power: _responses(
            n, k, n.sum(axis=0) / n.sum()
        ),
        "After the power, divide by the sum of the powers.": lambda n, k, power: _responses(
            n, k, (n.sum(axis=0) / n.sum()) ** power
        ),
    },
    "2.1": {
        "This is the gradient of the loss, which points the other way.": _gradient(
            lambda t: -expit(-t), expit
        ),
        "This averages the negatives. Each one counts in full.": _gradient(
            lambda t: expit(-t), lambda t: -expit(t) / len(t)
        ),
        "This averages the negatives, and points down the slope.": _gradient(
            lambda t: -expit(-t), lambda t: expit(t) / len(t)
        ),
        "This leaves out the negatives.": _gradient(lambda t: expit(-t), np.zeros_like),
        "This leaves out the real pair.": _gradient(np.zeros_like, lambda t: -expit(t)),
        "This pulls the word towards its negatives. Mind the chain rule's sign.": _gradient(
            lambda t: expit(-t), expit
        ),
        "The real pair should pull less as its θ grows.": _gradient(expit, lambda t: -expit(t)),
        "A negative should push more as its θ grows.": _gradient(
            lambda t: expit(-t), lambda t: -expit(-t)
        ),
        "Both slopes have σ(θ) and σ(−θ) exchanged.": _gradient(expit, lambda t: -expit(-t)),
        "These are the slopes of σ. Take the logarithm first.": _gradient(
            lambda t: expit(t) * expit(-t), lambda t: -expit(t) * expit(-t)
        ),
        "This is the gradient for v_c, not for v_w.": lambda v_w, v_c, _: expit(-v_w @ v_c) * v_w,
    },
    "2.3": {
        "This changes the contexts as it does the words. They must undo A.": lambda C, A: C @ A,
        "This works only if A is symmetric. Mind the transpose.": lambda C, A: C @ np.linalg.inv(A),
        "A transpose alone does not undo A.": lambda C, A: C @ A.T,
    },
    "3.3": {
        "This keeps the negative values.": logit,
    },
    "4.3": {
        "This ignores the weights.": lambda x, weight, C: np.linalg.lstsq(C, x)[0],
        "This squares the weights.": lambda x, weight, C: np.linalg.lstsq(
            weight[:, None] * C, weight * x
        )[0],
    },
    "5.3": {
        "This ignores the weights.": lambda X, weights: logit(X.mean(axis=0)),
        "These are probabilities, not log odds.": lambda X, weights: np.average(X, 0, weights),
        "Pool first, then take the log odds.": lambda X, weights: np.average(logit(X), 0, weights),
    },
    "9.3": {
        "This counts only the last step.": lambda A, window: _walks(A, [window]),
        "This starts at no steps. Start at one.": lambda A, window: _walks(A, range(window)),
        "This stops one step short.": lambda A, window: _walks(A, range(1, window)),
        "Multiply each row by its node's degree.": lambda A, window: (
            _walks(A, range(1, window + 1)) / A.sum(axis=1, keepdims=True)
        ),
    },
}
