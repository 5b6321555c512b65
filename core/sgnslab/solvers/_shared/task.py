"""What `fit` hands to a solver, and what a solver hands back."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from sgnslab._arrays import Floats
from sgnslab._checks import Checks
from sgnslab.cells import Cells
from sgnslab.cluster.blocks import RowBlocks
from sgnslab.model import Model


@dataclass(frozen=True)
class Task:
    """One fit, with every default filled in and checked."""

    cells: Cells
    dim: int
    ridge: float
    seed: int
    max_steps: int
    threads: int
    start: Model | None
    options: Mapping[str, Any]
    blocks: RowBlocks | None = None  # the counts on a cluster, if the fit is to run there


@dataclass(frozen=True)
class Iterate:
    """Vectors on the way to the optimum. The solver must not write to them again."""

    W: Floats
    C: Floats
    loss: float
    penalty: float = 0.0  # the ridge's part of what is minimised
    word_biases: Floats | None = None
    context_biases: Floats | None = None


@dataclass(frozen=True)
class Solver:
    """A method: `run` yields its starting point and then the point after each step."""

    run: Callable[[Task], Iterator[Iterate]]
    max_steps: int | Callable[[Cells], int] = 100
    tol: float = 2e-3
    clusters: bool = False  # whether it can run on a cluster
    refits: bool = True  # whether a fit at another k is a better start than its own
    ridge: float | None = None  # the method's own default, in place of the objective's
    # The method's own settings, each with its default or a function of the cells that gives it.
    options: Mapping[str, Any] = field(default_factory=dict)
    checks: Checks = field(default_factory=dict)  # of the options that a caller gives
