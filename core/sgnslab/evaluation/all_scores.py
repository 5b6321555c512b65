"""`evaluate`: every score of one embedding, in one table."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import cast

import numpy as np
import pandas as pd

from sgnslab._checks import Checks, checked, one_of, whole_number
from sgnslab._embedding import Embedding
from sgnslab.counts import Counts
from sgnslab.errors import InputError
from sgnslab.evaluation.analogies import analogies
from sgnslab.evaluation.left_out import (
    Fitted,
    cells_like,
    count_like,
    fixed_order,
    model_order,
    needs_frequencies,
    ranking_score,
    refuse_table,
)
from sgnslab.evaluation.score import Score
from sgnslab.evaluation.similarity import similarity
from sgnslab.evaluation.word_tests import Analogies, Pairs, bundled, read_test
from sgnslab.model import Model
from sgnslab.text.corpus import Corpus

VECTORS = ("word", "context", "sum")
RANKING = "Left out, context ranking"
BASELINE = "Left out, frequency baseline"
DEVIANCE = "Left out, deviance explained"

CHECKS: Checks = {
    "vectors": partial(one_of, choices=VECTORS),
    "seed": partial(whole_number, least=0),
}

FilePath = str | PathLike[str]


def evaluate(
    model: Embedding,
    *,
    tests: FilePath | Iterable[FilePath] | None = None,
    vectors: str = "word",
    left_out: Corpus | None = None,
    counts: Counts | None = None,
    sections: bool = False,
    seed: int = 0,
) -> pd.DataFrame:
    """A row for each test: its score, a 95% bootstrap interval, its coverage and a note.

    A test with too few usable items scores NaN, and its note says why.

    Case is ignored, and an item counts only if the model has all its words.

    Args:
        tests: your own files of rated pairs or analogies, in place of the bundled ones.
        vectors: "word", "context" or their "sum", for the word tests.
        left_out: documents that the fit never saw. They add rows for context ranking, its
            frequency baseline and, for sgns, deviance explained.
        counts: those the model was fitted to. A model does not keep its word frequencies, which
            context ranking can need; without them the notes say what stood in.
        sections: add a row for each section of the analogies.
    """
    if not isinstance(model, Embedding):
        raise InputError("evaluate takes a model; make one with fit or load_model.")
    seed = checked(CHECKS, "seed", seed)
    chosen = _chosen_vectors(model, checked(CHECKS, "vectors", vectors))
    scores = word_scores(chosen, bundled() if tests is None else own_tests(tests), seed, sections)
    if left_out is not None:
        scores |= _left_out_scores(model, left_out, counts, seed)
    return score_table(scores)


def word_scores(
    model: Embedding, tests: Iterable[Pairs | Analogies], seed: int = 0, sections: bool = False
) -> dict[str, Score]:
    """The scores of some word tests, by name."""
    scores: dict[str, Score] = {}
    for test in tests:
        if isinstance(test, Pairs):
            scores[test.name] = similarity(model, test, seed)
        else:
            scores |= analogies(model, test, seed, sections)
    return scores


def score_table(scores: Mapping[str, Score]) -> pd.DataFrame:
    """A row for each named score."""
    return pd.DataFrame(
        [(s.value, *s.interval, s.coverage, s.note) for s in scores.values()],
        index=pd.Index(list(scores), name="test"),
        columns=["score", "low", "high", "coverage", "note"],
    )


def _chosen_vectors(model: Embedding, vectors: str) -> Embedding:
    if vectors == "word":
        return model
    if not isinstance(model, Model):
        raise InputError('This embedding has no context vectors; use vectors="word".')
    if vectors == "context":
        return model.transposed
    if not model.has_one_vocabulary:
        raise InputError('Rows and columns differ here, so they have no sum; use vectors="word".')
    return Model(model.words, np.add(*model.factors))


def own_tests(tests: FilePath | Iterable[FilePath]) -> list[Pairs | Analogies]:
    """The tests in a user's files, each named after its file."""
    try:
        paths = [Path(path) for path in ([tests] if isinstance(tests, str | PathLike) else tests)]
    except TypeError:
        raise InputError(f"tests must be a file's path or a list of them, not {tests!r}.") from None
    distinct = len({path.stem for path in paths}) == len(paths)
    return [read_test(path, path.stem if distinct else str(path)) for path in paths]


def _left_out_scores(
    embedding: Embedding, corpus: Corpus, counts: Counts | None, seed: int
) -> dict[str, Score]:
    refuse_table(embedding, "Scoring left-out documents")
    if not isinstance(corpus, Corpus):
        raise InputError("left_out must be a Corpus; make one with corpus.select or read_corpus.")
    if not isinstance(counts, Counts | None):
        raise InputError("counts must be the Counts that the model was fitted to.")
    if "window" not in getattr(embedding, "settings", {}):
        raise InputError("Left-out scores need a fitted model; these vectors were imported.")
    model = cast(Fitted, embedding)
    is_sgns = model.settings.get("objective") == "sgns"
    names = [RANKING, BASELINE, DEVIANCE][: 3 if is_sgns else 2]
    try:
        held = count_like(model, corpus)
    except InputError:
        nothing = Score.missing("No left-out document has two words of the vocabulary.")
        return dict.fromkeys(names, nothing)

    ranking = ranking_score(model_order(model, counts or held), held, seed)
    if np.isnan(ranking.value):
        return dict.fromkeys(names, ranking)
    if counts is None and needs_frequencies(model):
        ranking = replace(ranking, note=f"{ranking.note}; rescaled by left-out frequencies")
    # A vocabulary is listed by falling frequency, and only the order matters.
    frequencies = counts.n_c if counts else -np.arange(len(model.words), dtype=float)
    source = "frequency in the fitted text" if counts else "their place in the vocabulary"
    baseline = ranking_score(fixed_order(frequencies), held, seed)
    scores = {RANKING: ranking, BASELINE: replace(baseline, note=f"contexts ranked by {source}")}
    if is_sgns and isinstance(embedding, Model):
        scores[DEVIANCE] = _deviance(embedding, held, ranking.coverage)
    return scores


def _deviance(model: Model, held: Counts, coverage: float) -> Score:
    try:
        value = cells_like(model, held).deviance_explained(*model.biased_factors)
    except InputError as error:
        return Score(np.nan, coverage, str(error))
    return Score(value, coverage, "less text scores lower: compare models on the same documents")
