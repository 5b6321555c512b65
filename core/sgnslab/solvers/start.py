"""Where a fit begins. A good start saves more passes than any optimiser does."""

import itertools
from dataclasses import replace

import numpy as np
from scipy import sparse

from sgnslab.arrays import Floats
from sgnslab.objectives.svd import positive_log_ratios
from sgnslab.solvers.linalg import balanced, singular_factors, sparse_products
from sgnslab.solvers.on_cluster import cluster_products
from sgnslab.solvers.task import Task

# Where PPMI is 0, PMI is about this much lower on average.
PMI_BELOW_ZERO = 0.7


def logit_start(task: Task) -> tuple[Floats, Floats]:
    """Vectors whose product is near PMI − log k: the task's own start, or an SVD."""
    if task.start is None:
        return pmi_start(task, offset=-np.log(task.cells.k) - PMI_BELOW_ZERO)
    W, C = task.start.factors
    shift = np.log(task.start.settings["k"] / task.cells.k)
    return _shifted(W, C, shift, task.cells.noise) if shift else (W, C)


def pmi_start(task: Task, *, offset: float, scale: float = 1.0) -> tuple[Floats, Floats]:
    """Vectors whose product is near offset + scale × PPMI. One dimension holds the offset."""
    W, C = _ppmi_factors(task, task.dim - 1, task.cells.noise)
    root, level = np.sqrt(scale), np.full(len(W), np.sqrt(abs(offset)))
    W, C = np.column_stack([root * W, level]), np.column_stack([root * C, np.sign(offset) * level])
    return _live(task, W, C, task.cells.noise)


def ppmi_start(task: Task, dim: int) -> tuple[Floats, Floats, Floats]:
    """(W, C, h) such that v_w · v_c + h_w + h_c is near log n_wc. They ignore k and the noise."""
    counts = task.cells.counts
    shares = counts.n_c / counts.total
    half = np.log(shares, out=np.zeros_like(shares), where=shares > 0)
    half += (np.log(counts.total) - PMI_BELOW_ZERO) / 2
    return *_live(task, *_ppmi_factors(task, dim, shares), shares), half.astype(np.float32)


def log_count_start(task: Task) -> tuple[Floats, Floats]:
    """Vectors whose product alone is near log n_wc."""
    W, C, half = ppmi_start(task, max(task.dim - 2, 1))
    ones = np.ones_like(half)
    W, C = np.column_stack([W, half, ones]), np.column_stack([C, ones, half])
    W, C = _live(task, W, C, task.cells.counts.n_c)
    return W[:, : task.dim], C[:, : task.dim]


def softmax_start(task: Task) -> tuple[Floats, Floats]:
    """Vectors whose product is near log n_wc, but for a constant in each row."""
    W, C, half = ppmi_start(task, max(task.dim - 1, 1))
    seen = task.cells.counts.n_c > 0
    half = np.where(seen, half, half[seen].min() - 5)  # a context never seen should get no share
    W, C = np.column_stack([W, seen]), np.column_stack([C, half])
    W, C = _live(task, W, C - C.mean(axis=0), np.ones_like(half))
    return W[:, : task.dim], C[:, : task.dim]


def _ppmi_factors(task: Task, dim: int, noise: Floats) -> tuple[Floats, Floats]:
    """Factors of PPMI that are closest where words are frequent.

    SGNS's weights are nearly n_w P(c), and an SVD can honour weights of that form exactly:
    scale rows and columns by their roots, and undo it afterwards.
    """
    counts = task.cells.counts
    by_row, by_column = np.sqrt(counts.n_w / counts.total), np.sqrt(noise)
    common = counts.n_w, noise, by_row.astype(np.float32), by_column.astype(np.float32)
    if task.blocks is None:
        ppmi = sparse_products(_scaled_ppmi(counts.matrix, slice(None), *common), task.threads)
    else:
        ppmi = cluster_products(replace(task.blocks, blocks=task.blocks.map(_scaled_ppmi, *common)))
    rounds = singular_factors(ppmi, dim, 7, task.seed)
    U, singular, V = next(itertools.islice(rounds, 1, None))
    root = np.sqrt(singular)
    W = U * root / np.maximum(by_row, 1e-9)[:, None]
    return W, V * root / np.maximum(by_column, 1e-9)[:, None]


def _scaled_ppmi(
    n_wc: sparse.csr_array,
    rows: slice,
    n_w: Floats,
    noise: Floats,
    by_row: Floats,
    by_column: Floats,
) -> sparse.csr_array:
    ppmi = positive_log_ratios(n_wc, n_w[rows], noise)
    ppmi.data *= np.repeat(by_row[rows], np.diff(ppmi.indptr))
    ppmi.data *= by_column[ppmi.indices]
    return ppmi


def _live(task: Task, W: Floats, C: Floats, context_mass: Floats) -> tuple[Floats, Floats]:
    """Balanced float32 factors with no dimension at zero, where it would have no gradient."""
    jitter = 1e-3 * np.random.default_rng(task.seed).standard_normal((2, *W.shape), np.float32)
    W, C = W + jitter[0], C + jitter[1]
    W[task.cells.counts.n_w == 0], C[context_mass == 0] = 0, 0
    return balanced(W.astype(np.float32), C.astype(np.float32))


def _shifted(W: Floats, C: Floats, shift: float, noise: Floats) -> tuple[Floats, Floats]:
    """Add about `shift` to every θ, by moving each word along the u for which C u ≈ 1."""
    weighted = C.T * noise
    u = np.linalg.lstsq(weighted @ C, weighted.sum(axis=1), rcond=1e-6)[0]
    return balanced((W + shift * u * W.any(axis=1, keepdims=True)).astype(np.float32), C)
