"""`fit`: find the vectors that minimise an objective on some cells.

An objective, in `objectives/`, says what is minimised, and a solver, in `solvers/`, says how.
`fit` fills in the defaults, takes the solver's steps until they converge, and returns a Model.
"""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sgnslab import _limits
from sgnslab._arrays import Floats
from sgnslab._checks import checked
from sgnslab._display import progress
from sgnslab._kernels.tiles import all_cores, serial_blas
from sgnslab._messages import naming
from sgnslab._warnings import warn
from sgnslab.cells import Cells
from sgnslab.cluster.connection import connect
from sgnslab.counts import Counts
from sgnslab.errors import InputError
from sgnslab.model import Model, history_table
from sgnslab.objectives import OBJECTIVES, null_model
from sgnslab.solvers import solver_for
from sgnslab.solvers._shared import arguments
from sgnslab.solvers._shared.arguments import CHECKS
from sgnslab.solvers._shared.stopping import convergence_test, default_stopping
from sgnslab.solvers._shared.task import Iterate, Task

DEFAULT_DIM = 50


@dataclass(frozen=True)
class Step:
    """What `on_step` is shown. The vectors are read-only, and stay as they are if kept."""

    step: int
    seconds: float
    loss: float
    word_vectors: Floats
    context_vectors: Floats

    @property
    def vectors(self) -> tuple[Floats, Floats]:
        return self.word_vectors, self.context_vectors


def fit(
    cells: Cells,
    *,
    objective: str = "sgns",
    solver: str | None = None,
    dim: int | None = None,
    ridge: float | None = None,
    seed: int = 0,
    max_steps: int | None = None,
    tol: float | None = None,
    threads: int | None = None,
    start: Model | None = None,
    on_step: Callable[[Step], object] | None = None,
    options: Mapping[str, Any] | None = None,
    client: Any = None,
) -> Model:
    """Fit word and context vectors to `cells`. `model.settings` shows what each None became.

    A fit that ends worse than the null model warns, and its `stop_reason` is "worse_than_null".

    The default `tol` shrinks below 2,000² cells, in proportion to them. `alternating` and `adagrad`
    take the option `rate`, which is 1.5 by default.

    Args:
        objective, solver: what to minimise and how. None is the objective's default solver,
            which for `sgns` is `exact`, or `columns` above 15,000² cells.
        dim: None is 50, or the matrix's smaller side if that is smaller.
        ridge: None suits the objective and the counts, except that `sampled`, like word2vec, has
            none. 0 is the paper's objective, whose optimum may be infinite.
        tol: stop when steps gain less than this share of all that was gained over the null model.
        start: a model of the same words, dimension and objective to continue from.
        on_step: called with a `Step` after each step; it returns True to stop the fit.
        options: settings that belong to one method. {"biases": True} gives SGNS a bias for each
            row and column, with no ridge on them.
        client: a Dask client or scheduler's address, to run `exact` or `alternating` SGNS there.
    """
    started = time.perf_counter()
    if not isinstance(cells, Cells):
        raise InputError("fit takes Cells; make them with Cells(count(corpus)).")
    dim = _dimension(dim, cells.counts, start)
    remedy = naming("Lower `dim`, or count with a smaller `max_vocab`.")
    if cells.counts.is_table:
        remedy = naming("Lower `dim`, or leave out the rarest labels.")
    _limits.check_vectors(max(cells.counts.shape), dim, _limits.MAX_FIT_NUMBERS, remedy)
    solver, method = solver_for(objective, solver, math.isqrt(cells.size), options, client)
    default_steps, default_tol = default_stopping(method, cells)
    tol = default_tol if tol is None else checked(CHECKS, "tol", tol)
    family = OBJECTIVES[objective]
    own = {name: d(cells) if callable(d) else d for name, d in method.options.items()}
    given = arguments.checked_options(options, objective, solver)
    options = family.with_defaults({**family.options, **own, **given}, cells)
    goal = family.variant(options)
    ridge = method.ridge if ridge is None else ridge
    ridge = goal.default_ridge(cells) if ridge is None else ridge
    task = Task(
        cells=cells,
        dim=dim,
        ridge=checked(CHECKS, "ridge", ridge),
        seed=checked(CHECKS, "seed", seed),
        max_steps=default_steps if max_steps is None else checked(CHECKS, "max_steps", max_steps),
        threads=all_cores() if threads is None else checked(CHECKS, "threads", threads),
        start=start,
        options=options,
    )
    arguments.check_ridge(task.ridge, objective)
    if start is not None:
        arguments.check_start(start, objective, dim, cells.words, cells.contexts)
    if client is not None:
        arguments.check_cluster(objective, solver, options)
        task = replace(task, blocks=cells.counts.blocks_on(connect(client)))

    with serial_blas():
        enough = convergence_test(tol, null_loss := goal.null_loss(cells))
        last, history, reason = take_steps(
            method.run(task), task.max_steps, enough, on_step, started
        )
    if reason == "finished" and method.tol > 0:  # it has no schedule, and found nothing better
        reason = "converged"
    if reason != "stopped" and null_model.is_worse(last.loss, null_loss, cells):
        reason = null_model.WORSE_THAN_NULL
    chosen = {"objective": objective, "solver": solver, "dim": task.dim, "ridge": task.ridge}
    chosen |= {"seed": task.seed, "max_steps": task.max_steps, "tol": tol, "options": task.options}
    W, C = last.W.copy(), last.C.copy()
    record = cells.settings | chosen | cells.counts.source, history_table(history), reason
    biases = last.word_biases, last.context_biases
    contexts = None if cells.counts.has_one_vocabulary else list(cells.contexts)
    model = Model(list(cells.words), W, C, *record, *biases, contexts)
    if reason == null_model.WORSE_THAN_NULL:
        warn(null_model.explanation(model, cells))
    return model


def take_steps(
    iterates: Iterator[Iterate],
    max_steps: int,
    converged: Callable[[Iterate], bool],
    on_step: Callable[[Step], object] | None,
    started: float,
) -> tuple[Iterate, list[tuple[int, float, float]], str]:
    """Take a solver's steps until there is a reason to stop."""
    history = []
    for step, last in enumerate(progress(iterates, "Fitting")):
        if not (
            math.isfinite(last.loss) and np.isfinite(last.W).all() and np.isfinite(last.C).all()
        ):
            raise InputError(
                f"The fit diverged: the loss is not finite at step {step}. "
                "Use a larger ridge or less extreme settings."
            )
        row, done = (step, time.perf_counter() - started, float(last.loss)), converged(last)
        if step == 0:  # the starting point is not a step
            continue
        history.append(row)
        if on_step is not None and on_step(Step(*row, _read_only(last.W), _read_only(last.C))):
            return last, history, "stopped"
        started = time.perf_counter() - row[1]  # the caller's own time is not the fit's
        if done:
            return last, history, "converged"
        if step == max_steps:
            return last, history, "max_steps"
    return last, history or [row], "finished"


def _dimension(dim: int | None, counts: Counts, start: Model | None) -> int:
    size = counts.max_dim
    if dim is None:
        return start.word_vectors.shape[1] if isinstance(start, Model) else min(DEFAULT_DIM, size)
    if checked(CHECKS, "dim", dim) > size:
        limit = "the table's smaller side" if counts.is_table else "the vocabulary's size"
        raise InputError(
            f"A dimension of {dim} is above {limit}; " + naming(f"choose `dim` from 1 to {size:,}.")
        )
    return int(dim)


def _read_only(array: Floats) -> Floats:
    view = array.view()
    view.flags.writeable = False
    return view
