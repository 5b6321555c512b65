"""The real fits that a site is given, since it cannot fit."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import pandas as pd

from sgnslab.cells import Cells
from sgnslab.errors import InputError, warnings_to
from sgnslab.fitting import fit
from sgnslab.model import Model
from sgnslab.objectives import OBJECTIVES
from sgnslab.views.refits import Mapped, refitter

KS, DIMS = (1, 5, 12, 25, 50), (1, 2, 3, 5, 10, 50)


@dataclass(frozen=True, eq=False)
class Grid:
    """Every combination of these objectives, values of k and dimensions, around one model."""

    cells: Cells
    model: Model
    lay_out: Callable[..., pd.DataFrame]  # `project`, with all but the model and `align_to` chosen
    objectives: Sequence[str] = tuple(OBJECTIVES)
    ks: Sequence[float] = KS
    dims: Sequence[int] = DIMS

    @property
    def start(self) -> tuple[str, float, int]:
        used = self.model.settings
        return used["objective"], used["k"], used["dim"]

    def points(self) -> list[tuple[str, float, int]]:
        """The model's own comes first. An objective that ignores k has only the model's k."""
        own, k, dim = self.start
        dims = dict.fromkeys([dim, *(min(each, len(self.cells.words)) for each in self.dims)])
        return [
            (name, each_k, each_dim)
            for name in dict.fromkeys([own, *self.objectives])
            for each_dim in dims
            for each_k in dict.fromkeys([k, *self.ks] if OBJECTIVES[name].uses_k else [k])
        ]

    def fits(self) -> Iterator[tuple[tuple[str, float, int], Mapped | None]]:
        """Each point with its fit and map, or None if there can be none, as for an empty SPPMI."""
        own, _, dim = self.start
        refitters = {own: refitter(self.cells, self.model, self.lay_out)}
        aligned = partial(self.lay_out, align_to=refitters[own](*self.start[1:]).layout)
        for point in self.points():
            name, mapped = point[0], None
            with warnings_to(), suppress(InputError):
                if name not in refitters:
                    first = fit(
                        self.cells, objective=name, dim=dim, seed=self.model.settings["seed"]
                    )
                    refitters[name] = refitter(self.cells, first, aligned)
                mapped = refitters[name](*point[1:])
            yield point, mapped
