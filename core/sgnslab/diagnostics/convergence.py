"""How far fits have come from the null model toward their optimum, on one scale."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sgnslab._arrays import Floats
from sgnslab._kernels.linalg import squared_norm
from sgnslab._phrasing import listed
from sgnslab._warnings import warnings_to
from sgnslab.cells import Cells
from sgnslab.errors import InputError
from sgnslab.fitting import Step, fit
from sgnslab.model import Model
from sgnslab.objectives import OBJECTIVES, objective_of
from sgnslab.solvers import SOLVERS

TOL, MAX_STEPS = 1e-6, 500  # of the search for the optimum


@dataclass(frozen=True)
class LossScale:
    """A scale on which the null model's loss is 0, and the loss `perfect` is 1."""

    name: str
    null: float
    perfect: float

    @classmethod
    def of(cls, cells: Cells, model: Model) -> "LossScale":
        """Deviance explained for SGNS. Another loss is measured against the null model's alone."""
        used = model.settings
        null = objective_of(used).null_loss(cells)
        if used["objective"] == "sgns" and used.get("options", {}).get("weighted", True):
            scale = cls("deviance explained", null, cells.saturated_loss)
        else:
            scale = cls("share of the null loss removed", null, 0.0)
        if scale.null - scale.perfect <= 1e-12 * abs(null):
            raise InputError(
                "There is nothing to explain: the null model already fits these counts exactly. "
                "Use more varied data."
            )
        return scale

    def share(self, loss: float | Floats | pd.Series) -> Floats:
        return (self.null - np.asarray(loss)) / (self.null - self.perfect)


@dataclass(frozen=True)
class Optimum:
    loss: float
    penalty: float  # the ridge's
    name: str  # "optimum", or "best found" if the search was still gaining when it ended


def common_scale(cells: Cells, models: Collection[Model]) -> LossScale:
    """The scale that these models share, or an error that says why they share none."""
    for model in models:
        if model.history.empty:
            raise InputError("A loss curve needs a fitted model. This one has no history.")
        names = ("k", "smoothing", "noise") if objective_of(model.settings).uses_k else ()
        is_same = all(model.settings[name] == cells.settings[name] for name in names)
        if not is_same or (model.words, model.contexts) != (cells.words, cells.contexts):
            raise InputError("A model was not fitted to these cells. Give the cells of its fit.")
    scale, *others = {LossScale.of(cells, model) for model in models}
    if others:
        raise InputError("These losses have no common scale. Draw one objective at a time.")
    return scale


def loss_and_penalty(cells: Cells, model: Model) -> tuple[float, float]:
    """The two terms that a fit minimises. A solver's own record of the first may be an estimate."""
    objective = objective_of(model.settings)
    penalty = objective.ridge_factor * model.settings["ridge"] * squared_norm(*model.factors)
    return objective.loss(cells, *model.biased_factors), penalty


def optimum(
    cells: Cells, models: Iterable[Model], on_step: Callable[[Step], object] | None = None
) -> Optimum:
    """Where the best of these fits to one problem ends, if its objective's first solver goes on.

    The loss is not convex, so in very few dimensions another start may find a lower minimum.
    """
    best = min(models, key=lambda model: sum(loss_and_penalty(cells, model)))
    used = best.settings
    solver, method = next(iter(SOLVERS[used["objective"]].items()))
    known = {*OBJECTIVES[used["objective"]].options, *method.options}
    with warnings_to():  # the fit itself has already warned if it is worse than the null model
        settled = fit(
            cells,
            objective=used["objective"],
            solver=solver,
            ridge=used["ridge"],
            seed=used["seed"],
            options={name: value for name, value in used["options"].items() if name in known},
            start=best,
            tol=TOL,
            max_steps=MAX_STEPS,
            on_step=on_step,
        )
    name = "optimum" if len(settled.history) < MAX_STEPS else "best found"
    return Optimum(*loss_and_penalty(cells, settled), name)


def optima(cells: Cells, models: Mapping[str, Model]) -> dict[str, float]:
    """The loss at each optimum, by its name. Another dimension, ridge or bias has another one."""
    problems: dict[tuple[object, ...], list[str]] = {}
    for name, model in models.items():
        problem = model.settings["dim"], model.settings["ridge"], model.word_biases is None
        problems.setdefault(problem, []).append(name)
    losses = {}
    for names in problems.values():
        best = optimum(cells, [models[name] for name in names])
        losses[f"{best.name} for {listed(names)}" if len(problems) > 1 else best.name] = best.loss
    return losses


def curve(cells: Cells, model: Model, scale: LossScale) -> pd.DataFrame:
    """The history with the `share` at each step, of which the last is summed over every cell."""
    losses = model.history["loss"].to_numpy(copy=True)
    losses[-1] = loss_and_penalty(cells, model)[0]
    return model.history.assign(loss=losses, share=scale.share(losses))
