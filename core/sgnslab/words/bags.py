"""A word's bag of contexts, split by the part of the text in which each use lies."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from sgnslab._arrays import Integers
from sgnslab._kernels import windows
from sgnslab._kernels.sparse_rows import as_matrix
from sgnslab.counts import Counts
from sgnslab.text.corpus import Corpus


@dataclass(frozen=True, eq=False)
class Bags:
    """A row of counts for each part that uses the word. All the rows sum to its row of n_wc."""

    n: sparse.csr_array
    parts: Integers
    uses: Integers  # in each of them


class Text:
    """A corpus, ready to be counted one word at a time, with the windows of `counts`.

    `outsider` is a token that the vocabulary lacks. It is counted as if it had a row.
    """

    def __init__(self, counts: Counts, corpus: Corpus, outsider: str | None = None) -> None:
        self.corpus, self.size = corpus, len(counts.words)
        self.words = counts.words if outsider is None else [*counts.words, outsider]
        stream, self.frequencies = windows.token_stream(
            corpus.encode(self.words), corpus.offsets, len(self.words)
        )
        self._forward = np.insert(stream, 0, windows.END)  # so that a walk to the left ends too
        self._backward = self._forward[::-1].copy()
        self._ends = np.flatnonzero(self._forward == windows.END)
        self._bounds = np.concatenate([[0], np.cumsum(self.frequencies)])
        self._places = windows.places_by_word(self._forward, self._bounds)
        used = counts.settings
        self._kept = windows.keep_chances(self.frequencies, used["subsample"])
        self._by_distance = windows.distance_weights(used["window"], used["window_weights"])

    def bags(self, w: int, part_of_document: Integers) -> Bags:
        """Word w's bags. Documents whose part is −1 are left out."""
        places = self._places[self._bounds[w] : self._bounds[w + 1]]
        parts = part_of_document[np.searchsorted(self._ends, places) - 1]
        places = places[np.argsort(parts, kind="stable")[np.count_nonzero(parts < 0) :]]
        parts, uses = np.unique(parts[parts >= 0], return_counts=True)
        walk = np.concatenate([[0], np.cumsum(uses)]), self._kept, self._by_distance
        right = windows.count_rightward(self._forward, places, *walk)
        left = windows.count_rightward(self._backward, len(self._forward) - 1 - places, *walk)
        n = as_matrix(right, len(self.words)) + as_matrix(left, len(self.words))
        return Bags(n if len(self.words) == self.size else n[:, : self.size], parts, uses)


def text_with(counts: Counts, word: str) -> tuple[Text, int]:
    """The text, and the number that it has for a word or phrase, in the vocabulary or not."""
    corpus, token = counts.corpus.locate(word)
    if token in counts.words:
        return Text(counts, corpus), counts.words.index(token)
    return Text(counts, corpus, token), len(counts.words)
