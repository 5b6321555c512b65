"""Word maps: PCA or UMAP of the vectors' directions, turned to match an earlier map."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from sgnslab._checks import one_of, whole_number
from sgnslab.errors import InputError
from sgnslab.projection.umap_layout import neighbor_graph, umap_layout
from sgnslab.projection.vectors import (
    HasVectors,
    check_vectors,
    directions,
    most_frequent,
    nearest,
    select,
)
from sgnslab.text.vocabulary import Labelled, label_list

AXES = ["x", "y", "z"]


def project(
    model: HasVectors,
    *,
    method: str = "umap",
    n_words: int = 1000,
    dims: int = 2,
    align_to: pd.DataFrame | None = None,
    seed: int = 0,
    keep: Iterable[str] = (),
    words: Iterable[str] | None = None,
) -> pd.DataFrame:
    """Place the `n_words` most frequent words, and those in `keep`, so that similar ones are near.

    `words` takes the place of the most frequent: the map is then made from those alone.

    Returns a row a word, with columns x, y and, for `dims=3`, z. Only the vectors' directions
    matter, as for cosines. `align_to` is an earlier result: UMAP starts from it, and the new map
    is turned and scaled to match it. It is ignored unless it shares three or more words, not all
    at one point. Up to `dims + 1` words fit with no distortion, so either method gives their PCA.
    """
    method = one_of("method", method, ("umap", "pca"))
    dims = whole_number("dims", dims, least=2, most=3)
    seed = whole_number("seed", seed, least=0)
    if words is None:
        chosen = most_frequent(model, n_words, keep)
    else:
        chosen = select(model, [*label_list("words", words), *label_list("keep", keep)])
    unit = directions(chosen.word_vectors)
    shared, anchor = _anchor(align_to, chosen.words, dims)

    points = _pca(unit, dims)
    if method == "umap" and len(unit) > dims + 1:
        if shared.any():
            points = _start_from(anchor, shared, unit, points)
        points = umap_layout(unit, points, from_map=shared.mean() >= 0.5, seed=seed)
    if shared.any():
        points = _procrustes(points, shared, anchor)
    name = model.names[0] if isinstance(model, Labelled) else "word"
    return pd.DataFrame(points, index=pd.Index(chosen.words, name=name), columns=AXES[:dims])


def neighbors_kept(model: HasVectors, layout: pd.DataFrame, n: int = 10) -> float | None:
    """The mean share of a word's `n` nearest words, by cosine, that are also nearest on the map.

    It is None if there are so few words that nearly all must be.
    """
    check_vectors(model)
    if not isinstance(layout, pd.DataFrame):
        raise InputError("layout must be the table that project(model) returns.")
    if len(layout) <= 2 * whole_number("n", n):
        return None
    unit, points = directions(select(model, layout.index).word_vectors), layout.to_numpy()
    by_cosine = neighbor_graph(unit, n + 1)[0][:, 1:]
    from scipy.spatial import KDTree  # slow to import

    on_map = KDTree(points).query(points, n + 1)[1]
    return float((by_cosine[:, :, None] == on_map[:, None, :]).any(axis=2).mean())


def _pca(unit: np.ndarray, dims: int) -> np.ndarray:
    """Scores on the first `dims` components, and zeros where the vectors have fewer."""
    centred = unit - unit.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1][:, :dims]
    scores = centred @ axes
    # An eigenvector's sign is arbitrary: put each component's longer tail on the positive side.
    scores *= np.where((scores**3).sum(axis=0) < 0, -1, 1)
    return np.pad(scores, [(0, 0), (0, dims - scores.shape[1])])


def _anchor(
    earlier: pd.DataFrame | None, words: list[str], dims: int
) -> tuple[np.ndarray, np.ndarray]:
    """Which words the earlier map has, and where, on the axes that both maps have."""
    nothing = np.zeros(len(words), dtype=bool), np.empty((0, dims))
    if earlier is None:
        return nothing
    remedy = "Pass a layout that project() returned."
    if not isinstance(earlier, pd.DataFrame) or not {"x", "y"} <= set(earlier.columns):
        raise InputError(f"align_to must be a DataFrame with columns x and y. {remedy}")
    table = earlier[[axis for axis in AXES[:dims] if axis in earlier.columns]]
    if not table.index.is_unique or not all(map(pd.api.types.is_numeric_dtype, table.dtypes)):
        raise InputError(f"align_to must have one row of numbers for each word. {remedy}")
    places = table.reindex(words).to_numpy(dtype=np.float64)
    shared = np.isfinite(places).all(axis=1)
    if shared.sum() < 3 or not np.ptp(places[shared], axis=0).any():
        return nothing
    return shared, places[shared]


def _start_from(
    anchor: np.ndarray, shared: np.ndarray, unit: np.ndarray, pca: np.ndarray
) -> np.ndarray:
    """Shared words start where they were, and new ones among their nearest shared words."""
    start = pca * anchor.std(axis=0).max() / max(pca.std(axis=0).max(), 1e-9)  # z, if it has none
    axes = slice(anchor.shape[1])
    start[shared, axes] = anchor
    neighbors, _ = nearest(unit[~shared], unit[shared], 3)
    start[~shared, axes] = np.median(anchor[neighbors], axis=1)
    return start


def _procrustes(points: np.ndarray, shared: np.ndarray, anchor: np.ndarray) -> np.ndarray:
    """Shift, turn, mirror and scale `points` so that its shared rows lie on `anchor`."""
    anchor = np.pad(anchor, [(0, 0), (0, points.shape[1] - anchor.shape[1])])
    points = points - points[shared].mean(axis=0)
    target = anchor - anchor.mean(axis=0)
    U, _, Vt = np.linalg.svd(points[shared].T @ target)
    # Match spreads: the least-squares scale would shrink a map the more it had changed.
    spread = np.linalg.norm(points[shared])
    scale = np.linalg.norm(target) / spread if spread > 1e-9 else 1.0
    return scale * points @ U @ Vt + anchor.mean(axis=0)
