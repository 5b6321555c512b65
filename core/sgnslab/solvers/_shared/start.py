"""Where a fit begins. A good start saves more passes than any optimiser does."""

import math
from collections.abc import Callable
from functools import partial
from itertools import islice

import numpy as np
from scipy import sparse

from sgnslab._arrays import Floats
from sgnslab._kernels.linalg import balanced
from sgnslab._kernels.log_ratios import positive_log_ratios
from sgnslab._kernels.tiles import even_shares, map_threads
from sgnslab._kernels.truncated_svd import (
    Products,
    remade_product,
    singular_factors,
    sparse_product,
)
from sgnslab.cluster.passes import cluster_ppmi_times
from sgnslab.solvers._shared.task import Task

# Where PPMI is 0, PMI is about this much lower on average.
PMI_BELOW_ZERO = 0.7
# SGNS starts from STRETCH × (PMI, cut off below at log FLOOR) − DROP. Some negative PMI is worth
# keeping, and a low rank shrinks the rest. The values were chosen on real text.
FLOOR, STRETCH, DROP = 0.4, 1.2, 0.05
# A start needs only a rough SVD: this many subspace iterations, with this many spare columns.
SVD_STEPS, SVD_EXTRA = 2, 7
MOST_HELD = 30_000_000  # seen cells, above which two copies of PPMI would set the peak memory


def logit_start(task: Task) -> tuple[Floats, Floats]:
    """Vectors whose product is near PMI − log k: the task's own start, or an SVD."""
    if task.start is None:
        offset = STRETCH * np.log(FLOOR) - DROP - np.log(task.cells.k)
        return pmi_start(task, offset=offset, scale=STRETCH, floor=FLOOR)
    W, C = task.start.factors
    if task.start.word_biases is not None:  # the vectors must now hold the biases too
        W, C = (factor[:, : task.dim].copy() for factor in balanced(*task.start.biased_factors))
    shift = np.log(task.start.settings["k"] / task.cells.k)
    return _shifted(W, C, shift, task.cells.noise) if shift else (W, C)


def response_start(task: Task) -> tuple[Floats, Floats]:
    """Vectors whose product is near the response x: the task's own start, or an SVD."""
    chance = 1 / (1 + task.cells.k)  # the response at PMI = 0
    return task.start.factors if task.start else pmi_start(task, offset=chance / 2, scale=chance)


def pmi_start(
    task: Task, *, offset: float, scale: float, floor: float = 1.0
) -> tuple[Floats, Floats]:
    """Vectors for θ ≈ offset + scale × max(PMI − log floor, 0). One dimension holds the offset."""
    W, C = _ppmi_factors(task, task.dim - 1, task.cells.noise, floor)
    root, level = math.sqrt(scale), math.sqrt(abs(offset))
    W = np.column_stack([root * W, np.full(len(W), level, np.float32)])
    C = np.column_stack([root * C, np.full(len(C), level if offset > 0 else -level, np.float32)])
    return _live(task, W, C, task.cells.noise)


def ppmi_start(task: Task, dim: int) -> tuple[Floats, Floats, Floats, Floats]:
    """(W, C, h_w, h_c) with v_w · v_c + h_w + h_c near log n_wc. They ignore k and the noise."""
    counts = task.cells.counts
    shares = np.concatenate([counts.n_w, counts.n_c]) / counts.total
    halves = np.log(shares, out=np.zeros_like(shares), where=shares > 0)
    halves += (np.log(counts.total) - PMI_BELOW_ZERO) / 2
    h_w, h_c = np.split(halves.astype(np.float32), [len(counts.words)])
    p_c = shares[len(counts.words) :]
    return *_live(task, *_ppmi_factors(task, dim, p_c), p_c), h_w, h_c


def log_count_start(task: Task) -> tuple[Floats, Floats]:
    """Vectors whose product alone is near log n_wc."""
    W, C, h_w, h_c = ppmi_start(task, max(task.dim - 2, 1))
    W = np.column_stack([W, h_w, np.ones_like(h_w)])
    C = np.column_stack([C, np.ones_like(h_c), h_c])
    W, C = _live(task, W, C, task.cells.counts.n_c)
    return W[:, : task.dim], C[:, : task.dim]


def softmax_start(task: Task) -> tuple[Floats, Floats]:
    """Vectors whose product is near log n_wc, but for a constant in each row."""
    W, C, _, half = ppmi_start(task, max(task.dim - 1, 1))
    seen = task.cells.counts.n_c > 0
    half = np.where(seen, half, half[seen].min() - 5)  # a context never seen should get no share
    W, C = np.column_stack([W, task.cells.counts.n_w > 0]), np.column_stack([C, half])
    W, C = _live(task, W, C - C.mean(axis=0), np.ones_like(half))
    return W[:, : task.dim], C[:, : task.dim]


def _ppmi_factors(task: Task, dim: int, noise: Floats, floor: float = 1.0) -> tuple[Floats, Floats]:
    """Factors of PPMI, or of max(PMI − log floor, 0), that are closest where words are frequent.

    SGNS's weights are nearly n_w P(c), and an SVD can honour weights of that form exactly:
    scale rows and columns by their roots, and undo it afterwards.
    """
    counts = task.cells.counts
    by_row = np.sqrt(counts.n_w / counts.total, dtype=np.float32)[:, None]
    by_column = np.sqrt(noise, dtype=np.float32)[:, None]
    margins = floor * counts.n_w, noise
    if task.blocks is None:
        ppmi = _ppmi_times(counts.matrix, *margins, task.threads)
        transposed = _ppmi_times(counts.transposed, *margins[::-1], task.threads)
    else:  # a cluster's counts are symmetric, so swapping the margins gives the transpose
        ppmi = cluster_ppmi_times(task.blocks, *margins)
        transposed = cluster_ppmi_times(task.blocks, *margins[::-1])
    scaled = Products(
        counts.shape,
        lambda dense: by_row * ppmi(by_column * dense),
        lambda dense: by_column * transposed(by_row * dense),
    )
    *_, (U, singular, V) = islice(singular_factors(scaled, dim, SVD_EXTRA, task.seed), SVD_STEPS)
    root = np.sqrt(singular)
    return U * root / np.maximum(by_row, 1e-9), V * root / np.maximum(by_column, 1e-9)


def _ppmi_times(
    n_wc: sparse.csr_array, by_row: Floats, by_column: Floats, threads: int
) -> Callable[[Floats], Floats]:
    """Multiplication by max(log(n_wc / (by_row[w] by_column[c])), 0), held as blocks of rows."""
    block = partial(positive_log_ratios, n_wc, by_row, by_column)
    if n_wc.nnz > MOST_HELD:  # each block is then made again for each product
        shares = even_shares(n_wc.indptr, n_wc.nnz // 2**20 + 1)
        return partial(remade_product, block, shares, threads=threads)
    blocks = list(map_threads(block, even_shares(n_wc.indptr, 4 * threads), threads))
    return partial(sparse_product, blocks, threads=threads)


def _live(task: Task, W: Floats, C: Floats, context_mass: Floats) -> tuple[Floats, Floats]:
    """Balanced float32 factors with no dimension at zero, where it would have no gradient."""
    random = np.random.default_rng(task.seed)
    W, C = (factor + 1e-3 * random.standard_normal(factor.shape, np.float32) for factor in (W, C))
    W[task.cells.counts.n_w == 0], C[context_mass == 0] = 0, 0
    return balanced(W.astype(np.float32, copy=False), C.astype(np.float32, copy=False))


def _shifted(W: Floats, C: Floats, shift: float, noise: Floats) -> tuple[Floats, Floats]:
    """Add about `shift` to every θ, by moving each word along the u for which C u ≈ 1."""
    weighted = C.T * noise
    u = np.linalg.lstsq(weighted @ C, weighted.sum(axis=1), rcond=1e-6)[0]
    return balanced((W + shift * u * W.any(axis=1, keepdims=True)).astype(np.float32), C)
