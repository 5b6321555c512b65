"""Half a sweep of alternating least squares: improve every row with the other factor fixed.

Forming a row's normal equations costs d² for each seen cell. A few steps of conjugate gradients
cost d each (Takács, Pilászy and Tikk 2011), and go far enough, as the other factor moves next.
"""

from dataclasses import dataclass

import numba
import numpy as np
from scipy import sparse

from sgnslab.arrays import Floats, Integers
from sgnslab.solvers.linalg import gram_axes
from sgnslab.tiles import map_tiles

f32 = np.float32


@dataclass(frozen=True)
class Quadratic:
    """The loss Σ_seen (a θ² − 2 b θ) + Σ_all by_row[w] by_column[c] θ², less its value at θ = 0."""

    a: sparse.csr_array
    b: Floats  # one for each entry of `a`
    by_row: Floats
    by_column: Floats


def improve_rows(
    loss: Quadratic, own: Floats, other: Floats, ridge: float, threads: int, steps: int = 1
) -> tuple[Floats, float]:
    """Lower loss + ridge |own|² in `own`. Returns the new factor and the loss without the ridge."""
    a = loss.a
    # Along the Gram matrix's own axes, the sum over all cells is a diagonal.
    values, axes = gram_axes(other, loss.by_column)
    own, other = own @ axes, other @ axes
    diagonal = np.outer(loss.by_row, values).astype(f32)
    # For the preconditioner, suppose that every row spreads `a` over the columns in the same way.
    mass = a.sum(axis=1)
    spread = (mass / mass.sum()) @ np.square(other)
    rough = diagonal + np.outer(mass, spread) + ridge
    inverse = 1 / np.maximum(rough, 1e-5 * rough.max(axis=1, keepdims=True) + 1e-20).astype(f32)

    def tile(rows: slice) -> float:
        cells = a.data, loss.b, a.indices, a.indptr[rows.start : rows.stop + 1]
        return _descend(cells, other, diagonal[rows], f32(ridge), inverse[rows], steps, own[rows])

    total = sum(map_tiles(tile, len(own), threads))
    return own @ axes.T, total


@numba.njit(nogil=True, cache=True, fastmath=True, error_model="numpy")
def _descend(
    cells: tuple[Floats, Floats, Integers, Integers],
    other: Floats,
    diagonal: Floats,
    ridge: f32,
    inverse: Floats,
    steps: int,
    own: Floats,
) -> float:
    """Preconditioned conjugate gradients on each row's A v = b, in place."""
    a, b, indices, indptr = cells
    dim, total = own.shape[1], 0.0
    residual, direction, bent = np.empty(dim, f32), np.empty(dim, f32), np.empty(dim, f32)
    for w in range(len(own)):
        v = own[w]
        for f in range(dim):
            residual[f], direction[f] = -(diagonal[w, f] + ridge) * v[f], 0
            total += (diagonal[w, f] + ridge) * v[f] ** 2
        for p in range(indptr[w], indptr[w + 1]):
            c = indices[p]
            theta = _dot(other, c, v)
            total += theta * (a[p] * theta - 2 * b[p])
            _add(residual, b[p] - a[p] * theta, other, c)
        before = 1.0
        for _ in range(steps):
            size = curvature = 0.0
            for f in range(dim):
                size += inverse[w, f] * residual[f] ** 2
            for f in range(dim):
                direction[f] = inverse[w, f] * residual[f] + size / before * direction[f]
                bent[f] = (diagonal[w, f] + ridge) * direction[f]
            for p in range(indptr[w], indptr[w + 1]):
                _add(bent, a[p] * _dot(other, indices[p], direction), other, indices[p])
            for f in range(dim):
                curvature += direction[f] * bent[f]
            if curvature < 1e-30:
                break
            for f in range(dim):
                v[f] += size / curvature * direction[f]
                residual[f] -= size / curvature * bent[f]
            total -= size**2 / curvature
            before = size
        for f in range(dim):
            total -= ridge * v[f] ** 2
    return total


@numba.njit(inline="always", fastmath=True)
def _dot(matrix: Floats, row: int, v: Floats) -> f32:
    total = f32(0)
    for f in range(len(v)):
        total += matrix[row, f] * v[f]
    return total


@numba.njit(inline="always", fastmath=True)
def _add(v: Floats, scale: f32, matrix: Floats, row: int) -> None:
    for f in range(len(v)):
        v[f] += scale * matrix[row, f]
