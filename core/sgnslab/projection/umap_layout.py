"""UMAP's two stages, a neighbour graph and its layout, on exact cosine neighbours."""

import threading

import numpy as np

from sgnslab.projection.vectors import nearest

N_NEIGHBORS = 15
MIN_DIST = 0.35  # above UMAP's 0.1, to leave room for labels

# Two threads inside UMAP's parallel kernels abort the process under Numba's workqueue layer.
_one_at_a_time = threading.Lock()


def neighbor_graph(unit: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Each word, then its `n - 1` nearest others, as UMAP expects: indices and distances."""
    indices, distances = nearest(unit, unit, n)
    # A word with a twin or a zero vector need not come first in its own list, or be in it.
    own = np.arange(len(unit), dtype=np.int32)[:, None]
    others = (indices == own).argsort(axis=1, kind="stable")[:, : n - 1]
    return (
        np.hstack([own, np.take_along_axis(indices, others, axis=1)]),
        np.pad(np.take_along_axis(distances, others, axis=1), [(0, 0), (1, 0)]),
    )


def umap_layout(unit: np.ndarray, start: np.ndarray, *, settled: bool, seed: int) -> np.ndarray:
    """Lay out unit vectors from `start`. A `settled` start, an earlier map, needs less work."""
    n = min(N_NEIGHBORS, len(unit))
    indices, distances = neighbor_graph(unit, n)
    random = np.random.RandomState(np.random.MT19937(seed))
    # Words that start at one point have no direction in which to part.
    start = start / (start.std(axis=0).max() or 1.0) + random.normal(scale=1e-3, size=start.shape)
    epochs, rate = (80, 0.4) if settled else (300, 1.0)

    with _one_at_a_time:
        from umap import umap_  # takes seconds, so only when a map needs it

        graph, _, _ = umap_.fuzzy_simplicial_set(
            unit,
            n,
            random,
            "cosine",
            knn_indices=indices,
            knn_dists=distances,
            compatibility_layout=True,
        )
        a, b = umap_.find_ab_params(spread=1.0, min_dist=MIN_DIST)
        points, _ = umap_.simplicial_set_embedding(
            unit,
            graph,
            n_components=start.shape[1],
            initial_alpha=rate,
            a=a,
            b=b,
            gamma=1.0,
            negative_sample_rate=5,
            n_epochs=epochs,
            init=start,
            random_state=random,
            metric="cosine",
            metric_kwds={},
            densmap=False,
            densmap_kwds={},
            output_dens=False,
            compatibility_layout=True,  # serial, so a seed fixes the result
        )
    return points.astype(np.float64) - points.mean(axis=0)
