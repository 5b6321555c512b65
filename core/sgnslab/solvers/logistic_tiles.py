"""SGNS's loss on a tile: each row's sparse counts are spread out beside its logits."""

import numba
import numpy as np
from scipy import sparse

from sgnslab.arrays import Floats, Integers
from sgnslab.cells import Cells
from sgnslab.compiling import kernel
from sgnslab.solvers.logistic import logistic_cells
from sgnslab.solvers.passes import TILE_WIDTH, Tile, TileLoss

# A tile of a CSR matrix: data, indices, where each row starts and ends, and the first column.
Seen = tuple[Floats, Integers, Integers, Integers, int]

f32 = np.float32


def sgns_tile_loss(cells: Cells) -> TileLoss:
    """Σ n_wc softplus(−θ) + m_wc softplus(θ), with m_wc = k n_w P(c)."""
    return logistic_loss(cells.counts.matrix, cells.k_n_w, cells.noise)


def logistic_loss(n_wc: sparse.csr_array, k_n_w: Floats, noise: Floats) -> TileLoss:
    """SGNS's loss on some rows of the counts."""
    seen, k_n_w, noise = _TileFinder(n_wc), k_n_w.astype(f32), noise.astype(f32)
    return TileLoss(
        lambda tile, theta: _weighted(theta, seen[tile], k_n_w[tile[0]], noise[tile[1]])
    )


def unweighted_loss(x: sparse.csr_array) -> TileLoss:
    """The same with one trial in each cell, of which the share x was a real pair."""
    seen = _TileFinder(x)
    return TileLoss(lambda tile, theta: _unweighted(theta, seen[tile]))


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
