"""A model at other values of k and the dimension, with maps that line up with its own."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import pandas as pd

from sgnslab.cells import Cells
from sgnslab.fitting import fit
from sgnslab.model import Model
from sgnslab.objectives import objective_of
from sgnslab.projection import project
from sgnslab.solvers import solver_for
from sgnslab.views.data import DIM_STOPS, K_STOPS


@dataclass(frozen=True, eq=False)
class Mapped:
    """A fit and its map."""

    model: Model
    layout: pd.DataFrame


def stops(k: float, dim: int, n_words: int, *, uses_k: bool) -> list[tuple[float, int]]:
    """The (k, dimension) of the fits that a drag of either slider glides through."""
    by_k = [(each, dim) for each in K_STOPS] if uses_k else []
    by_dim = [(k, min(each, n_words)) for each in DIM_STOPS]
    return list(dict.fromkeys([(k, dim), *by_k, *by_dim]))


def cells_at(cells: Cells, k: float) -> Cells:
    return Cells(cells.counts, k=k, smoothing=cells.smoothing, noise=cells.noise_source)


def refitter(
    cells: Cells, model: Model, lay_out: Callable[..., pd.DataFrame] = project
) -> Callable[[float, int], Mapped]:
    """A function of k and the dimension, which fits with the model's other settings, once each."""
    used = model.settings
    own = {name: used[name] for name in ("objective", "solver", "ridge", "seed", "options")}
    continues = solver_for(used["objective"], used["solver"], len(cells.words))[1].refits

    @cache
    def at(k: float, dim: int) -> Mapped:
        if (k, dim) == (used["k"], used["dim"]):
            return Mapped(model, lay_out(model))
        if k != used["k"] and not objective_of(used).uses_k:
            return at(used["k"], dim)
        start = at(used["k"], dim).model if k != used["k"] and continues else None
        refit = fit(cells_at(cells, k), dim=dim, start=start, **own)
        return Mapped(refit, lay_out(refit, align_to=at(used["k"], used["dim"]).layout))

    return at
