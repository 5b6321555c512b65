"""The paper's argument against GloVe: two pairs with one count that are not alike."""

import numpy as np

from sgnslab.counts import Counts
from sgnslab.errors import InputError


def pairs_sharing_a_count(counts: Counts) -> tuple[tuple[str, str], tuple[str, str]]:
    """Of the pairs with the commonest count, that of the most frequent words and of the rarest.

    In whole counts of real text the commonest count is 1.
    """
    cells = counts.matrix.tocoo()
    once = cells.row < cells.col if counts.is_symmetric else cells.row != cells.col
    if not counts.has_one_vocabulary:  # the diagonal is then like any other cells
        once[:] = True
    w, c, n_wc = cells.row[once], cells.col[once], cells.data[once]
    values, times = np.unique(n_wc, return_counts=True)
    if len(values):
        same = np.flatnonzero(n_wc == values[np.argmax(times)])
        chance = counts.n_w[w[same]] * counts.n_c[c[same]]
        if chance.max() > chance.min():
            frequent, rare = same[np.argmax(chance)], same[np.argmin(chance)]
            first, second = ((counts.words[w[i]], counts.contexts[c[i]]) for i in (frequent, rare))
            return first, second
    raise InputError("No two pairs share a count and differ in frequency. Use more text.")
