"""How every map is made, on a page or in a file of slides."""

from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

import sgnslab as sl
from sgnslab.projection import clusters
from sgnslab_explorer.compute import umap_worker
from sgnslab_explorer.state.settings import N_WORDS


def project(model: sl.Model, method: str, **options: Any) -> pd.DataFrame:
    """`sgnslab.project`, with UMAP in its own process."""
    run = umap_worker.project if method == "umap" else sl.project
    return run(model, method=method, **options)


def groups(model: sl.Model, words: Sequence[str]) -> pd.Series:
    """The clusters that colour a map: eight, or fewer if they would average under four words."""
    return clusters(model, words, n=max(1, min(8, len(words) // 4)))


def beyond(model: sl.Model, words: Iterable[str], n_words: int = N_WORDS) -> tuple[str, ...]:
    """Those of `words` that a map of the first `n_words` must be told to keep."""
    return tuple(sorted({word for word in words if model.index.row(word) >= n_words}))
