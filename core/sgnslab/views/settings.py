"""What decides a fit and a map, as frozen values that can be the keys of a cache."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

from sgnslab.cells import Cells
from sgnslab.counts import Counts
from sgnslab.fitting import DEFAULT_DIM
from sgnslab.model import Model
from sgnslab.objectives import OBJECTIVES, Objective, objective_of
from sgnslab.solvers import solver_for

ANCHOR_K = 5
MAP_METHODS = ("umap", "pca")
N_WORDS = 1000  # on a map, unless the visitor asks for another number


@dataclass(frozen=True)
class MapOptions:
    """The arguments of `sgnslab.project`."""

    method: str = "umap"
    dims: int = 2
    n_words: int = N_WORDS


@dataclass(frozen=True, kw_only=True)
class FitSettings:
    """The arguments of `sgnslab.Cells` and `sgnslab.fit`. What is usual is left out, or None."""

    k: float = ANCHOR_K
    smoothing: float = 0.75
    noise: str = "contexts"
    objective: str = "sgns"
    solver: str | None = None
    dim: int | None = None
    ridge: float | None = None
    seed: int = 0
    options: tuple[tuple[str, Any], ...] = ()  # (name, value) pairs, sorted by name

    @classmethod
    def of_model(cls, model: Model, cells: Cells) -> Self:
        """The settings of a model that was fitted to these cells."""
        used, size = model.settings, math.isqrt(cells.size)
        name, family = used["objective"], OBJECTIVES[used["objective"]]
        method = solver_for(name, used["solver"], size)[1]
        own = {key: d(cells) if callable(d) else d for key, d in method.options.items()}
        usual = family.with_defaults({**family.options, **own}, cells)
        ridge = objective_of(used).default_ridge(cells) if method.ridge is None else method.ridge
        return cls(
            k=cells.k,
            smoothing=cells.smoothing,
            noise=cells.noise_source,
            objective=name,
            solver=None if used["solver"] == solver_for(name, None, size)[0] else used["solver"],
            ridge=None if used["ridge"] == ridge else used["ridge"],
            seed=used["seed"],
            options=tuple(sorted(o for o in used["options"].items() if o[1] != usual.get(o[0]))),
        ).at_dim(used["dim"], cells.counts.max_dim)

    def cells(self, counts: Counts) -> Cells:
        return Cells(counts, k=self.k, smoothing=self.smoothing, noise=self.noise)

    def configured(self, cells: Cells) -> Objective:
        """The objective as the options shape it."""
        return OBJECTIVES[self.objective].configured(dict(self.options), cells)

    def at_dim(self, dim: int | None, max_dim: int = 10**9) -> Self:
        """The same at another dimension, in the one form that equal fits share."""
        dim = min(dim or DEFAULT_DIM, max_dim)
        return replace(self, dim=None if dim == min(DEFAULT_DIM, max_dim) else dim)

    def dim_for(self, max_dim: int) -> int:
        """The dimension of the fit, which is no more than the matrix's smaller side."""
        return min(self.dim or DEFAULT_DIM, max_dim)

    def with_objective(self, name: str) -> Self:
        """Another objective brings its own solver, ridge and options."""
        if name == self.objective:
            return self
        return replace(self, objective=name, solver=None, ridge=None, options=())

    @property
    def fit_anchor(self) -> Self:
        """The fit that this one starts from: fixed, so no picture depends on the path to it."""
        return replace(self, k=ANCHOR_K)

    @property
    def for_fit(self) -> Self:
        """The same with k set aside if the objective ignores it, so moving k refits nothing."""
        return self if OBJECTIVES[self.objective].uses_k else self.fit_anchor

    @property
    def map_anchor(self) -> Self:
        """The default model, whose layout and colours every map of these counts follows."""
        usual: dict[str, Any] = vars(FitSettings(smoothing=self.smoothing, noise=self.noise))
        return replace(self, **usual)

    @property
    def unfitted(self) -> Self:
        """Only what decides the cells, so that work on them is shared between fits."""
        return replace(self.map_anchor, k=self.k)
