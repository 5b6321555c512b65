"""UMAP's two stages, a neighbour graph and its layout, on exact cosine neighbours."""

import threading

import numpy as np

from sgnslab.projection.vectors import nearest

# With fewer neighbours than UMAP's 15 and more repulsion than its 5 samples, a map of 3,000 words
# keeps about a third more of each word's nearest neighbours.
N_NEIGHBORS, NEGATIVE_SAMPLES = 8, 25
MIN_DIST = 0.1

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


def umap_layout(unit: np.ndarray, start: np.ndarray, *, from_map: bool, seed: int) -> np.ndarray:
    """Lay out unit vectors from `start`. A start that is `from_map` needs less work."""
    n = min(N_NEIGHBORS, len(unit))
    indices, distances = neighbor_graph(unit, n)
    random = np.random.RandomState(np.random.MT19937(seed))
    # UMAP's forces have a scale of their own: keep an earlier map's size, and bring others to it.
    extent = np.ptp(start, axis=0).max() or 1.0
    start = (start - start.mean(axis=0)) * np.clip(extent, 9, 50) / extent
    # Words that start at one point would have no direction in which to part.
    points = np.ascontiguousarray(start + random.normal(0, 1e-3, start.shape), dtype=np.float32)
    later_epochs = 50 if len(unit) <= 1500 else 90  # a large map takes longer to settle
    epochs, rate = (later_epochs, 0.4) if from_map else (300, 1.0)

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
        edges = graph.tocoo()
        edges.data[edges.data < edges.data.max() / epochs] = 0  # too weak to be sampled once
        edges.eliminate_zeros()
        # The optimiser is called directly, as UMAP.fit would first squeeze the start into a square.
        points = umap_.optimize_layout_euclidean(
            points,
            points,
            edges.row,
            edges.col,
            epochs,
            len(points),
            umap_.make_epochs_per_sample(edges.data, epochs),
            a,
            b,
            random.randint(2**31 - 1, size=3).astype(np.int64),
            initial_alpha=rate,
            negative_sample_rate=NEGATIVE_SAMPLES,
            move_other=True,
            optimizer="compatibility",  # serial, so a seed fixes the result
        )
    return points.astype(np.float64) - points.mean(axis=0)
