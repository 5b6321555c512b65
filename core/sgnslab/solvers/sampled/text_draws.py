"""What word2vec leaves to chance: the tokens kept, each window's size, and the negatives.

Every random number is a hash of a seed and a counter. So any stretch of any epoch can be drawn
by any thread, and neighbouring stretches agree on which tokens between them were dropped.
"""

import numba
import numpy as np

from sgnslab._arrays import Floats, Integers
from sgnslab._kernels.compiling import kernel
from sgnslab._kernels.windows import END

u64 = np.uint64

PIECE = 16  # places that stay together when the text is shuffled


@numba.njit(inline="always")
def random_bits(seed: u64, counter: int) -> u64:
    """Output number `counter` of SplitMix64 (Steele, Lea and Flood 2014)."""
    z = seed + u64(counter) * u64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> u64(30))) * u64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> u64(27))) * u64(0x94D049BB133111EB)
    return z ^ (z >> u64(31))


@numba.njit(inline="always")
def uniform(seed: u64, counter: int) -> float:
    return np.int64(random_bits(seed, counter) >> u64(11)) * 2.0**-53


def alias_table(chances: Floats) -> Integers:
    """Walker's table, for draws in constant time: a row is (word, alias, threshold out of 2³²).

    Pick a row evenly, and take its word if a random number is below the threshold, else its alias.
    """
    heights = (chances * len(chances)).tolist()
    table = np.full((len(chances), 3), chances.argmax(), np.uint32)
    table[:, 0], table[:, 2] = np.arange(len(chances)), np.where(chances > 0, 2**32 - 1, 0)
    short = [c for c, height in enumerate(heights) if height < 1]
    tall = [c for c, height in enumerate(heights) if height >= 1]
    while short and tall:
        c, donor = short.pop(), tall[-1]
        table[c] = c, donor, int(heights[c] * 2**32)
        heights[donor] -= 1 - heights[c]
        if heights[donor] < 1:
            short.append(tall.pop())
    return table


@kernel()
def _survivors(
    stream: Integers, kept: Floats, seed: u64, place: int, stop: int, step: int, most: int
) -> Integers:
    """Up to `most` tokens that subsampling keeps, from `place` toward `stop`. END always stays."""
    tokens, found, i = np.empty(most, np.int32), 0, place % len(stream)
    while place != stop and found < most:
        tokens[found] = token = stream[i]
        found += (token == END) | (uniform(seed, 2 * place) < kept[token])
        place, i = place + step, i + step
        if not 0 <= i < len(stream):
            i %= len(stream)
    return tokens[:found]


@kernel()
def draw_pairs(
    stream: Integers, kept: Floats, by_distance: Floats, seed: u64, first: int, last: int
) -> Integers:
    """The (word, context) pairs of the windows centred from place `first` up to `last`.

    Places run on from one epoch to the next. A window reaches distance j with the chance that a
    pair there counts for, so an epoch's pairs are n_wc on average.
    """
    window, far = len(by_distance), len(stream)
    centres = _survivors(stream, kept, seed, first, last, 1, last - first)
    if not len(centres):  # under heavy subsampling, the search for neighbours is long
        return np.empty((0, 2), np.uint32)
    before = _survivors(stream, kept, seed, first - 1, first - 1 - far, -1, window)
    after = _survivors(stream, kept, seed, last, last + far, 1, window)
    tokens = np.concatenate((before[::-1].copy(), centres, after))
    pairs, found = np.empty((2 * window * len(centres) + 1, 2), np.uint32), 0
    for i in range(len(before), len(before) + len(centres)):
        if tokens[i] == END:
            continue
        chance, reach = uniform(seed, 2 * (first + i - len(before)) + 1), 0
        for weight in by_distance:
            reach += chance < weight
        j = i
        while j > i - reach and tokens[j - 1] != END:
            j -= 1
        while j <= i + reach and tokens[j] != END:
            pairs[found, 0], pairs[found, 1] = tokens[j], tokens[i]  # the centre is the context
            found += j != i
            j += 1
    return pairs[:found]


def shuffled_pieces(stream: Integers, seed: int) -> tuple[Integers, Integers]:
    """The stream, filled out with END to a whole number of pieces, and an order for the pieces."""
    whole = np.pad(stream, (0, -len(stream) % PIECE), constant_values=END)
    return whole, np.random.default_rng(seed).permutation(len(whole) // PIECE)


@kernel()
def draw_shuffled_pairs(
    stream: Integers,
    order: Integers,
    kept: Floats,
    by_distance: Floats,
    seed: u64,
    first: int,
    last: int,
) -> Integers:
    """`draw_pairs`, with each epoch's pieces taken in `order`.

    A window still reaches into the text on either side of its piece, so the pairs are the same.
    """
    pairs, found = np.empty((2 * len(by_distance) * (last - first), 2), np.uint32), 0
    for piece in range(first // PIECE, (last - 1) // PIECE + 1):
        turn = piece % len(order)
        shift = (order[turn] - turn) * PIECE
        start, stop = max(first, piece * PIECE), min(last, (piece + 1) * PIECE)
        for pair in draw_pairs(stream, kept, by_distance, seed, start + shift, stop + shift):
            pairs[found, 0], pairs[found, 1] = pair[0], pair[1]
            found += 1
    return pairs[:found]


@kernel()
def draw_contexts(
    positives: Integers, table: Integers, k: float, skip_positive: bool, seed: u64
) -> tuple[Integers, Integers]:
    """Each pair's own context and then its negatives: pair p's are at bounds[p] to bounds[p + 1].

    A k of 2.3 is two negatives, and a third with chance 0.3.
    """
    whole = int(k)
    contexts = np.empty(len(positives) * (whole + 2), np.uint32)
    bounds, found, drawn = np.zeros(len(positives) + 1, np.uint32), 0, 0
    for p in range(len(positives)):
        contexts[found] = positive = positives[p]
        found += 1
        for _ in range(whole + (k > whole and uniform(seed, -1 - p) < k - whole)):
            bits = random_bits(seed, drawn)
            row = (bits >> u64(32)) * u64(len(table)) >> u64(32)
            # An index and not a branch, which would be mispredicted every other time.
            c = table[row, u64(bits & u64(0xFFFFFFFF) >= table[row, 2])]
            contexts[u64(found)] = c
            found += (c != positive) | (not skip_positive)
            drawn += 1
        bounds[p + 1] = found
    return contexts[:found], bounds
