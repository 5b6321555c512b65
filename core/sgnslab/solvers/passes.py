"""One pass over every cell: a map over tiles of rows, and a sum."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from sgnslab.arrays import Floats
from sgnslab.solvers.logistic import logistic_tile
from sgnslab.tiles import map_tiles

# Overwrites the θ of some rows with ∂loss/∂θ, and returns their loss.
TileLoss = Callable[[slice, Floats], float]
# From W and C to the loss, ∂loss/∂W and ∂loss/∂C.
Pass = Callable[[Floats, Floats], tuple[float, Floats, Floats]]


def logistic_loss(n_wc: sparse.csr_array, k_n_w: Floats, noise: Floats) -> TileLoss:
    """SGNS's loss on some rows of counts, a tile at a time."""
    k_n_w, noise = k_n_w.astype(np.float32), noise.astype(np.float32)

    def tile_loss(rows: slice, theta: Floats) -> float:
        indptr = n_wc.indptr[rows.start : rows.stop + 1]
        return logistic_tile(theta, n_wc.data, n_wc.indices, indptr, k_n_w[rows], noise)

    return tile_loss


def loss_and_gradient(
    tile_loss: TileLoss, W: Floats, C: Floats, threads: int | None = None
) -> tuple[float, Floats, Floats]:
    """One pass over every cell: the loss, ∂loss/∂W and ∂loss/∂C."""
    loss, grad_w, grad_c = 0.0, np.empty_like(W), np.zeros_like(C)

    def tile(rows: slice) -> tuple[float, Floats]:
        theta = W[rows] @ C.T
        part = tile_loss(rows, theta)
        np.matmul(theta, C, out=grad_w[rows])
        return part, theta.T @ W[rows]

    for part, grad_c_part in map_tiles(tile, len(W), threads):
        loss += part
        grad_c += grad_c_part
    return loss, grad_w, grad_c
