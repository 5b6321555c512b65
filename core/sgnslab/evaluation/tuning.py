"""Choosing settings fairly: on documents that neither the fit nor the final score uses."""

from typing import Any

import numpy as np
import pandas as pd

from sgnslab.cells import Cells
from sgnslab.counts import Counts
from sgnslab.errors import InputError
from sgnslab.evaluation.left_out import context_ranking
from sgnslab.model import Model
from sgnslab.solvers.fitting import fit
from sgnslab.text.corpus import Corpus

FACTOR, MOST_MOVES = 3, 4


def split(corpus: Corpus) -> tuple[Corpus, Corpus, Corpus]:
    """Of every ten documents, eight to fit, one to choose settings, and one to score."""
    if len(corpus) < 10:
        raise InputError(
            f"Leaving documents out needs at least 10 of them, and this corpus has {len(corpus)}."
        )
    turn = np.arange(len(corpus)) % 10
    return corpus.select(turn % 5 != 4), corpus.select(turn == 4), corpus.select(turn == 9)


def fit_with_best_ridge(cells: Cells, choosing: Counts, **options: Any) -> Model:
    """From the default ridge, move by factors of 3 while context ranking on `choosing` improves."""
    best = fit(cells, **options)
    best_score = context_ranking(best, cells.counts, choosing)
    for factor in (FACTOR, 1 / FACTOR):
        first = best
        for _ in range(MOST_MOVES):
            model = fit(cells, ridge=best.settings["ridge"] * factor, **options)
            if (score := context_ranking(model, cells.counts, choosing)) <= best_score:
                break
            best, best_score = model, score
        if best is not first:
            break
    return best


def dimension_to_reach(scores: pd.Series, wanted: float) -> int | None:
    """Where scores by rising dimension first reach `wanted`, read off a line in log dimension."""
    reached = np.flatnonzero(scores.to_numpy() >= wanted)
    if not len(reached):
        return None
    ends = scores.iloc[max(reached[0] - 1, 0) : reached[0] + 1]
    return round(float(np.exp(np.interp(wanted, ends, np.log(ends.index)))))
