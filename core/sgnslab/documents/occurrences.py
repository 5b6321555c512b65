"""How often two words really share a window in each group: only such contexts are listed.

The fit's own n_wdc is weighted by distance and subsampled, so it is not a number of occurrences.
"""

import numpy as np
from scipy import sparse

from sgnslab._arrays import Integers
from sgnslab.text.corpus import Corpus


def count_occurrences(
    corpus: Corpus, words: list[str], group_of_document: Integers, window: int
) -> sparse.csr_array:
    """Shape (groups, V²), where the words w ≤ c have the column w V + c.

    As in `count`, words outside the vocabulary go before windows are cut.
    """
    size, tokens = len(words), corpus.encode(words)
    index = np.int32 if size**2 < 2**31 else np.int64
    documents = np.repeat(np.arange(len(corpus)), np.diff(corpus.offsets))[tokens >= 0]
    tokens, groups = tokens[tokens >= 0].astype(index), group_of_document.astype(index)[documents]
    total = sparse.csr_array((int(group_of_document.max()) + 1, size**2), dtype=np.int32)
    for distance in range(1, window + 1):
        first = np.flatnonzero(documents[distance:] == documents[:-distance])
        w, c = tokens[first], tokens[first + distance]
        cells = groups[first], np.minimum(w, c) * size + np.maximum(w, c)
        total += sparse.csr_array((np.ones(len(first), np.int32), cells), shape=total.shape)
    total.data = total.data.astype(np.min_scalar_type(total.data.max(initial=0)))
    return total


def occurrences_of(table: sparse.csr_array, size: int, w: int, d: int) -> Integers:
    """How often each word of the vocabulary is in the window of word w in group d."""
    contexts = np.arange(size, dtype=np.int64)
    columns = np.minimum(w, contexts) * size + np.maximum(w, contexts)
    return table[np.full(size, d), columns].astype(np.int64)
