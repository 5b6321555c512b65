"""word2vec's sampling against the exact solver, step by step, on one objective."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sgnslab._arrays import Floats
from sgnslab.cells import Cells
from sgnslab.evaluation.left_out import cells_like
from sgnslab.fitting import Step, fit
from sgnslab.lesson.fits import random_vectors
from sgnslab.objectives import OBJECTIVES

RACERS: dict[str, dict[str, Any]] = {
    "word2vec's sampling": {"solver": "sampled", "options": {"skip_positive": False}},
    "exact solver": {"solver": "exact", "tol": 1e-5},
}


@dataclass(frozen=True, eq=False)
class Trajectory:
    """One solver's way from the start: the loss, and some words' vectors, at each step."""

    losses: Floats  # (steps + 1,)
    vectors: Floats  # (steps + 1, words, 2)


def race_solvers(
    cells: Cells, words: list[str], seed: int, each_step: Callable[[], object]
) -> dict[str, Trajectory]:
    """Sampling and the exact solver in two dimensions, from one start and with one ridge."""
    start, rows = random_vectors(cells, 2, seed), cells.counts.index.rows(words)
    # Sampling drifts with a text that changes as it goes. Shuffling documents changes no count.
    corpus = cells.counts.corpus
    shuffled = corpus.select(np.random.default_rng(seed).permutation(len(corpus)))
    cells = cells_like(start, replace(cells.counts, text=shuffled))
    ridge = OBJECTIVES["sgns"].default_ridge(cells)

    def run(method: dict) -> Trajectory:
        vectors = [start.word_vectors[rows]]

        def keep(step: Step) -> None:
            vectors.append(step.word_vectors[rows])
            each_step()

        model = fit(cells, start=start, ridge=ridge, seed=seed, on_step=keep, **method)
        losses = np.array([-cells.log_likelihood(*start.factors), *model.history["loss"]])
        return Trajectory(losses, np.array(vectors))

    return {name: run(method) for name, method in RACERS.items()}
