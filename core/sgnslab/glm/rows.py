"""With μ and B held fixed, each row is a small regression of its own: θ = μ + B a."""

import numpy as np

from sgnslab._arrays import Floats
from sgnslab.glm.families import Family, weighted_grams

STEPS = 200
TOLERANCE = 1e-13  # of a row's loss at the start
BATCH = 2**21  # numbers in a batch's largest array


def regress_rows(
    family: Family,
    x: Floats,
    w: Floats,
    mu: Floats,
    B: Floats,
    ridge: float,
    start: Floats | None = None,
) -> Floats:
    """For each row, the a that minimises its loss + ridge/2 |a|², whatever the other rows are."""
    A = np.zeros((len(x), B.shape[1])) if start is None else start.astype(np.float64)
    size = max(1, BATCH // max(len(B), B.shape[1] ** 2))
    for first in range(0, len(x), size):
        rows = slice(first, first + size)
        _newton(family, x[rows], w[rows], mu, B, ridge, A[rows])
    return A


def _newton(
    family: Family, x: Floats, w: Floats, mu: Floats, B: Floats, ridge: float, A: Floats
) -> None:
    """Newton's method with Levenberg's damping. It moves the rows of A that still gain."""
    identity = np.eye(B.shape[1])
    # No family's Hessian exceeds Bᵀ diag(w) B, so a step with a damping of 1 always gains.
    bound = weighted_grams(w, B)
    # A row with too few values to fix every score has a singular Hessian.
    jitter = 1e-14 * np.trace(bound, axis1=1, axis2=2) + 1e-300
    damping = np.where(A.any(axis=1), 1e-6, 0.01)  # a given start is near the optimum
    value, slope, curvature = family.terms(mu + A @ B.T, x, w)
    value += ridge / 2 * (A**2).sum(axis=1)
    least_gain, rows = TOLERANCE * value, np.arange(len(x))
    for _ in range(STEPS):
        hessian = family.hessians(curvature[rows], B) + damping[rows, None, None] * bound[rows]
        hessian += (ridge + jitter[rows, None, None]) * identity
        gradient = slope[rows] @ B + ridge * A[rows]
        trial = A[rows] - np.linalg.solve(hessian, gradient[:, :, None])[:, :, 0]
        loss, new_slope, new_curvature = family.terms(mu + trial @ B.T, x[rows], w[rows])
        gain = value[rows] - (loss + ridge / 2 * (trial**2).sum(axis=1))
        good = gain >= -least_gain[rows]  # rounding may hide the last step's gain
        moved = rows[good]
        A[moved], slope[moved], curvature[moved] = trial[good], new_slope[good], new_curvature[good]
        value[moved] -= gain[good]
        damping[rows] = np.clip(damping[rows] * np.where(good, 0.2, 10), 1e-14, 1)
        rows = rows[np.abs(gain) > least_gain[rows]]
        if not rows.size:
            break
