"""Scores on documents that the fit never saw.

Context ranking is one task for every objective. Take a word, one of its contexts in the left-out
text, and a decoy drawn from that text's noise, Q(c) ∝ n_c ** 0.75. The score is the chance that the
word's fitted row puts the real context above the decoy (a tie counts half), averaged over words.
Guessing scores 0.5. The best order is that of P(c | w) / Q(c), so each row is first put in that
order, from what its θ stands for.
"""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
import pandas as pd

from sgnslab._arrays import Floats, Integers
from sgnslab._kernels.compiling import kernel
from sgnslab._kernels.tiles import map_tiles
from sgnslab.cells import Cells
from sgnslab.counts import Counts, count
from sgnslab.errors import InputError
from sgnslab.evaluation.score import Score, resampled_means
from sgnslab.objectives import target_of
from sgnslab.text.corpus import Corpus
from sgnslab.text.vocabulary import Labelled, spelled_as

SMOOTHING = 0.75
MOST_WORDS = 1000  # rows that are ranked, evenly spaced through the vocabulary
TILE_CELLS = 500_000

Order = Callable[[Integers], Floats]  # for some words, a row each that ranks all the contexts


class Fitted(Protocol):
    """An embedding that has a value θ for every cell."""

    @property
    def words(self) -> list[str]: ...

    @property
    def contexts(self) -> list[str]: ...

    @property
    def settings(self) -> dict[str, Any]: ...

    def fitted(self, rows: Integers) -> Floats:
        """θ for some words with every context: shape (len(rows), V)."""


def refuse_table(model: object, task: str) -> None:
    """Refuse a task that needs text for a model that was fitted to none."""
    if isinstance(model, Labelled) and model.is_table:
        raise InputError(
            f"{task} needs a model of running text, and this one was fitted to a table of pairs."
        )


def count_like(model: Fitted, corpus: Corpus) -> Counts:
    """Count other text with the model's own vocabulary, window and subsampling."""
    refuse_table(model, "Counting other text")
    names = ("window", "window_weights", "subsample")
    if any(name not in model.settings for name in names):
        raise InputError("These vectors do not say how their text was counted; use a fitted model.")
    corpus = spelled_as(model.words, corpus)
    return count(corpus, vocabulary=model.words, **{name: model.settings[name] for name in names})


def cells_like(model: Fitted, counts: Counts) -> Cells:
    """Other counts with the model's own k and noise."""
    return Cells(counts, **{name: model.settings[name] for name in ("k", "smoothing", "noise")})


def context_ranking(model: Fitted, counts: Counts, left_out_counts: Counts) -> float:
    """The score of a model that was fitted to `counts`."""
    _check_labels(model, left_out_counts)
    return float(chances_by_word(model_order(model, counts), left_out_counts).mean())


def frequency_baseline(counts: Counts, left_out_counts: Counts) -> float:
    """The score for ranking every word's contexts alike, by their frequency in `counts`."""
    _check_labels(counts, left_out_counts)
    return float(chances_by_word(fixed_order(counts.n_c), left_out_counts).mean())


def ranking_score(order: Order, left_out_counts: Counts, seed: int = 0) -> Score:
    """Context ranking with a bootstrap over words. Coverage is the share of tokens with a row."""
    chances = chances_by_word(order, left_out_counts).to_numpy()
    coverage = float(left_out_counts.frequencies.sum() / left_out_counts.corpus.n_tokens)
    note = f"chance that a real context outranks a decoy, over {len(chances):,} words"
    resampled = resampled_means(chances, np.arange(len(chances)), seed)
    score = Score(float(chances.mean()), coverage, note, resampled)
    return score.unless_few(len(chances), len(left_out_counts.words), "words")


def needs_frequencies(model: Fitted) -> bool:
    """Whether `model_order` depends on its counts. A PMI against Q itself is already in order."""
    noise = model.settings["smoothing"], model.settings["noise"]
    return target_of(model.settings).units == "log count" or noise != (SMOOTHING, "contexts")


def model_order(model: Fitted, counts: Counts) -> Order:
    """Rows that rise with the model's P(c | w) / Q(c), taking Q from `counts`."""
    _check_labels(model, counts)
    if not needs_frequencies(model):
        return model.fitted
    P, Q = _positive(cells_like(model, counts).noise), _positive(_decoys(counts))
    return lambda rows: target_of(model.settings).ranking(model.fitted(rows), P, Q)


def fixed_order(values: Floats) -> Order:
    """The same row for every word."""
    return lambda rows: np.tile(values, (len(rows), 1))


def _decoys(counts: Counts) -> Floats:
    return Cells(counts, smoothing=SMOOTHING).noise


def _positive(noise: Floats) -> Floats:
    """A context that never occurred is taken to be as rare as the rarest that did."""
    return np.maximum(noise, noise[noise > 0].min())


def _check_labels(fitted: Fitted | Counts, counts: Counts) -> None:
    if fitted.words != counts.words or fitted.contexts != counts.contexts:
        raise InputError("The vocabularies differ; count the text with vocabulary=model.words.")


def chances_by_word(order: Order, left_out: Counts) -> pd.Series:
    """By row, each ranked word's chance that its real context outranks a decoy."""
    present = np.flatnonzero(left_out.n_w)
    rows = present[np.linspace(0, len(present) - 1, min(len(present), MOST_WORDS), dtype=int)]
    Q = _decoys(left_out)

    def tile(some: slice) -> Floats:
        values = np.asarray(order(rows[some]), np.float64)
        real = left_out.matrix[rows[some]].toarray()
        return _chances(values, values.argsort(axis=1), real, Q)

    size = max(1, TILE_CELLS // len(Q))
    return pd.Series(np.concatenate(list(map_tiles(tile, len(rows), size=size))), rows)


@kernel()
def _chances(values: Floats, rising: Integers, n_wc: Floats, Q: Floats) -> Floats:
    """For each row, Σ_c P(c | w) [Q(below c) + Q(tied with c) / 2]."""
    chances = np.empty(len(values))
    for w in range(len(values)):
        wins = below = tied_real = tied_decoys = 0.0
        level = values[w, rising[w, 0]]
        for c in rising[w]:
            if values[w, c] != level:
                wins += tied_real * (below + tied_decoys / 2)
                below += tied_decoys
                level, tied_real, tied_decoys = values[w, c], 0.0, 0.0
            tied_real += n_wc[w, c]
            tied_decoys += Q[c]
        chances[w] = (wins + tied_real * (below + tied_decoys / 2)) / n_wc[w].sum()
    return chances
