"""`check` marks the notebooks' exercises. Reading this file will not spoil them.

Numbers are compared by fingerprint. Functions are tried on small problems, and judged by what a
right answer must achieve or by the library's own result.
"""

import hashlib
import os
from collections.abc import Callable
from itertools import pairwise, product
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import expit, log_expit

from sgnslab.cells import Cells
from sgnslab.counts import count
from sgnslab.errors import InputError
from sgnslab.homework.mistakes import MISTAKES
from sgnslab.samples import load_sample

RECORD = "SGNSLAB_MARKS"  # names a file for the verdicts, while a notebook is being marked


class Unanswered(Exception):
    """The answer is still `...`."""


def check(exercise: str, function: Callable[..., Any] | None = None, **numbers: Any) -> None:
    """Say whether an answer is right, wrong or not yet given."""
    if exercise not in HINTS:
        raise InputError(f"There is no exercise {exercise!r}. Choose from {', '.join(HINTS)}.")
    calls = []

    def answer(*arguments: Any) -> np.ndarray:
        calls.append((arguments, result := _result(function, arguments)))
        return result

    try:
        if exercise in TRIALS:
            right = TRIALS[exercise](answer)
        else:
            right = fingerprint(exercise, numbers) == FINGERPRINTS[exercise]
    except Unanswered:
        verdict = "not answered yet."
    except Exception as error:  # a slip in an answer should not stop "Run all"
        verdict = f"not right yet. It raised {type(error).__name__}: {error}"
    else:
        verdict = "correct." if right else f"not right yet. {_hint(exercise, calls)}"
    print(f"Exercise {exercise}: {verdict}")
    if RECORD in os.environ:
        with Path(os.environ[RECORD]).open("a", encoding="utf-8") as record:
            print(exercise, int(verdict == "correct."), file=record)


def fingerprint(exercise: str, numbers: dict[str, Any]) -> str:
    """A digest of named numbers, each to three significant figures."""
    if not numbers or any(value is ... for value in numbers.values()):
        raise Unanswered
    rounded = [f"{name}={float(value):.3g}" for name, value in sorted(numbers.items())]
    return hashlib.sha256(" ".join([exercise, *rounded]).encode()).hexdigest()[:12]


def _hint(exercise: str, calls: list[tuple[tuple[Any, ...], np.ndarray]]) -> str:
    """The hint of the usual mistake that gives the same results, or else the exercise's own."""
    for hint, mistake in MISTAKES.get(exercise, {}).items():
        if all(_same(result, mistake(*arguments)) for arguments, result in calls):
            return hint
    return HINTS[exercise]


def _result(function: Callable[..., Any] | None, arguments: tuple[Any, ...]) -> np.ndarray:
    # Copies, so that an answer which works in place does not change the question.
    copies = [a.copy() if isinstance(a, np.ndarray) else a for a in arguments]
    result = ... if function is None else function(*copies)
    if result is ...:
        raise Unanswered
    return np.asarray(result, dtype=float)


def _same(given: np.ndarray, wanted: Any) -> bool:
    return given.shape == np.shape(wanted) and np.allclose(given, wanted, rtol=1e-5, atol=1e-5)


def _problem(k: float = 2, smoothing: float = 0.75) -> tuple[Any, ...]:
    """Small cells, their responses and weights, and random vectors W and C."""
    cells = Cells(count(load_sample("tiny")), k=k, smoothing=smoothing)
    W, C = np.random.default_rng(0).normal(size=(2, len(cells.words), 3))
    return cells, cells.responses().to_numpy(), cells.weights().to_numpy(), W, C


def _slopes(f: Callable[[np.ndarray], float], at: np.ndarray) -> np.ndarray:
    """The gradient of `f`, by finite differences."""
    nudges = 1e-5 * np.eye(at.size).reshape(-1, *at.shape)
    return np.reshape([(f(at + h) - f(at - h)) / 2e-5 for h in nudges], at.shape)


def _smoothed_responses(answer: Callable[..., np.ndarray]) -> bool:
    return all(
        _same(answer(cells.counts.matrix.toarray(), cells.k, cells.smoothing), x)
        for cells, x, *_ in (_problem(2, 0.75), _problem(7, 0.5))
    )


def _pair_gradient(answer: Callable[..., np.ndarray]) -> bool:
    *_, W, C = _problem()
    v_w, v_c, negatives = W[0], C[1], C[2:6]
    wanted = _slopes(lambda v: log_expit(v @ v_c) + log_expit(-negatives @ v).sum(), v_w)
    return _same(answer(v_w, v_c, negatives), wanted)


def _matching_contexts(answer: Callable[..., np.ndarray]) -> bool:
    *_, W, C = _problem()
    A = np.random.default_rng(1).normal(size=(3, 3))
    given = answer(C, A)
    return given.shape == C.shape and _same(W @ A @ given.T, W @ C.T)


def _shifted_positive_pmi(answer: Callable[..., np.ndarray]) -> bool:
    cells, x, *_ = _problem()
    with np.errstate(divide="ignore"):
        return _same(answer(x), cells.shifted_pmi().clip(lower=0))


def _best_vector(answer: Callable[..., np.ndarray]) -> bool:
    _, x, weight, _, C = _problem()
    v = answer(x[0], weight[0], C)
    if v.shape != (3,):
        return False
    return _same(_slopes(lambda v: weight[0] @ (x[0] - C @ v) ** 2, v), np.zeros(3))


def _main_effects(answer: Callable[..., np.ndarray]) -> bool:
    X, weights = np.random.default_rng(0).uniform(0.05, 0.95, size=(2, 7, 4))
    given = answer(X, weights)
    return given.shape == (4,) and _same((weights * (X - expit(given))).sum(axis=0), np.zeros(4))


def _coverage(answer: Callable[..., np.ndarray]) -> bool:
    corpus = load_sample("tiny")
    return all(
        _same(answer(counts), np.mean(corpus.encode(counts.words) >= 0))
        for counts in (count(corpus, max_vocab=size) for size in (4, 9))
    )


def _walk_counts(answer: Callable[..., np.ndarray]) -> bool:
    """Judged by adding up every walk, each with its chance."""
    A = np.array([[0, 2, 1, 0], [2, 0, 1, 0], [1, 1, 0, 3], [0, 0, 3, 0]], dtype=float)
    for window in 2, 3:
        wanted = np.zeros_like(A)
        for walk in product(range(len(A)), repeat=window + 1):
            chance = np.prod([A[a, b] / A[a].sum() for a, b in pairwise(walk)])
            np.add.at(wanted[walk[0]], list(walk[1:]), A[walk[0]].sum() * chance)
        if not _same(answer(A, window), wanted):
            return False
    return True


TRIALS = {
    "1.3": _smoothed_responses,
    "2.1": _pair_gradient,
    "2.3": _matching_contexts,
    "3.3": _shifted_positive_pmi,
    "4.3": _best_vector,
    "5.3": _main_effects,
    "6.2": _coverage,
    "9.3": _walk_counts,
}
FINGERPRINTS = {
    "1.1": "482174449f87",
    "1.2": "baac5ac11803",
    "2.2": "70a69cb3dc4c",
    "3.1": "7bf704788684",
    "3.2": "0a5d04570419",
    "4.1": "97507c6db1d1",
    "4.2": "435b27c482ee",
    "5.1": "a1e88a74ef09",
    "5.2": "1572b9bbb496",
    "6.1": "749646e115e9",
    "7.1": "33d5f3c5a08e",
    "7.2": "5e7fedfa9e34",
    "8.1": "3e3aa29c4be7",
    "8.2": "90af5a05a044",
    "9.1": "923f7e40dea2",
    "9.2": "bb6ca222441a",
    "10.1": "6e2b57c655a9",
    "10.2": "52fd0b5a4778",
}
HINTS = {
    "1.1": "Find the negatives first.",
    "1.2": "Stand on each a in turn, and look both ways.",
    "1.3": "The noise must still sum to 1.",
    "2.1": "What are the slopes of log σ(θ) and log σ(−θ)? Return one number for each dimension.",
    "2.2": "The lengths change as well as the dot product.",
    "2.3": "Write out the new θ as a product of matrices. A need not be symmetric.",
    "3.1": "Think in odds.",
    "3.2": "Which response has log odds of zero?",
    "3.3": "How are a response and its PMI − log k related?",
    "4.1": "Divide first, then take the power.",
    "4.2": "A response is a share of all the trials.",
    "4.3": "Set the gradient to zero. The equations are linear.",
    "5.1": "Odds are ink to no ink.",
    "5.2": "Find θ, then the probability, then the pixels.",
    "5.3": "Pool each column's tosses into one coin.",
    "6.1": "Count the pairs at each distance. Each is seen from both sides.",
    "6.2": "Count tokens, not pairs or distinct words. help(counts) lists what it holds.",
    "7.1": "There is one term for each dimension.",
    "7.2": "Find the slope in θ first. Then use the chain rule.",
    "8.1": "Find the negatives first. They are shared out by P(c).",
    "8.2": "Count all the choices of signs, and those that always match the real one.",
    "9.1": "Count each pair from both sides. Then find the negatives.",
    "9.2": "How many negatives does each image have?",
    "9.3": "Row w of the matrix of one step holds the chances of going from w to each node.",
    "10.1": "Find the trials first, and then the mean and variance of a binomial count.",
    "10.2": "The scale runs from the null model to the model that matches every cell.",
}
