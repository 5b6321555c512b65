"""The stored fits that a drag of k or of the dimension glides through."""

from contextlib import suppress
from dataclasses import dataclass, replace

import pandas as pd

import sgnslab as sl
from sgnslab.objectives import OBJECTIVES
from sgnslab.views.data import DIM_STOPS, K_STOPS
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.jobs import Work, stage
from sgnslab_explorer.app.state.settings import MapOptions, Settings


@dataclass(frozen=True, eq=False)
class Preview:
    model: sl.Model
    points: pd.DataFrame | None


def around(settings: Settings, options: MapOptions | None) -> list[Work[list[Preview]]]:
    """The fits along k at this dimension, and those along the dimension at the anchor's k."""
    anchor = settings.fit_anchor
    along_k = [_along_k(anchor, options)] if OBJECTIVES[settings.objective].uses_k else []
    return [*along_k, _along_dim(replace(anchor, dim=None), options)]


@stage("Fitting previews")
def _along_k(anchor: Settings, options: MapOptions | None) -> list[Preview]:
    return _fitted([replace(anchor, k=k) for k in K_STOPS], options)


@stage("Fitting previews")
def _along_dim(anchor: Settings, options: MapOptions | None) -> list[Preview]:
    size = len(stages.cells(anchor).words)
    return _fitted(
        [anchor.at_dim(dim) for dim in sorted({min(d, size) for d in DIM_STOPS})], options
    )


def _fitted(fits: list[Settings], options: MapOptions | None) -> list[Preview]:
    previews = []
    for settings in fits:
        with suppress(sl.InputError):  # such as an empty SPPMI at a large k
            points = options and stages.layout(settings, options).result().points
            previews.append(Preview(stages.model(settings).result(), points))
    return previews
