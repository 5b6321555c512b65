"""The logistic loss of a tile of cells and its derivative, in arithmetic that vectorises.

`np.exp` and `np.log` in a Numba loop are calls, one number at a time. The polynomials here have
no branch, so LLVM does 8 or 16 cells at once. Both interpolate at Chebyshev points, and are good to
about 2 parts in 10⁷, which is float32's own rounding.
"""

import numba
import numpy as np
from scipy import sparse

from sgnslab._arrays import Floats, Integers
from sgnslab._kernels.compiling import kernel
from sgnslab._kernels.passes import TILE_WIDTH, Tile, TileLoss

f32 = np.float32
i32 = np.int32

# A tile of a CSR matrix: data, indices, where each row starts and ends, and the first column.
Seen = tuple[Floats, Integers, Integers, Integers, int]


def logistic_loss(n_wc: sparse.csr_array, k_n_w: Floats, noise: Floats) -> TileLoss:
    """Σ n_wc softplus(−θ) + m_wc softplus(θ), with m_wc = k n_w P(c)."""
    seen, k_n_w, noise = _TileFinder(n_wc), k_n_w.astype(f32), noise.astype(f32)
    return TileLoss(
        lambda tile, theta: _weighted(theta, seen[tile], k_n_w[tile[0]], noise[tile[1]])
    )


def unweighted_loss(x: sparse.csr_array) -> TileLoss:
    """The same with one trial in each cell, of which the share x was a real pair."""
    seen = _TileFinder(x)
    return TileLoss(lambda tile, theta: _unweighted(theta, seen[tile]))


@kernel(fastmath=True, error_model="numpy")
def logistic_cells(theta: Floats, n: Floats, draws: f32, noise: Floats, spare: Floats) -> float:
    """Overwrite logits with ∂loss/∂θ = m σ(θ) − n σ(−θ), and return their loss.

    A cell with n real pairs and m = draws × noise negatives loses n softplus(−θ) + m softplus(θ).
    The arrays are flat, float32, and at least as long as `theta`. `n` is left at zero, ready for
    the next run, and `spare` is overwritten.
    """
    # As one loop this is too long a chain for the processor to overlap, and takes a third longer.
    for c in range(theta.size):
        spare[c] = exp_negative(abs(theta[c]))
    loss = f32(0)
    for c in range(theta.size):
        t, e, pairs, m = theta[c], spare[c], n[c], draws * noise[c]
        # σ(|θ|) = 1 / (1 + e) and σ(−|θ|) = e / (1 + e), so θ's sign only swaps two terms.
        against, along = (m, -pairs) if t > 0 else (-pairs, m)
        loss += (pairs + m) * log_one_plus(e) + against * t
        theta[c], n[c] = (against + along * e) / (f32(1) + e), 0
    return float(loss)


@numba.njit(inline="always", fastmath=True)
def exp_negative(a: f32) -> f32:
    """exp(−a) for a ≥ 0, as 2ʲ 2ʳ with j whole and |r| ≤ 1/2."""
    # Beyond 30, products would fall among the slow subnormal numbers.
    x = min(a, f32(30)) * f32(-1.442695041)
    j = np.rint(x)
    r = x - j
    tail = f32(0.0555038) + r * (f32(0.00966637) + r * f32(0.00133817))
    power = f32(f32(1) + r * (f32(0.69314718) + r * (f32(0.24022349) + r * tail)))
    return i32(power.view(i32) + i32(i32(j) << i32(23))).view(f32)  # add j to the exponent's bits


@numba.njit(inline="always", fastmath=True)
def log_one_plus(e: f32) -> f32:
    """log(1 + e) for 0 ≤ e ≤ 1. The two halves of the polynomial need not wait for each other."""
    q = e * e
    low = f32(0.99999978) - e * f32(0.49997175) + q * (f32(0.33271928) - e * f32(0.24474774))
    high = f32(0.17687477) - e * f32(0.10685003) + q * (f32(0.04349390) - e * f32(0.00837115))
    return e * (low + q * q * high)


class _TileFinder:
    """Finds a tile's cells in a CSR matrix, without copying them."""

    def __init__(self, matrix: sparse.csr_array) -> None:
        matrix = matrix if matrix.has_sorted_indices else matrix.sorted_indices()
        self.data, self.indices = matrix.data, matrix.indices
        edges = np.arange(0, matrix.shape[1] + TILE_WIDTH, TILE_WIDTH)
        self.cuts = _cuts(matrix.indices, matrix.indptr, edges)

    def __getitem__(self, tile: Tile) -> Seen:
        rows, first = tile[0], tile[1].start
        band = first // TILE_WIDTH
        return self.data, self.indices, self.cuts[band, rows], self.cuts[band + 1, rows], first


@kernel()
def _cuts(indices: Integers, indptr: Integers, edges: Integers) -> Integers:
    """Where each row reaches each edge: shape (edges, rows)."""
    cuts = np.empty((len(edges), len(indptr) - 1), indptr.dtype)
    for w in range(len(indptr) - 1):
        row = indices[indptr[w] : indptr[w + 1]]
        for band in range(len(edges)):
            cuts[band, w] = indptr[w] + np.searchsorted(row, edges[band])
    return cuts


@numba.njit(inline="always")
def _spread_row(seen: Seen, w: int, dense: Floats) -> None:
    data, indices, starts, ends, first = seen
    for p in range(np.uint64(starts[w]), np.uint64(ends[w])):
        dense[np.uint32(indices[p] - first)] = data[p]


@kernel()
def _weighted(theta: Floats, seen: Seen, k_n_w: Floats, noise: Floats) -> float:
    n, spare = np.zeros_like(noise), np.empty_like(noise)
    loss = 0.0
    for w in range(len(theta)):
        _spread_row(seen, w, n)
        loss += logistic_cells(theta[w], n, k_n_w[w], noise, spare)
    return loss


@kernel()
def _unweighted(theta: Floats, seen: Seen) -> float:
    x, spare = np.zeros_like(theta[0]), np.empty_like(theta[0])
    loss = 0.0
    for w in range(len(theta)):
        _spread_row(seen, w, x)
        loss += logistic_cells(theta[w], x, f32(1), f32(1) - x, spare)
    return loss
