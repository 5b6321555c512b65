"""Preconditioned L-BFGS (Nocedal and Wright, algorithm 7.4), for any smooth loss of an array.

SciPy's version takes no preconditioner, and the counts of words span five orders of magnitude:
without one it needs hundreds of steps where this needs ten.
"""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._kernels.compiling import kernel

MEMORY = 6
HALVINGS = 20

Linear = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Point:
    """Parameters, their loss and penalty, and the gradient of the two together."""

    x: Floats
    loss: float
    penalty: float
    gradient: Floats

    @property
    def value(self) -> float:
        return self.loss + self.penalty


def minimize(
    x: Floats, evaluate: Callable[[Floats], Point], inverse_hessian: Callable[[Floats], Linear]
) -> Iterator[Point]:
    """Yield the start and then ever better points, until rounding hides any further gain.

    `inverse_hessian(x)` returns a function that multiplies by a rough inverse Hessian at x.
    """
    here = evaluate(x)
    yield here
    memory: deque[tuple[Floats, Floats, float]] = deque(maxlen=MEMORY)
    while True:
        direction = _direction(here.gradient, memory, inverse_hessian(here.x))
        there = _line_search(here, direction, evaluate)
        if there is None:
            if not memory:
                return
            memory.clear()  # the remembered curvature may have misled: try once without it
            continue
        s, y = there.x - here.x, there.gradient - here.gradient
        if (curvature := float(np.vdot(s, y))) > 0:
            memory.append((s, y, curvature))
        here = there
        yield here


def _direction(
    gradient: Floats, memory: deque[tuple[Floats, Floats, float]], precondition: Linear
) -> Floats:
    """The two-loop recursion: the gradient times the estimate of the inverse Hessian."""
    if not memory:
        return 0.5 * precondition(gradient)  # both factors move at once, so each goes half way
    q, alphas = gradient.copy(), []
    for s, y, curvature in reversed(memory):
        alphas.append(float(np.vdot(s, q)) / curvature)
        _add(q, -alphas[-1], y)
    _, y, curvature = memory[-1]
    q = precondition(q)
    q *= curvature / max(float(np.vdot(y, precondition(y))), 1e-30)
    for (s, y, curvature), alpha in zip(memory, reversed(alphas), strict=True):
        _add(q, alpha - float(np.vdot(y, q)) / curvature, s)
    return q


@kernel()
def _add(total: Floats, factor: float, term: Floats) -> None:
    """total += factor × term, without NumPy's copy."""
    own = total.dtype.type(factor)
    for i in range(total.size):
        total.flat[i] += own * term.flat[i]


def _line_search(
    here: Point, direction: Floats, evaluate: Callable[[Floats], Point]
) -> Point | None:
    """The first point against `direction` that is better, shortening the step until one is."""
    slope, length = float(np.vdot(here.gradient, direction)), 1.0
    rounding = float(np.finfo(here.x.dtype).eps) * abs(here.value) / 100
    for _ in range(HALVINGS):
        if not length * slope > rounding:
            break
        there = evaluate(here.x - length * direction)
        rise = there.value - here.value
        if rise < 0:
            return there
        # Go to the bottom of the parabola through what is known, which is at most half way.
        length *= max(0.1, length * slope / (2 * (rise + length * slope)))
    return None
