"""Alternating least squares for GloVe.

With the contexts fixed, each word is a weighted regression of log n_wc − b_c on v_c over its seen
pairs, and b_w is that regression's intercept.
"""

from collections.abc import Iterator

from sgnslab._arrays import Floats
from sgnslab._kernels.least_squares import Quadratic, improve_biased_rows, improve_rows
from sgnslab._kernels.linalg import balanced, squared_norm
from sgnslab.objectives.glove import GloVe
from sgnslab.solvers._shared.glove import biased_start, centred, glove_loss
from sgnslab.solvers._shared.start import log_count_start
from sgnslab.solvers._shared.task import Iterate, Solver, Task


def _run(task: Task) -> Iterator[Iterate]:
    glove, counts = GloVe(**task.options), task.cells.counts
    by_word, at_zero = glove_loss(glove, counts.matrix)
    by_context = by_word if counts.is_symmetric else glove_loss(glove, counts.transposed)[0]
    sweeps = _with_biases if glove.biases else _without_biases
    for W, C, change, *biases in sweeps(task, by_word, by_context):
        # Rounding can take a perfect fit below zero.
        yield Iterate(W, C, max(at_zero + change, 0.0), task.ridge * squared_norm(W, C), *biases)


def _without_biases(
    task: Task, by_word: Quadratic, by_context: Quadratic
) -> Iterator[tuple[Floats, Floats, float]]:
    W, C = task.start.factors if task.start else log_count_start(task)
    _, change = improve_rows(by_word, W, C, task.ridge, task.threads, steps=0)
    while True:
        yield W, C, change
        W, _ = improve_rows(by_word, W, C, task.ridge, task.threads)
        C, change = improve_rows(by_context, C, W, task.ridge, task.threads)
        W, C = balanced(W, C)


def _with_biases(
    task: Task, by_word: Quadratic, by_context: Quadratic
) -> Iterator[tuple[Floats, Floats, float, Floats, Floats]]:
    W, C, b_w, b_c = biased_start(task)
    rest = task.ridge, task.threads
    *_, change = improve_biased_rows(by_word, (W, b_w), (C, b_c), *rest, steps=0)
    while True:
        yield W, C, change, b_w, b_c
        W, b_w, _ = improve_biased_rows(by_word, (W, b_w), (C, b_c), *rest)
        C, b_c, change = improve_biased_rows(by_context, (C, b_c), (W, b_w), *rest)
        # The biases can carry the mean vectors with no ridge, which alternation finds only slowly.
        W, b_c = centred(W, by_context.by_column > 0, C, b_c)
        C, b_w = centred(C, by_word.by_column > 0, W, b_w)
        W, C = balanced(W, C)


GLOVE_ALS = Solver(_run, tol=4e-3, refits=False)
