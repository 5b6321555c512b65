"""Alternating least squares for SGNS-LS.

With C fixed, each word is a weighted least-squares regression. Because weight × x = n_wc and the
negatives have rank one, word w solves

    (k n_w CᵀPC + Σ_c n_wc v_c v_cᵀ + λI) v_w = Σ_c n_wc v_c

with one Gram matrix for all words and a sum over seen cells alone (Hu, Koren and Volinsky 2008).
"""

from collections.abc import Iterator

import numpy as np

from sgnslab._kernels.least_squares import Quadratic, improve_rows
from sgnslab._kernels.linalg import balanced, squared_norm
from sgnslab.objectives.sgns_ls import SGNSLeastSquares
from sgnslab.solvers._shared.start import response_start
from sgnslab.solvers._shared.task import Iterate, Solver, Task


def _run(task: Task) -> Iterator[Iterate]:
    cells, ridge = task.cells, task.ridge
    n_wc = cells.counts.matrix.astype(np.float32)
    n_cw = n_wc if cells.counts.is_symmetric else n_wc.T.tocsr()
    by_word = Quadratic(n_wc, n_wc.data, cells.k_n_w, cells.noise)
    by_context = Quadratic(n_cw, n_cw.data, cells.noise, cells.k_n_w)
    at_zero = SGNSLeastSquares().loss_at_zero(cells)

    W, C = response_start(task)
    _, change = improve_rows(by_word, W, C, ridge, task.threads, steps=0)
    while True:
        loss = max(at_zero + change, 0.0)  # rounding can take a perfect fit below zero
        yield Iterate(W, C, loss, ridge * squared_norm(W, C))
        W, _ = improve_rows(by_word, W, C, ridge, task.threads)
        C, change = improve_rows(by_context, C, W, ridge, task.threads)
        W, C = balanced(W, C)  # lowers the ridge at no cost, which alternation does only slowly


SGNS_LS_ALS = Solver(_run, tol=4e-3, refits=False)
