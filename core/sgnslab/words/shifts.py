"""Which words differ most between groups, with false discoveries controlled."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, compress, pairwise
from typing import Any

import numpy as np
import pandas as pd

from sgnslab._arrays import Floats
from sgnslab._checks import whole_number
from sgnslab._display import progress
from sgnslab._kernels.tiles import map_threads
from sgnslab._warnings import warn
from sgnslab.cells import Cells
from sgnslab.errors import InputError
from sgnslab.model import Model
from sgnslab.text.vocabulary import word_list
from sgnslab.words import wording
from sgnslab.words.bags import Text, text_with
from sgnslab.words.design import Design
from sgnslab.words.difference import FLIPS, Difference, flips_as_large, p_value
from sgnslab.words.regression import Regression
from sgnslab.words.wording import LEVEL

BATCHES = (1, 10, 100, 1000)  # that a word has had after each round
ENOUGH_HITS, PLAIN_Q = 20, 0.01  # past either, more flips would change no conclusion
COLUMNS = ["size", "low", "high", "uses", "p_value", "q_value"]


def shifts(
    cells: Cells,
    model: Model,
    *,
    by: str,
    cluster: str | None = None,
    words: Iterable[str] | None = None,
    bins: Any = None,
    only: Any = None,
    seed: int = 0,
    on_progress: Callable[[float], object] | None = None,
) -> pd.DataFrame:
    """`word_use` for many words, or all: `size`, its interval, `uses`, `p_value` and `q_value`.

    Of the words with a q-value under 0.05, about 5% at most are false discoveries. They come
    first, in the order of `low`, so that a size which rests on little does not lead.
    Words with too few uses to tell are left out. The table's corner names the independent unit,
    with the number in each group, and `attrs["summary"]` gives the answer in words.
    """
    regression, counts = Regression.of(cells, model), cells.counts
    design = Design.of(counts.corpus, by or "", cluster, bins, only)
    seed, whole = whole_number("seed", seed, least=0), Text(counts, counts.corpus)
    asked = cells.words if words is None else word_list("words", words)
    inside = dict.fromkeys(counts.words[counts.index.row(w)] for w in asked if w in counts.index)
    outside = {counts.corpus.locate(word)[1]: word for word in asked if word not in counts.index}
    n_words = len(inside) + len(outside)
    errors: dict[str, str] = {}  # not the exceptions, whose tracebacks would hold the texts

    def difference(word: str) -> Difference:
        if word in outside:
            return Difference.of(regression, design, *text_with(counts, outside[word]), None)
        w = counts.index.row(word)
        return Difference.of(regression, design, whole, w, model.word_vectors[w])

    def first_round(word: str) -> tuple[Any, ...] | None:
        try:
            found = difference(word)
        except InputError as error:
            errors[word] = str(error)
            return None
        hits = flips_as_large(terms := found.terms(), range(1), seed)
        return word, [*found.size(), found.uses.sum()], hits, terms if hits < ENOUGH_HITS else None

    rows = []
    # A word outside the vocabulary needs its own copy of the text, so those go one at a time.
    results = chain(map_threads(first_round, inside, None), map(first_round, outside))
    for done, row in enumerate(progress(results, "Testing", n_words)):
        rows += [row] if row else []
        if on_progress is not None:
            on_progress(done / n_words)
    if not rows:
        raise InputError(errors[[*inside, *outside][0]] if errors else "words is empty; list some.")
    if errors and words is not None:
        warn(f"Too few uses to tell, and left out: {', '.join(map(repr, sorted(errors)[:10]))}.")
    tested, sizes, first_hits, terms = zip(*rows, strict=True)
    p = _p_values(np.array(first_hits), terms, seed)
    table = pd.DataFrame(sizes, pd.Index(tested, name="word"), COLUMNS[:4])
    table = table.assign(p_value=p, q_value=q_values(p))
    table = table.iloc[np.lexsort([-table["size"], -table["low"], table["q_value"] >= LEVEL])]
    n_units = design.n_units(design.parts)
    summary = wording.discoveries(table, by, n_words, n_units)
    return wording.with_summary(table, summary, design.units, n_units)


def _p_values(hits: np.ndarray, terms: tuple[Floats, ...], seed: int) -> Floats:
    """Words that few flips have matched get ten times as many, until they are plain discoveries."""
    batches = np.ones(len(hits), int)
    for done, end in pairwise(BATCHES):
        q = q_values(p_value(hits, FLIPS * batches))
        is_open = (batches == done) & (hits < ENOUGH_HITS) & (q > PLAIN_Q)
        more = partial(flips_as_large, batches=range(done, end), seed=seed)
        hits[is_open] += np.fromiter(map_threads(more, compress(terms, is_open), None), int)
        batches[is_open] = end
    return p_value(hits, FLIPS * batches)


def q_values(p: Floats) -> Floats:
    """Benjamini and Hochberg's adjusted p-values."""
    from scipy.stats import false_discovery_control  # slow to import

    return false_discovery_control(p)
