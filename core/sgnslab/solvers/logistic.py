"""The logistic loss of a run of cells and its derivative, in arithmetic that vectorises.

`np.exp` and `np.log` in a Numba loop are calls, one number at a time. The polynomials here have
no branch, so LLVM does 8 or 16 cells at once. Both interpolate at Chebyshev points, and are good to
about 2 parts in 10⁷, which is float32's own rounding.
"""

import numba
import numpy as np

from sgnslab.arrays import Floats
from sgnslab.compiling import kernel

f32 = np.float32
i32 = np.int32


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
