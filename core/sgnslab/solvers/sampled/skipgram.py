"""word2vec's gradient step: one word against its real context and its negatives."""

import numba
import numpy as np
from scipy.special import expit

from sgnslab._arrays import Floats, Integers
from sgnslab._kernels.compiling import kernel
from sgnslab._kernels.simd import LANES, load, prefetch, spread, store, times, times_plus, total

f32 = np.float32
u64 = np.uint64

# σ is looked up, as in word2vec, but in a table wider and finer: it is right to within 0.0005.
LIMIT, PER_UNIT = 16, 256
SIGMOID = expit(np.arange(-LIMIT * PER_UNIT, LIMIT * PER_UNIT + 1) / PER_UNIT).astype(f32)

AHEAD = 12  # a context is prefetched this many updates early, to reach the cache in time


@kernel(fastmath={"contract"}, error_model="numpy")
def train_pairs(
    W: Floats,
    C: Floats,
    lines: tuple[int, ...],
    words: Integers,
    contexts: Integers,
    bounds: Integers,
    ridge_shares: Floats,
    rates: tuple[float, float],
) -> None:
    """For each pair, step up log σ(θ_wc) + Σ log σ(−θ_wc') over its negatives c'.

    As in word2vec, each context moves in turn and the word moves when its pair is done. The rate
    goes evenly from the first of `rates` to the second. A vector that moves also shrinks by the
    rate times its share of the ridge: row 0 of `ridge_shares` for words, and row 1 for contexts.

    W and C are padded, and `lines` has an item for each cache line of a row. A tuple's length is
    part of its type, so Numba compiles once for each width and unrolls the loops over a row.
    """
    width = len(lines) * LANES
    move = np.zeros((1, width), f32)
    fall = (rates[0] - rates[1]) / max(len(words), 1)
    for p in range(len(words)):
        w, rate = words[p], f32(rates[0] - fall * p)
        for f in range(0, width, LANES):
            prefetch(W, words[min(p + 2, len(words) - 1)], f)
        positive, end = u64(bounds[p]), u64(bounds[p + 1])
        for i in range(positive, end):
            c, later = contexts[i], contexts[min(i + u64(AHEAD), u64(len(contexts) - 1))]
            products = spread(0)
            for f in range(0, width, LANES):
                products = times_plus(load(W, w, f), load(C, c, f), products)
                prefetch(C, later, f)
            # g = rate (label − σ(θ));  the word will move by g v_c, and the context moves by g v_w.
            g = spread(rate * (f32(i == positive) - _sigmoid(total(products))))
            shrink = spread(_shrinkage(rate, ridge_shares[1, c]))
            for f in range(0, width, LANES):
                v_c = load(C, c, f)
                store(move, 0, f, times_plus(g, v_c, load(move, 0, f)))
                store(C, c, f, times_plus(g, load(W, w, f), times(shrink, v_c)))
        shrink = spread(_shrinkage(rate, ridge_shares[0, w]))
        for f in range(0, width, LANES):
            store(W, w, f, times_plus(shrink, load(W, w, f), load(move, 0, f)))
            store(move, 0, f, spread(0))


@numba.njit(inline="always")
def _sigmoid(theta: f32) -> f32:
    theta = theta if theta > f32(-LIMIT) else f32(-LIMIT)  # NaN too must land inside the table
    theta = theta if theta < f32(LIMIT) else f32(LIMIT)
    return SIGMOID[np.uint32(theta * f32(PER_UNIT) + f32(LIMIT * PER_UNIT + 0.5))]


@numba.njit(inline="always")
def _shrinkage(rate: f32, share: f32) -> f32:
    """About 1 − rate × share, but no ridge is so large that it overshoots zero."""
    return f32(1) / (f32(1) + rate * share)
