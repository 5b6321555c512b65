"""How every map is made, on a page or in a file."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

import sgnslab as sl
from sgnslab.projection import neighbors_kept
from sgnslab_explorer.app.compute import umap_worker


@dataclass(frozen=True, eq=False)
class Layout:
    points: pd.DataFrame
    kept: float | None  # the share of each word's nearest neighbours


def project(model: sl.Model, method: str, **options: Any) -> pd.DataFrame:
    """`sgnslab.project`, with UMAP in its own process."""
    run = umap_worker.project if method == "umap" else sl.project
    return run(model, method=method, **options)


def lay_out(model: sl.Model, method: str, **options: Any) -> Layout:
    points = project(model, method, **options)
    return Layout(points, neighbors_kept(model, points))
