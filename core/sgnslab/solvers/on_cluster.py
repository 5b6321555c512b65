"""The two things that a fit asks of the counts, as a map over blocks of rows and a reduce.

A step sends out the factors and brings back their gradients. The counts never move.
"""

import numpy as np
from scipy import sparse

from sgnslab.arrays import Floats
from sgnslab.cluster.blocks import RowBlocks
from sgnslab.solvers.linalg import Products, sparse_product
from sgnslab.solvers.passes import Pass, logistic_loss, loss_and_gradient
from sgnslab.tiles import serial_blas


def cluster_pass(blocks: RowBlocks, k_n_w: Floats, noise: Floats) -> Pass:
    """One pass over every cell. Each block runs the pass that one machine runs on all rows."""
    return lambda W, C: blocks.reduce(_add, blocks.map(_block_pass, k_n_w, noise, W, C))


def _block_pass(
    n_wc: sparse.csr_array, rows: slice, k_n_w: Floats, noise: Floats, W: Floats, C: Floats
) -> tuple[float, Floats, Floats]:
    with serial_blas():  # the worker's threads have the cores
        return loss_and_gradient(logistic_loss(n_wc, k_n_w[rows], noise), W[rows], C, threads=1)


def _add(*parts: tuple[float, Floats, Floats]) -> tuple[float, Floats, Floats]:
    losses, grads_w, grads_c = zip(*parts, strict=True)
    return sum(losses), np.vstack(grads_w), _total(*grads_c)


def cluster_products(matrix: RowBlocks) -> Products:
    """Products with a square matrix and with its transpose, for the starting SVD."""
    size = matrix.rows[-1].stop
    return Products(
        (size, size),
        lambda dense: np.vstack(matrix.client.gather(matrix.map(_times, dense))),
        lambda dense: matrix.reduce(_total, matrix.map(_transposed_times, dense)),
    )


def _times(block: sparse.csr_array, rows: slice, dense: Floats) -> Floats:
    return sparse_product(block, dense, threads=1)


def _transposed_times(block: sparse.csr_array, rows: slice, dense: Floats) -> Floats:
    return block.T @ dense[rows]


def _total(*parts: Floats) -> Floats:
    return sum(parts[1:], parts[0])
