"""When a fit has converged."""

from collections.abc import Callable

import numpy as np

from sgnslab.cells import Cells
from sgnslab.solvers._shared.task import Iterate, Solver

# Below the cells of this many words a step costs less, and the stopping rule is stricter in step.
SMALL_VOCABULARY = 2000


def convergence_test(tol: float, null_loss: float) -> Callable[[Iterate], bool]:
    """A test to show each iterate in turn. One small step can be luck, so it averages two."""
    values: list[float] = []

    def test(iterate: Iterate) -> bool:
        values.append(iterate.loss + iterate.penalty)
        if len(values) < 3:
            return False
        # A fit that is still worse than the null model must nearly stall before it may stop.
        gained = max(null_loss - iterate.loss, (iterate.loss - null_loss) / 1000)
        # A noisy loss that rises and falls back has not converged, so both steps count by size.
        return float(np.abs(np.diff(values[-3:])).mean()) < tol * gained

    return test


def default_stopping(method: Solver, cells: Cells) -> tuple[int, float]:
    """The default (max_steps, tol) for these cells."""
    steps = method.max_steps(cells) if callable(method.max_steps) else method.max_steps
    if method.tol == 0:  # a method that follows a schedule to its end
        return steps, 0.0
    cost = min(cells.size / SMALL_VOCABULARY**2, 1)
    steps *= 10 if cost < 0.01 else 1
    return steps, float(f"{method.tol * max(cost, 1 / 2000):.1g}")
