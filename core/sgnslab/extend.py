"""All that a new objective and its solver need. docs/architecture.md has an example."""

from sgnslab._kernels.passes import TileLoss, loss_and_gradient
from sgnslab._kernels.preconditioners import by_counts
from sgnslab.objectives import OBJECTIVES, SGNS, Objective, targets, weightings
from sgnslab.solvers import SOLVERS
from sgnslab.solvers._shared.smooth import minimize_loss
from sgnslab.solvers._shared.start import logit_start
from sgnslab.solvers._shared.task import Iterate, Solver, Task

__all__ = [
    "OBJECTIVES",
    "SGNS",
    "SOLVERS",
    "Iterate",
    "Objective",
    "Solver",
    "Task",
    "TileLoss",
    "by_counts",
    "logit_start",
    "loss_and_gradient",
    "minimize_loss",
    "targets",
    "weightings",
]
