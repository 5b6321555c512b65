"""The logistic loss of a tile and its derivative, in arithmetic that vectorises.

`np.exp` and `np.log` in a Numba loop are calls, one number at a time. The polynomials here have
no branch, so LLVM does 8 or 16 cells at once. They are good to float32's rounding.
"""

import numba
import numpy as np

from sgnslab.arrays import Floats, Integers

f32 = np.float32


@numba.njit(inline="always", fastmath=True)
def exp_negative(a: f32) -> f32:
    """exp(−a) for a ≥ 0, as 2⁻ʲ exp(r) with |r| ≤ (log 2) / 2."""
    a = min(a, f32(30))  # beyond this, products would fall among the slow subnormal numbers
    j = np.int32(a * f32(1.442695041) + f32(0.5))
    r = f32(j) * f32(0.693147181) - a
    tail = f32(1 / 6) + r * (f32(1 / 24) + r * (f32(1 / 120) + r * f32(1 / 720)))
    power = np.int32((127 - j) << 23).view(f32)  # 2⁻ʲ, written straight into the exponent's bits
    return power * (f32(1) + r * (f32(1) + r * (f32(1 / 2) + r * tail)))


@numba.njit(inline="always", fastmath=True, error_model="numpy")
def log_one_plus(e: f32) -> f32:
    """log(1 + e) for 0 ≤ e ≤ 1, from the series of 2 atanh s at s = e / (2 + e)."""
    s = e / (f32(2) + e)
    q = s * s
    tail = f32(2 / 7) + q * (f32(2 / 9) + q * f32(2 / 10))  # the last term stands for all the rest
    return s * (f32(2) + q * (f32(2 / 3) + q * (f32(2 / 5) + q * tail)))


@numba.njit(nogil=True, cache=True, fastmath=True, error_model="numpy")
def logistic_tile(
    theta: Floats, n_wc: Floats, indices: Integers, indptr: Integers, k_n_w: Floats, noise: Floats
) -> float:
    """Overwrite a tile of logits with ∂loss/∂θ = m σ(θ) − n σ(−θ), and return its loss.

    The loss of a cell is n softplus(−θ) + m softplus(θ), for its n real pairs and m negatives.
    `indptr` and `k_n_w` are those of the tile's own rows.
    """
    n_row = np.zeros(theta.shape[1], f32)
    total = 0.0
    for w in range(theta.shape[0]):
        for p in range(np.uint64(indptr[w]), np.uint64(indptr[w + 1])):
            n_row[np.uint64(indices[p])] = n_wc[p]
        row, draws, loss = theta[w], k_n_w[w], f32(0)
        for c in range(row.size):
            t, n, m = row[c], n_row[c], draws * noise[c]
            e = exp_negative(abs(t))
            loss += (n + m) * log_one_plus(e) + (m * t if t > 0 else -n * t)
            row[c] = (m - n * e if t > 0 else m * e - n) / (f32(1) + e)
            n_row[c] = 0
        total += float(loss)
    return total


@numba.njit(nogil=True, cache=True, fastmath=True, error_model="numpy")
def unweighted_tile(theta: Floats, x: Floats, indices: Integers, indptr: Integers) -> float:
    """The same with one trial in each cell: the loss softplus θ − x θ, and its slope σ(θ) − x."""
    x_row = np.zeros(theta.shape[1], f32)
    total = 0.0
    for w in range(theta.shape[0]):
        for p in range(np.uint64(indptr[w]), np.uint64(indptr[w + 1])):
            x_row[np.uint64(indices[p])] = x[p]
        row, loss = theta[w], f32(0)
        for c in range(row.size):
            t, share = row[c], x_row[c]
            e = exp_negative(abs(t))
            loss += log_one_plus(e) + ((f32(1) - share) * t if t > 0 else -share * t)
            row[c] = (f32(1) if t > 0 else e) / (f32(1) + e) - share
            x_row[c] = 0
        total += float(loss)
    return total
