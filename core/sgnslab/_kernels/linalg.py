"""Linear algebra on tall, thin factors that several solvers share."""

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._kernels.tiles import tiles

ROWS_IN_FLOAT64 = 8192  # at a time, so that a large factor is never copied whole


def squared_norm(*factors: Floats) -> float:
    """The sum of the squares of every entry, in float64."""
    return sum(float(np.einsum("ij,ij->i", f, f).sum(dtype=np.float64)) for f in factors)


def weighted_gram(factor: Floats, weights: Floats) -> Floats:
    """Σ weight v vᵀ over the rows v of `factor`."""
    scaled = factor * np.sqrt(weights, dtype=factor.dtype)[:, None]
    return scaled.T @ scaled


def gram_axes(gram: Floats) -> tuple[Floats, Floats]:
    """A Gram matrix's eigenvalues, rising, and its eigenvectors."""
    values, axes = np.linalg.eigh(gram.astype(np.float64))
    return np.maximum(values, 0).astype(gram.dtype), axes.astype(gram.dtype)


def balanced(W: Floats, C: Floats) -> tuple[Floats, Floats]:
    """The shortest factors with the same product θ: U√Σ and V√Σ, from θ's SVD.

    W → WA, C → CA⁻ᵀ leaves θ alone and changes cosines. This is the A that a ridge picks.
    """
    (whiten_w, root_w), (whiten_c, root_c) = gram_roots(W), gram_roots(C)
    u, singular, vt = np.linalg.svd(root_w.T @ root_c)
    scale = np.sqrt(singular) * np.where(W.sum(axis=0, dtype=np.float64) @ whiten_w @ u < 0, -1, 1)
    return times(W, whiten_w @ u * scale), times(C, whiten_c @ vt.T * scale)


def times(factor: Floats, matrix: Floats) -> Floats:
    """factor @ matrix in the factor's own type, but summed in float64."""
    product = np.empty((len(factor), matrix.shape[1]), factor.dtype)
    for rows in tiles(len(factor), ROWS_IN_FLOAT64):
        product[rows] = factor[rows].astype(np.float64) @ matrix
    return product


def gram_roots(factor: Floats) -> tuple[Floats, Floats]:
    """(A, R) such that factor @ A is orthonormal and factor = (factor @ A) Rᵀ, largest axis first.

    Axes along which the factor has no length, to float32's rounding, are zero in both.
    """
    parts = (factor[rows].astype(np.float64) for rows in tiles(len(factor), ROWS_IN_FLOAT64))
    values, axes = np.linalg.eigh(sum(part.T @ part for part in parts))
    values, axes = values[::-1], axes[:, ::-1]
    real = values > 1e-13 * values[0]
    roots = np.sqrt(np.where(real, values, 1))
    return axes * (real / roots), axes * (real * roots)
