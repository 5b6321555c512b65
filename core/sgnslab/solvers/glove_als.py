"""Alternating least squares for GloVe.

With the contexts fixed, each word is a weighted regression of log n_wc − b_c on v_c over its seen
pairs, and b_w is that regression's intercept.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from sgnslab.arrays import Floats
from sgnslab.objectives.glove import GloVe
from sgnslab.solvers.least_squares import Quadratic, improve_biased_rows, improve_rows
from sgnslab.solvers.linalg import balanced, squared_norm
from sgnslab.solvers.start import log_count_start, ppmi_start
from sgnslab.solvers.task import Iterate, Solver, Task


def glove_loss(glove: GloVe, n_wc: sparse.csr_array) -> tuple[Quadratic, float]:
    """GloVe's loss as a quadratic in θ, and its value at θ = 0."""
    counts = n_wc.data.astype(np.float32)
    f, log_n = glove.f(counts), np.log(counts)
    a = sparse.csr_array((f, n_wc.indices, n_wc.indptr), shape=n_wc.shape)
    mass = a.sum(axis=1)
    # The counts are symmetric, so one loss serves words and contexts. Unseen cells add nothing.
    loss = Quadratic(a, f * log_n, np.zeros_like(mass), mass / mass.sum())
    return loss, float(np.sum(loss.b * log_n, dtype=np.float64))


def _run(task: Task) -> Iterator[Iterate]:
    glove = GloVe(**task.options)
    loss, at_zero = glove_loss(glove, task.cells.counts.matrix)
    sweeps = _with_biases if glove.biases else _without_biases
    for W, C, change, *biases in sweeps(task, loss):
        # Rounding can take a perfect fit below zero.
        yield Iterate(W, C, max(at_zero + change, 0.0), task.ridge * squared_norm(W, C), *biases)


def _without_biases(task: Task, loss: Quadratic) -> Iterator[tuple[Floats, Floats, float]]:
    W, C = task.start.factors if task.start else log_count_start(task)
    _, change = improve_rows(loss, W, C, task.ridge, task.threads, steps=0)
    while True:
        yield W, C, change
        W, _ = improve_rows(loss, W, C, task.ridge, task.threads)
        C, change = improve_rows(loss, C, W, task.ridge, task.threads)
        W, C = balanced(W, C)


def _with_biases(
    task: Task, loss: Quadratic
) -> Iterator[tuple[Floats, Floats, float, Floats, Floats]]:
    W, C, b_w, b_c = biased_start(task)
    rest = task.ridge, task.threads
    *_, change = improve_biased_rows(loss, (W, b_w), (C, b_c), *rest, steps=0)
    while True:
        yield W, C, change, b_w, b_c
        W, b_w, _ = improve_biased_rows(loss, (W, b_w), (C, b_c), *rest)
        C, b_c, change = improve_biased_rows(loss, (C, b_c), (W, b_w), *rest)
        # The biases can carry the mean vectors with no ridge, which alternation finds only slowly.
        seen = loss.by_column > 0
        W, b_c = centred(W, seen, C, b_c)
        C, b_w = centred(C, seen, W, b_w)
        W, C = balanced(W, C)


def centred(own: Floats, seen: np.ndarray, other: Floats, biases: Floats) -> tuple[Floats, Floats]:
    """A factor less its mean, and the other's biases that leave every seen cell's fit as it was."""
    mean = own[seen].mean(axis=0)
    return own - np.outer(seen, mean), biases + other @ mean


def biased_start(task: Task) -> tuple[Floats, Floats, Floats, Floats]:
    """log n_wc = PMI + log n_w + log n_c − log |D|: the vectors take the first term."""
    if (start := task.start) is None:
        W, C, half = ppmi_start(task, task.dim)
        return W, C, half, half
    none = np.zeros(len(start.words), np.float32)
    b_w, b_c = (none if b is None else b for b in (start.word_biases, start.context_biases))
    return *start.factors, b_w, b_c


GLOVE_ALS = Solver(_run, tol=4e-3, refits=False)
