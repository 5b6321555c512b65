"""Where a fit begins. A good start saves more passes than any optimiser does."""

import itertools

import numpy as np

from sgnslab.arrays import Floats
from sgnslab.objectives.svd import positive_log_ratios
from sgnslab.solvers.linalg import balanced, singular_factors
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
    """Vectors whose product is near offset + scale × PPMI, closest where words are frequent.

    SGNS's weights are nearly n_w P(c), and an SVD can honour weights of that form exactly:
    scale rows and columns by their roots, and undo it afterwards. One dimension holds the offset.
    """
    cells, counts = task.cells, task.cells.counts
    size = len(counts.words)
    by_row, by_column = np.sqrt(counts.n_w / counts.total), np.sqrt(cells.noise)
    ppmi = positive_log_ratios(counts.matrix, counts.n_w, cells.noise)
    ppmi.data *= np.repeat(by_row.astype(np.float32), np.diff(ppmi.indptr))
    ppmi.data *= by_column.astype(np.float32)[ppmi.indices]
    rounds = singular_factors(ppmi, task.dim - 1, 7, task.seed, task.threads)
    U, singular, V = next(itertools.islice(rounds, 1, None))

    root = np.sqrt(scale * singular)
    level = np.full((size, 1), np.sqrt(abs(offset)))
    W = np.hstack([U * root / np.maximum(by_row, 1e-9)[:, None], level])
    C = np.hstack([V * root / np.maximum(by_column, 1e-9)[:, None], np.sign(offset) * level])
    # A dimension that starts at zero has no gradient and would stay there.
    jitter = 1e-3 * np.random.default_rng(task.seed).standard_normal((2, *W.shape), np.float32)
    W, C = W + jitter[0], C + jitter[1]
    W[counts.n_w == 0], C[cells.noise == 0] = 0, 0
    return balanced(W.astype(np.float32), C.astype(np.float32))


def _shifted(W: Floats, C: Floats, shift: float, noise: Floats) -> tuple[Floats, Floats]:
    """Add about `shift` to every θ, by moving each word along the u for which C u ≈ 1."""
    weighted = C.T * noise
    u = np.linalg.lstsq(weighted @ C, weighted.sum(axis=1), rcond=1e-6)[0]
    return balanced((W + shift * u * W.any(axis=1, keepdims=True)).astype(np.float32), C)
