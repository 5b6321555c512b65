"""Half a sweep of alternating least squares: improve every row with the other factor fixed.

Forming a row's normal equations costs d² for each seen cell. A few steps of conjugate gradients
cost d each (Takács, Pilászy and Tikk 2011), and go far enough, as the other factor moves next.
"""

from dataclasses import dataclass
from functools import cached_property

import numba
import numpy as np
from scipy import sparse

from sgnslab._arrays import Floats, Integers
from sgnslab._kernels.compiling import kernel
from sgnslab._kernels.linalg import gram_axes, weighted_gram
from sgnslab._kernels.simd import LANES, load, padded, spread, store, times_plus, total
from sgnslab._kernels.tiles import map_tiles

f32 = np.float32
RESIDUAL, DIRECTION, PRODUCT = range(3)  # the rows of the working memory

Biased = tuple[Floats, Floats]  # vectors and their biases


@dataclass(frozen=True)
class Quadratic:
    """The loss Σ_seen (a θ² − 2 b θ) + Σ_all by_row[w] by_column[c] θ², less its value at θ = 0."""

    a: sparse.csr_array
    b: Floats  # one for each entry of `a`
    by_row: Floats
    by_column: Floats

    @cached_property
    def mass(self) -> Floats:
        return self.a.sum(axis=1)

    @cached_property
    def column_shares(self) -> Floats:
        mass = self.a.sum(axis=0)
        return mass / mass.sum()


def improve_rows(
    loss: Quadratic, own: Floats, other: Floats, ridge: float, threads: int, steps: int = 1
) -> tuple[Floats, float]:
    """Lower loss + ridge |own|² in `own`. Returns the new factor and the loss without the ridge."""
    # Along the Gram matrix's own axes, the sum over all cells is a diagonal.
    values, axes = gram_axes(weighted_gram(other, loss.by_column))
    own, offsets = own @ axes, np.zeros(len(other), f32)
    diagonal, ridges = np.outer(loss.by_row, values), np.full(len(values), ridge)
    value = _improve(loss, own, other @ axes, offsets, diagonal, ridges, threads, steps)
    return own @ axes.T, value


def improve_biased_rows(
    loss: Quadratic, own: Biased, other: Biased, ridge: float, threads: int, steps: int = 1
) -> tuple[Floats, Floats, float]:
    """The same for θ = v_w · v_c + b_w + b_c, over seen cells alone. Biases have no ridge."""
    # Centring the other factor keeps the intercept apart from the slopes.
    mean = (loss.by_column @ other[0]).astype(f32)
    centred = other[0] - mean
    _, axes = gram_axes(weighted_gram(centred, loss.by_column))
    rows = np.column_stack([own[0] @ axes, own[1] + own[0] @ mean])
    columns = np.column_stack([centred @ axes, np.ones(len(centred), f32)])
    ridges = np.append(np.full(len(axes), ridge), 0)
    value = _improve(loss, rows, columns, other[1], np.zeros_like(rows), ridges, threads, steps)
    vectors = rows[:, :-1] @ axes.T
    return vectors, rows[:, -1] - vectors @ mean, value


def _improve(
    loss: Quadratic,
    own: Floats,
    other: Floats,
    offsets: Floats,
    diagonal: Floats,
    ridges: Floats,
    threads: int,
    steps: int,
) -> float:
    """Improve `own` in place, where θ = own · other + the column's offset, and return the loss."""
    a, diagonal, ridges = loss.a, diagonal.astype(f32), ridges.astype(f32)
    # For the preconditioner, suppose that every row spreads `a` over the columns in the same way.
    usual = loss.column_shares @ np.square(other)
    rough = diagonal + np.outer(loss.mass, usual) + ridges
    inverse = 1 / np.maximum(rough, 1e-5 * rough.max(axis=1, keepdims=True) + 1e-20).astype(f32)
    other, wide, diagonal, inverse = map(padded, (other, own, diagonal, inverse))
    ridges = padded(ridges[None])[0]

    def tile(rows: slice) -> float:
        cells = a.data, loss.b, a.indices, a.indptr[rows.start : rows.stop + 1]
        system = diagonal[rows], ridges, inverse[rows]
        return _conjugate_gradients(cells, other, offsets, *system, steps, wide[rows])

    value = sum(map_tiles(tile, len(own), threads))
    own[:] = wide[:, : own.shape[1]]
    return value


@kernel(fastmath=True, error_model="numpy")
def _conjugate_gradients(
    cells: tuple[Floats, Floats, Integers, Integers],
    other: Floats,
    offsets: Floats,
    diagonal: Floats,
    ridge: Floats,
    inverse: Floats,
    steps: int,
    own: Floats,
) -> float:
    """Preconditioned conjugate gradients on each row's A v = b, in place."""
    a, b, indices, indptr = cells
    dim, loss = own.shape[1], 0.0
    work = np.empty((3, dim), f32)
    residual, direction, product = work[RESIDUAL], work[DIRECTION], work[PRODUCT]
    for w in range(len(own)):
        v, seen = own[w], range(np.uint64(indptr[w]), np.uint64(indptr[w + 1]))
        for f in range(dim):
            residual[f], direction[f] = -(diagonal[w, f] + ridge[f]) * v[f], 0
            loss += (diagonal[w, f] + ridge[f]) * v[f] ** 2
        for p in seen:
            c = np.uint32(indices[p])
            theta = _dot(other, c, own, w) + offsets[c]
            loss += theta * (a[p] * theta - 2 * b[p])
            _add(work, RESIDUAL, b[p] - a[p] * theta, other, c)
        before = 1.0
        for _ in range(steps):
            size = curvature = 0.0
            for f in range(dim):
                size += inverse[w, f] * residual[f] ** 2
            for f in range(dim):
                direction[f] = inverse[w, f] * residual[f] + size / before * direction[f]
                product[f] = (diagonal[w, f] + ridge[f]) * direction[f]
            for p in seen:
                c = np.uint32(indices[p])
                _add(work, PRODUCT, a[p] * _dot(other, c, work, DIRECTION), other, c)
            for f in range(dim):
                curvature += direction[f] * product[f]
            if curvature < 1e-30:
                break
            for f in range(dim):
                v[f] += size / curvature * direction[f]
                residual[f] -= size / curvature * product[f]
            loss -= size**2 / curvature
            before = size
        for f in range(dim):
            loss -= ridge[f] * v[f] ** 2
    return loss


@numba.njit(inline="always", fastmath=True)
def _dot(A: Floats, i: np.uint32, B: Floats, j: int) -> f32:
    """A[i] · B[j], for padded rows."""
    sums = spread(f32(0))
    for line in range(A.shape[1] // LANES):
        sums = times_plus(load(A, i, line * LANES), load(B, j, line * LANES), sums)
    return total(sums)


@numba.njit(inline="always", fastmath=True)
def _add(A: Floats, i: int, scale: f32, B: Floats, j: np.uint32) -> None:
    """A[i] += scale × B[j], for padded rows."""
    scales = spread(f32(scale))
    for line in range(A.shape[1] // LANES):
        f = line * LANES
        store(A, i, f, times_plus(scales, load(B, j, f), load(A, i, f)))
