"""The window that slides over the text: the expected number of times it meets each pair.

word2vec drops frequent tokens at random before it cuts windows, so the distance between two
tokens is 1 plus the number *kept* between them. Rather than draw, walk rightward from each token
and carry the chances that 0, 1, ..., L − 1 tokens have been kept so far.
"""

import numpy as np
from scipy import sparse

from sgnslab._arrays import Floats, Integers
from sgnslab._display import progress
from sgnslab._kernels.compiling import kernel
from sgnslab._kernels.simd import read_ahead
from sgnslab._kernels.sparse_rows import (
    Rows,
    add_to,
    as_matrix,
    empty_row,
    move_row,
    plus_transpose,
    stacked,
)
from sgnslab._kernels.tiles import even_shares, map_threads

# A walk ends when the chance that the window reaches any further is below this.
EPSILON = 1e-6
MOST_WORDS_IN_FLOAT64 = 30_000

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


@kernel()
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
    """The symmetric matrix n_wc, in float64.

    Walks that subsampling cuts short are right only to EPSILON, so for a large vocabulary, where
    memory matters, their sums are then kept in float32.
    """
    size = len(frequencies)
    kind = np.float32 if size > MOST_WORDS_IN_FLOAT64 and (kept < 1).any() else np.float64
    bounds = np.concatenate([[0], np.cumsum(frequencies)])
    places = places_by_word(stream, bounds)

    def count_rows(rows: slice) -> sparse.csr_array:
        spans = bounds[rows.start : rows.stop + 1]
        return as_matrix(count_rightward(stream, places, spans, kept, by_distance), size)

    # Shares of tokens, since frequent words take the longest; and small ones, to spare memory.
    shares = even_shares(bounds, max(32, len(places) // 2**17))
    parts = progress(map_threads(count_rows, shares, threads, ahead=1), "Counting", len(shares))
    rightward = stacked(
        parts, int(np.minimum(size, frequencies * len(by_distance)).sum()), size, kind
    )
    places = places[:0].copy()  # which frees them
    return plus_transpose(rightward, threads)


@kernel()
def places_by_word(stream: Integers, bounds: Integers) -> Integers:
    """Positions in the stream, sorted so that word w's are at bounds[w] to bounds[w + 1]."""
    places = np.empty(bounds[-1], np.int64)
    free = bounds.copy()
    for i in range(len(stream)):
        if stream[i] != END:
            places[free[stream[i]]] = i
            free[stream[i]] += 1
    return places


@kernel()
def count_rightward(
    stream: Integers, places: Integers, spans: Integers, kept: Floats, by_distance: Floats
) -> Rows:
    """CSR rows of the counts to the right of the tokens at places[spans[r]:spans[r + 1]]."""
    size, window = len(kept), len(by_distance)
    room = size + min(2 * window * (spans[-1] - spans[0]), 2**20)
    data, indices, indptr = np.empty(room), np.empty(room, np.int32), np.zeros(len(spans), np.int32)
    sums, marks = empty_row(size)
    between = np.empty(window)  # the chances that 0, 1, ... tokens were kept since the word
    for r in range(len(spans) - 1):
        for p in range(spans[r], spans[r + 1]):
            soon = places[min(p + 6, len(places) - 1)]  # a word's tokens lie far apart in memory
            read_ahead(stream, soon)
            read_ahead(stream, soon + 16)
            word_kept, j = kept[stream[places[p]]], np.uint64(places[p] + 1)
            for m in range(window):
                between[m] = m == 0
            reach = 1.0
            while reach > EPSILON and stream[j] != END:
                c = np.uint32(stream[j])
                chance, weight, fewer = kept[c], 0.0, 0.0
                for m in range(window):
                    here = between[m]
                    weight += here * by_distance[m]
                    between[m] = here * (1 - chance) + fewer * chance
                    fewer = here
                add_to(sums, marks, c, word_kept * chance * weight)
                reach -= fewer * chance
                j += np.uint64(1)
        filled = indptr[r]
        if filled + size > len(data):
            data, indices = np.concatenate((data, data)), np.concatenate((indices, indices))
        indptr[r + 1] = filled + move_row(sums, marks, data[filled:], indices[filled:])
    return data[: indptr[-1]], indices[: indptr[-1]], indptr
