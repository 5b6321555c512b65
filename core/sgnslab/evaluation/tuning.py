"""Choosing settings fairly: on documents that neither the fit nor the final score uses."""

from collections.abc import Callable
from typing import Any, TypeVar

from sgnslab._warnings import warnings_to
from sgnslab.cells import Cells
from sgnslab.counts import Counts
from sgnslab.evaluation.left_out import context_ranking
from sgnslab.evaluation.splitting import units_of
from sgnslab.fitting import fit
from sgnslab.model import Model
from sgnslab.text.corpus import Corpus

Fit = TypeVar("Fit")


def split(corpus: Corpus) -> tuple[Corpus, Corpus, Corpus]:
    """Of every ten documents or passages, eight to fit, one to choose settings, one to score."""
    corpus, units = units_of(corpus)
    turn = units % 10
    return corpus.select(turn % 5 != 4), corpus.select(turn == 4), corpus.select(turn == 9)


def fit_with_best_ridge(cells: Cells, choosing: Counts, **options: Any) -> Model:
    """From the default ridge, move by factors of 3 while context ranking on `choosing` improves."""
    with warnings_to():  # a trial ridge may be too strong, and is then passed over
        return climb(
            fit(cells, **options),
            lambda model, by: fit(cells, ridge=model.settings["ridge"] * by, **options),
            lambda model: context_ranking(model, cells.counts, choosing),
            factor=3,
            most_moves=4,
        )


def climb(
    first: Fit,
    rescaled: Callable[[Fit, float], Fit],
    score: Callable[[Fit], float],
    *,
    factor: float,
    most_moves: int,
) -> Fit:
    """Multiply a setting by `factor` while the score rises; if it never does, divide instead.

    `rescaled(fit, by)` fits again, with that fit's setting multiplied by `by`.
    """
    best, best_score = first, score(first)
    for by in (factor, 1 / factor):
        for _ in range(most_moves):
            trial = rescaled(best, by)
            if (trial_score := score(trial)) <= best_score:
                break
            best, best_score = trial, trial_score
        if best is not first:
            break
    return best
