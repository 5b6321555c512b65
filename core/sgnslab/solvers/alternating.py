"""Johnson's (2014) method for logistic matrix factorisation: alternating AdaGrad steps.

With C fixed, all words take one step down the exact gradient; then the contexts do, with W fixed.
Each gradient is a map over tiles of rows and a reduce, and it is the very pass that `exact` makes.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._checks import positive_number
from sgnslab._kernels.linalg import balanced, squared_norm
from sgnslab._kernels.passes import Pass
from sgnslab.solvers._shared.smooth import sgns_pass
from sgnslab.solvers._shared.start import logit_start
from sgnslab.solvers._shared.task import Iterate, Solver, Task


def alternate(task: Task, one_pass: Pass, W: Floats, C: Floats) -> Iterator[Iterate]:
    """Minimise the loss of `one_pass` plus ridge/2 (|W|² + |C|²), one factor at a time."""
    counts, ridge = task.cells.counts, task.ridge
    # The option bounds the length of a vector's step, whatever the dimension.
    rate = task.options["rate"] / task.dim**0.5
    least = 3e-5 * counts.unit  # so that a row with no pairs has some curvature
    move_w = _adagrad(W, counts.n_w + least, ridge, rate)
    move_c = _adagrad(C, counts.n_c + least, ridge, rate)
    while True:
        loss, grad_w, _ = one_pass(W, C)
        shortest = balanced(W, C)
        yield Iterate(*shortest, loss, ridge / 2 * squared_norm(*shortest))
        W = move_w(W, grad_w)
        _, _, grad_c = one_pass(W, C)
        C = move_c(C, grad_c)


def _adagrad(
    start: Floats, n_own: Floats, ridge: float, rate: float
) -> Callable[[Floats, Floats], Floats]:
    """A function that moves each number by −rate g / √(Σ g²), summing over its steps so far."""
    # From an empty sum, the first step would be ±rate however good the start. So the sum begins
    # at the square of a row's rough curvature, which grows with its count.
    curvature = 0.03 * n_own[:, None] + ridge
    squares = np.square(curvature, dtype=start.dtype) * np.ones_like(start)

    def move(factor: Floats, gradient: Floats) -> Floats:
        gradient = gradient + ridge * factor
        squares[:] += np.square(gradient)
        return factor - rate * gradient / np.sqrt(squares)

    return move


def _run(task: Task) -> Iterator[Iterate]:
    return alternate(task, sgns_pass(task), *logit_start(task))


SGNS_ALTERNATING = Solver(
    _run,
    tol=1e-3,
    refits=False,
    clusters=True,
    options={"rate": 1.5},
    checks={"rate": partial(positive_number, most=100)},
)
