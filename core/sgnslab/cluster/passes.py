"""The two things that a fit asks of the counts, as a map over blocks of rows and a reduce.

A step sends out the factors and brings back their gradients. The counts never move.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy import sparse

from sgnslab._arrays import Floats
from sgnslab._kernels.log_ratios import positive_log_ratios
from sgnslab._kernels.logistic import logistic_loss
from sgnslab._kernels.passes import Pass, loss_and_gradient
from sgnslab._kernels.tiles import serial_blas
from sgnslab._kernels.truncated_svd import sparse_product
from sgnslab.cluster.blocks import RowBlocks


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
    return sum(losses), np.vstack(grads_w), np.sum(grads_c, axis=0)


def cluster_ppmi_times(
    counts: RowBlocks, by_row: Floats, by_column: Floats
) -> Callable[[Floats], Floats]:
    """Multiplication by PPMI, for the starting SVD. Its blocks stay beside those of the counts."""
    ppmi = replace(counts, blocks=counts.map(_block_ppmi, by_row, by_column))
    return lambda dense: np.vstack(ppmi.client.gather(ppmi.map(_times, dense)))


def _block_ppmi(
    n_wc: sparse.csr_array, rows: slice, by_row: Floats, by_column: Floats
) -> sparse.csr_array:
    return positive_log_ratios(n_wc, by_row[rows], by_column)


def _times(block: sparse.csr_array, rows: slice, dense: Floats) -> Floats:
    return sparse_product([block], dense, threads=1)
