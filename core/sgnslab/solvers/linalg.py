"""Linear algebra on tall, thin factors that several solvers share."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numba
import numpy as np
from scipy import sparse

from sgnslab.arrays import Floats, Integers
from sgnslab.tiles import each_tile


def squared_norm(*factors: Floats) -> float:
    """The sum of the squares of every entry, in float64."""
    return sum(float(np.einsum("ij,ij->i", f, f).sum(dtype=np.float64)) for f in factors)


def gram_axes(factor: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The eigenvalues and eigenvectors of Σ weight v vᵀ over the rows v of `factor`."""
    scaled = factor * np.sqrt(weights, dtype=factor.dtype)[:, None]
    values, axes = np.linalg.eigh((scaled.T @ scaled).astype(np.float64))
    return np.maximum(values, 0).astype(factor.dtype), axes.astype(factor.dtype)


def balanced(W: Floats, C: Floats) -> tuple[Floats, Floats]:
    """The shortest factors with the same product θ: U√Σ and V√Σ, from θ's SVD.

    W → WA, C → CA⁻ᵀ leaves θ alone and changes cosines. This is the A that a ridge picks.
    """
    W64, C64 = W.astype(np.float64), C.astype(np.float64)
    (whiten_w, root_w), (whiten_c, root_c) = _gram_roots(W64), _gram_roots(C64)
    u, singular, vt = np.linalg.svd(root_w.T @ root_c)
    scale = np.sqrt(singular) * np.where(W64.sum(axis=0) @ whiten_w @ u < 0, -1, 1)
    W64, C64 = W64 @ (whiten_w @ u * scale), C64 @ (whiten_c @ vt.T * scale)
    return W64.astype(W.dtype), C64.astype(C.dtype)


class Products(NamedTuple):
    """A matrix known only by its products with thin, dense ones."""

    shape: tuple[int, int]
    times: Callable[[Floats], Floats]
    transposed_times: Callable[[Floats], Floats]


def sparse_products(matrix: sparse.csr_array, threads: int) -> Products:
    both = (partial(sparse_product, m, threads=threads) for m in (matrix, matrix.T.tocsr()))
    return Products(matrix.shape, next(both), next(both))


def singular_factors(
    matrix: Products, dim: int, extra: int, seed: int
) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Ever better (U, singular values, V) of rank `dim`, by randomised subspace iteration.

    The method is Halko, Martinsson and Tropp's (2011), with `extra` columns beyond `dim`.
    """
    shape = (matrix.shape[1], min(dim + extra, *matrix.shape))
    right = np.random.default_rng(seed).standard_normal(shape, np.float32)
    while True:
        left = matrix.times(right).astype(np.float64)
        left = (left @ _gram_roots(left)[0]).astype(np.float32)
        # With orthonormal L, the matrix is near L Lᵀ M = L Bᵀ, so B's SVD gives its own.
        B = matrix.transposed_times(left).astype(np.float64)
        whiten, root = _gram_roots(B)
        singular = np.linalg.norm(root, axis=0)
        right = (B @ whiten).astype(np.float32)
        axes = (whiten * singular)[:, :dim].astype(np.float32)
        yield left @ axes, singular[:dim].astype(np.float32), right[:, :dim]


def sparse_product(matrix: sparse.csr_array, dense: Floats, threads: int) -> Floats:
    """matrix @ dense in float32, on threads."""
    out = np.zeros((matrix.shape[0], dense.shape[1]), np.float32)

    def tile(rows: slice) -> None:
        indptr = matrix.indptr[rows.start : rows.stop + 1]
        _add_product(matrix.data, matrix.indices, indptr, dense, out[rows])

    each_tile(tile, len(out), threads, size=512)
    return out


def _gram_roots(factor: Floats) -> tuple[Floats, Floats]:
    """(A, R) such that factor @ A is orthonormal and factor = (factor @ A) Rᵀ, largest axis first.

    Axes along which the factor has no length, to float32's rounding, are zero in both.
    """
    values, axes = np.linalg.eigh(factor.T @ factor)
    values, axes = values[::-1], axes[:, ::-1]
    real = values > 1e-13 * values[0]
    roots = np.sqrt(np.where(real, values, 1))
    return axes * (real / roots), axes * (real * roots)


@numba.njit(nogil=True, cache=True, fastmath=True)
def _add_product(
    data: Floats, indices: Integers, indptr: Integers, dense: Floats, out: Floats
) -> None:
    for w in range(len(out)):
        p, end = indptr[w], indptr[w + 1]
        while p + 4 <= end:  # four rows at a time, so that `out` is read and written less often
            a, b, c, d = data[p], data[p + 1], data[p + 2], data[p + 3]
            i, j, k, m = indices[p], indices[p + 1], indices[p + 2], indices[p + 3]
            for f in range(out.shape[1]):
                out[w, f] += a * dense[i, f] + b * dense[j, f] + c * dense[k, f] + d * dense[m, f]
            p += 4
        for q in range(p, end):
            for f in range(out.shape[1]):
                out[w, f] += data[q] * dense[indices[q], f]
