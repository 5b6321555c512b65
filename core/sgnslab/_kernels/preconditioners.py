"""Rough inverse Hessians, which put frequent and rare words on one footing."""

from collections.abc import Callable

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._kernels.lbfgs import Linear
from sgnslab._kernels.linalg import gram_axes, weighted_gram

LONGEST_MOVE = 0.35  # the most that a direction may change a row's θ, as a root mean square

# Given W and C, a rough inverse Hessian for each.
Preconditioner = Callable[[Floats, Floats], tuple[Linear, Linear]]


def row_preconditioner(other: Floats, n_other: Floats, n_own: Floats, ridge: float) -> Linear:
    """Divide each row by its rough Hessian: its count times the other factor's Gram matrix.

    Near the optimum a cell's curvature, weight σ(θ) σ(−θ), is about 0.7 n_wc, and n_wc is about
    n_w n_c / |D|. So all rows share one Gram matrix, and its axes make every Hessian diagonal.
    """
    return gram_preconditioner(weighted_gram(other, n_other / n_other.sum()), n_own, ridge)


def gram_preconditioner(gram: Floats, n_own: Floats, ridge: float) -> Linear:
    """`row_preconditioner` for a Gram matrix that is already formed."""
    values, axes = gram_axes(gram)
    values = np.maximum(values, 1e-3 * values[-1] + 1e-6)  # an unused axis would get a huge step
    mass = 0.7 * np.where(n_own > 0, n_own, 1e-3).astype(axes.dtype)
    inverse = 1 / (np.outer(mass, values) + ridge)
    return lambda gradient: (gradient @ axes * inverse) @ axes.T


def by_counts(n_w: Floats, n_c: Floats, ridge: float) -> Preconditioner:
    """`row_preconditioner` for both factors, given the row and column sums of weight × x."""
    return lambda W, C: (
        row_preconditioner(C, n_c, n_w, ridge),
        row_preconditioner(W, n_w, n_c, ridge),
    )


def shorten(direction: Floats, gram: Floats) -> None:
    """Cut each row d of a direction, in place, to √(dᵀ G d) ≤ LONGEST_MOVE."""
    moves = np.sqrt(np.abs(np.einsum("ij,ij->i", direction @ gram, direction)))
    direction *= (LONGEST_MOVE / np.maximum(moves, LONGEST_MOVE))[:, None]
