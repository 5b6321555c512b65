"""Dividing data so that what is left out says nothing about what is fitted.

Windows overlap, so text is divided before it is counted, by document or passage. A table's pairs,
baskets or edges are divided one by one, which is binomial thinning.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from sgnslab._arrays import Integers
from sgnslab._kernels import windows
from sgnslab.counts import Counts
from sgnslab.errors import InputError
from sgnslab.text.corpus import Corpus
from sgnslab.words.units import EACH_DOCUMENT, independent_units

FOLDS = 5
PARTS = 20  # of each fold, whose scores' spread gives an interval
LEAST_UNITS = 10
LARGEST_SHARE = 1 / 25  # of the text in one document, above which documents are cut into passages
SHORTEST_PASSAGE = 50  # tokens: every cut loses the windows that would cross it

Fold = tuple[Counts, list[sparse.csr_array]]  # the counts to fit, and the parts that are left out


def units_of(corpus: Corpus) -> tuple[Corpus, Integers]:
    """The text as documents or passages, and a number for each. Copies share their number."""
    if np.diff(corpus.offsets).max(initial=0) > LARGEST_SHARE * corpus.n_tokens:
        corpus = _in_passages(corpus, max(corpus.n_tokens // (FOLDS * PARTS), SHORTEST_PASSAGE))
    units = independent_units(corpus, EACH_DOCUMENT).of_document
    if (found := len(np.unique(units))) < LEAST_UNITS:
        raise InputError(
            f"Leaving text out needs at least {LEAST_UNITS} different documents or passages, and "
            f"this corpus has {found}. Use more text."
        )
    return corpus, units


def folds_of(counts: Counts, seed: int) -> Iterator[Fold]:
    """Leave out each fifth of the data in turn."""
    divide = _folds_of_table if counts.is_table else _folds_of_text
    return divide(counts, np.random.default_rng(seed))


def _in_passages(corpus: Corpus, length: int) -> Corpus:
    bounds = zip(corpus.offsets[:-1], corpus.offsets[1:], strict=True)
    starts = [np.arange(first, end, length) for first, end in bounds]
    offsets = np.concatenate([*starts, [corpus.n_tokens]])
    passages = Corpus(corpus.spellings, corpus.ids, offsets, pd.DataFrame(), corpus.tokenizing)
    return passages.with_metadata(None)


def _folds_of_text(counts: Counts, rng: np.random.Generator) -> Iterator[Fold]:
    corpus, units = units_of(counts.corpus)
    part = rng.permutation(units.max() + 1)[units] % (FOLDS * PARTS)
    # Every part is subsampled as the whole was: its own frequencies would be far too noisy.
    kept = windows.keep_chances(counts.frequencies, counts.settings["subsample"])
    weights = windows.distance_weights(counts.settings["window"], counts.settings["window_weights"])

    def counted(text: Corpus) -> tuple[sparse.csr_array, Integers]:
        tokens = text.encode(counts.words)
        stream, frequencies = windows.token_stream(tokens, text.offsets, len(counts.words))
        return windows.expected_counts(stream, frequencies, kept, weights, None), frequencies

    for fold in range(FOLDS):
        is_left_out = part % FOLDS == fold
        n_wc, frequencies = counted(text := corpus.select(~is_left_out))
        parts = [counted(corpus.select(part == p))[0] for p in np.unique(part[is_left_out])]
        yield replace(counts, stored=_not_empty(n_wc), frequencies=frequencies, text=text), parts


def _folds_of_table(counts: Counts, rng: np.random.Generator) -> Iterator[Fold]:
    seen = counts.observations
    times = seen.amounts.round()
    if not np.allclose(seen.amounts, times, rtol=1e-9, atol=0) or times.max() > 2**53:
        raise InputError(
            f"Leaving {seen.noun} out needs whole-number counts, and this table holds weights, "
            "which do not say how many observations they stand for. Use the counts that they "
            "came from."
        )
    for left_out in _thinned(times.astype(np.int64), FOLDS, rng):
        rest = seen.counted(_not_empty(seen.pairs(times - left_out)))
        parts = [seen.pairs(part.astype(float)) for part in _thinned(left_out, PARTS, rng)]
        yield replace(counts, stored=rest, frequencies=rest.sum(axis=1)), parts


def _thinned(times: Integers, shares: int, rng: np.random.Generator) -> Iterator[Integers]:
    """Shares that add up to `times`, with an observation as likely to be in one as in another."""
    for remaining in range(shares, 0, -1):
        share = rng.binomial(times, 1 / remaining)
        times = times - share
        yield share


def _not_empty(n_wc: sparse.csr_array) -> sparse.csr_array:
    if n_wc.nnz == 0:
        raise InputError("There are too few pairs to split. Use more data.")
    return n_wc
