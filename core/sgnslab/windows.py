"""The window that slides over the text: the expected number of times it meets each pair.

word2vec drops frequent tokens at random before it cuts windows, so the distance between two
tokens is 1 plus the number *kept* between them. Rather than draw, walk rightward from each token
and carry the chances that 0, 1, ..., L − 1 tokens have been kept so far.
"""

import numba
import numpy as np
from scipy import sparse

from sgnslab.arrays import Floats, Integers
from sgnslab.display import progress
from sgnslab.tiles import map_threads

# A walk ends when the chance that the window reaches any further is below this.
EPSILON = 1e-6

# What a pair at distance j counts for, in a window of L.
WINDOW_WEIGHTS = {
    "dynamic": lambda j, L: (L - j + 1) / L,  # word2vec: the chance that a random window reaches j
    "uniform": lambda j, L: np.ones(L),  # the paper
    "harmonic": lambda j, L: 1 / j,  # GloVe
}

END = -1  # follows each document in a stream of tokens


def distance_weights(window: int, window_weights: str) -> Floats:
    """What a pair counts for at distances 1 to `window`."""
    return WINDOW_WEIGHTS[window_weights](np.arange(1, window + 1), window)


def keep_chances(frequencies: Integers, subsample: float | None) -> Floats:
    """The chance that word2vec keeps a token of relative frequency f: min(1, √(t/f) + t/f)."""
    if subsample is None:
        return np.ones(len(frequencies))
    ratio = subsample * frequencies.sum() / np.maximum(frequencies, 1)
    return np.minimum(1, np.sqrt(ratio) + ratio)


@numba.njit(nogil=True, cache=True)
def token_stream(tokens: Integers, offsets: Integers, size: int) -> tuple[Integers, Integers]:
    """The tokens in the vocabulary, with END after each document; and each word's frequency."""
    stream = np.empty(len(tokens) + len(offsets) - 1, np.int32)
    frequencies = np.zeros(size, np.int64)
    length = 0
    for d in range(len(offsets) - 1):
        for i in range(offsets[d], offsets[d + 1]):
            if tokens[i] >= 0:
                stream[length] = tokens[i]
                frequencies[tokens[i]] += 1
                length += 1
        stream[length] = END
        length += 1
    return stream[:length], frequencies


def expected_counts(
    stream: Integers,
    frequencies: Integers,
    kept: Floats,
    by_distance: Floats,
    threads: int | None = None,
) -> sparse.csr_array:
    """The symmetric matrix n_wc, in float64."""
    size = len(frequencies)
    bounds = np.concatenate([[0], np.cumsum(frequencies)])
    places = places_by_word(stream, bounds)

    def count_rows(rows: slice) -> sparse.csr_array:
        spans = bounds[rows.start : rows.stop + 1]
        data, indices, indptr = count_rightward(stream, places, spans, kept, by_distance)
        return sparse.csr_array((data, indices, indptr), shape=(len(spans) - 1, size))

    # Frequent words take the longest, so shares hold equal numbers of tokens, not of words.
    cuts = np.searchsorted(bounds, np.arange(1, 16) * bounds[-1] / 16)
    cuts = np.unique([0, *cuts, *range(0, size, 512), size])
    shares = map(slice, cuts[:-1], cuts[1:])
    parts = progress(map_threads(count_rows, shares, threads), "Counting", len(cuts) - 1)
    # Transposing puts each row's columns in order, which is quicker than sorting them.
    leftward = sparse.vstack(list(parts), format="csr").T.tocsr()
    return leftward + leftward.T


@numba.njit(nogil=True, cache=True)
def places_by_word(stream: Integers, bounds: Integers) -> Integers:
    """Positions in the stream, sorted so that word w's are at bounds[w] to bounds[w + 1]."""
    places = np.empty(bounds[-1], np.int64)
    free = bounds.copy()
    for i in range(len(stream)):
        if stream[i] != END:
            places[free[stream[i]]] = i
            free[stream[i]] += 1
    return places


@numba.njit(nogil=True, cache=True)
def count_rightward(
    stream: Integers, places: Integers, spans: Integers, kept: Floats, by_distance: Floats
) -> tuple[Floats, Integers, Integers]:
    """CSR rows of the counts to the right of the tokens at places[spans[r]:spans[r + 1]]."""
    size, window, n_rows = len(kept), len(by_distance), len(spans) - 1
    row = np.zeros(size)
    between = np.empty(window)
    met = np.empty(size + 1, np.int32)  # the contexts seen in this row, so none need be looked for
    data, indices = np.empty(size), np.empty(size, np.int32)
    indptr = np.zeros(n_rows + 1, np.int32)
    filled = 0
    for r in range(n_rows):
        n_met = 0
        for p in range(spans[r], spans[r + 1]):
            j = places[p] + 1
            word_kept = kept[stream[j - 1]]
            for m in range(window):
                between[m] = 0.0
            between[0] = reach = 1.0
            while reach > EPSILON and stream[j] != END:
                c = stream[j]
                chance, weight, fewer = kept[c], 0.0, 0.0
                for m in range(window):
                    here = between[m]
                    weight += here * by_distance[m]
                    between[m] = here * (1 - chance) + fewer * chance
                    fewer = here
                met[n_met], was_empty = c, row[c] == 0
                row[c] += word_kept * chance * weight
                n_met += was_empty & (row[c] > 0)
                reach -= fewer * chance
                j += 1
        if filled + n_met > len(data):  # doubling is enough: a row has at most `size` cells
            data, indices = np.concatenate((data, data)), np.concatenate((indices, indices))
        for c in met[:n_met]:
            data[filled], indices[filled] = row[c], c
            filled += 1
            row[c] = 0.0
        indptr[r + 1] = filled
    return data[:filled].copy(), indices[:filled].copy(), indptr
