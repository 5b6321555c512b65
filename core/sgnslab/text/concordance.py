"""Where in the text a pair of words occurs."""

from dataclasses import dataclass

import numpy as np

from sgnslab._arrays import Integers
from sgnslab.text.corpus import Corpus

MARGIN = 4  # tokens shown on each side of a pair


@dataclass(frozen=True)
class Passage:
    """Tokens around one occurrence. Those not `counted` are outside the vocabulary."""

    document: int
    tokens: list[str]
    counted: list[bool]
    word_at: int
    context_at: int


@dataclass(frozen=True)
class Concordance:
    """How often the context stands at distance 1, 2, ... from the word, and some examples."""

    by_distance: list[int]
    passages: list[Passage]

    @property
    def occurrences(self) -> int:
        return sum(self.by_distance)


def concordance(
    corpus: Corpus, tokens: Integers, w: int, c: int, window: int, n: int = 6
) -> Concordance:
    """Find `c` within `window` of `w` in `tokens`, the corpus encoded by a vocabulary.

    As in counting, distances skip words outside the vocabulary and never cross documents. The `n`
    passages are spread evenly through the text.
    """
    places = np.flatnonzero(tokens >= 0)
    stream = tokens[places]
    at = np.flatnonzero(stream == w)
    documents = np.searchsorted(corpus.offsets, places[at], side="right") - 1
    bounds = np.searchsorted(places, corpus.offsets)
    first, end = bounds[documents], bounds[documents + 1]

    found = []
    for step in (*range(-window, 0), *range(1, window + 1)):
        other = at + step
        inside = np.flatnonzero((first <= other) & (other < end))
        hit = inside[stream[other[inside]] == c]
        found.append(np.column_stack([at[hit], other[hit], documents[hit]]))
    pairs = np.vstack(found)
    by_distance = np.bincount(abs(pairs[:, 0] - pairs[:, 1]), minlength=window + 1)[1:]

    def passage(i: int, j: int, document: int) -> Passage:
        start = max(places[min(i, j)] - MARGIN, corpus.offsets[document])
        stop = min(places[max(i, j)] + MARGIN + 1, corpus.offsets[document + 1])
        spelled = [corpus.spellings[token] for token in corpus.ids[start:stop]]
        counted = (tokens[start:stop] >= 0).tolist()
        word_at, context_at = int(places[i] - start), int(places[j] - start)
        return Passage(document, spelled, counted, word_at, context_at)

    pairs = pairs[np.argsort(pairs[:, 0], kind="stable")]
    shown = np.linspace(0, len(pairs) - 1, min(n, len(pairs))).round().astype(int)
    return Concordance(by_distance.tolist(), [passage(*row) for row in pairs[shown].tolist()])
