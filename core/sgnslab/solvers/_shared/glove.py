"""GloVe's loss, start and biases, as both of its solvers need them."""

import numpy as np
from scipy import sparse

from sgnslab._arrays import Floats
from sgnslab._kernels.least_squares import Quadratic
from sgnslab.objectives.glove import GloVe
from sgnslab.solvers._shared.start import ppmi_start
from sgnslab.solvers._shared.task import Task


def glove_loss(glove: GloVe, n_wc: sparse.csr_array) -> tuple[Quadratic, float]:
    """GloVe's loss as a quadratic in θ, and its value at θ = 0."""
    counts = n_wc.data.astype(np.float32)
    f, log_n = glove.f(counts), np.log(counts)
    a = sparse.csr_array((f, n_wc.indices, n_wc.indptr), shape=n_wc.shape)
    mass = a.sum(axis=0)
    # Unseen cells add nothing.
    loss = Quadratic(a, f * log_n, np.zeros(a.shape[0], np.float32), mass / mass.sum())
    return loss, float(np.sum(loss.b * log_n, dtype=np.float64))


def centred(own: Floats, seen: np.ndarray, other: Floats, biases: Floats) -> tuple[Floats, Floats]:
    """A factor less its mean, and the other's biases that leave every seen cell's fit as it was."""
    mean = own[seen].mean(axis=0)
    return own - np.outer(seen, mean), biases + other @ mean


def biased_start(task: Task) -> tuple[Floats, Floats, Floats, Floats]:
    """log n_wc = PMI + log n_w + log n_c − log |D|: the vectors take the first term."""
    if (start := task.start) is None:
        return ppmi_start(task, task.dim)
    biases = zip((start.word_biases, start.context_biases), start.shape, strict=True)
    b_w, b_c = (np.zeros(size, np.float32) if b is None else b for b, size in biases)
    return *start.factors, b_w, b_c
