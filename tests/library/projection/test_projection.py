"""Maps, clusters and principal components, against dense twins and planted groups."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness

from sgnslab import InputError
from sgnslab.projection import clusters, neighbors_kept, principal_components, project, vectors
from sgnslab.projection.umap_layout import neighbor_graph
from sgnslab.projection.vectors import Vectors, directions
from sgnslab_explorer.app.compute.umap_process import import_umap


def named(rows):
    return Vectors([f"w{i}" for i in range(len(rows))], np.asarray(rows, dtype=np.float32))


def blobs(noise=0.0):
    """300 words in 5 groups: word i is in group i % 5."""
    random = np.random.default_rng(0)
    rows = np.tile(random.normal(size=(5, 12)), (60, 1)) + 0.3 * random.normal(size=(300, 12))
    return named(rows + noise * random.normal(size=rows.shape))


@pytest.fixture(scope="module", autouse=True)
def quick_umap_import():
    import_umap()  # saves a minute of compiling on a fresh install


def test_pca_matches_scikit_learn_on_unit_vectors():
    layout = project(blobs(), method="pca", dims=3)
    expected = PCA(3).fit_transform(directions(blobs().word_vectors))
    assert list(layout.columns) == ["x", "y", "z"]
    np.testing.assert_allclose(layout * np.sign((layout * expected).sum()), expected, atol=1e-8)


def test_tiled_neighbors_are_exact(monkeypatch):
    monkeypatch.setattr(vectors, "TILE_CELLS", 2100)
    unit = directions(blobs().word_vectors)
    indices, distances = neighbor_graph(unit, 15)
    dense = cdist(unit, unit, "cosine")
    np.testing.assert_array_equal(indices, dense.argsort(axis=1)[:, :15])
    np.testing.assert_allclose(distances, np.sort(dense, axis=1)[:, :15], atol=1e-6)


def test_twins_and_zero_vectors_come_first_in_their_own_lists_and_only_there():
    indices, _ = neighbor_graph(directions(np.repeat([[1, 0], [0, 0]], 9, axis=0)), 4)
    assert (indices[:, 0] == np.arange(18)).all()
    assert (indices[:, 1:] != indices[:, :1]).all()


@pytest.mark.slow
def test_umap_keeps_neighbors_and_depends_only_on_the_seed():
    layout = project(blobs())
    assert trustworthiness(blobs().word_vectors, layout, metric="cosine") > 0.93
    assert layout.equals(project(blobs()))
    assert not layout.equals(project(blobs(), seed=1))


def test_alignment_undoes_a_turn_a_mirror_and_a_shift():
    earlier = project(blobs(), method="pca") @ (3 * np.array([[0.6, 0.8], [0.8, -0.6]])) + 7
    earlier.columns = ["x", "y"]
    aligned = project(blobs(), method="pca", align_to=earlier.iloc[::-3])
    pd.testing.assert_frame_equal(aligned, earlier)


@pytest.mark.slow
@pytest.mark.parametrize("dims", [2, 3])
def test_an_anchor_keeps_words_in_place_though_it_lacks_some(dims):
    earlier = project(blobs(), n_words=200)
    later = project(blobs(noise=0.05), align_to=earlier, dims=dims, seed=1)
    moves = np.linalg.norm(later.loc[earlier.index, ["x", "y"]] - earlier, axis=1)
    assert np.median(moves) < 0.2 * pdist(earlier).mean()
    assert trustworthiness(blobs(noise=0.05).word_vectors, later, metric="cosine") > 0.93


@pytest.mark.parametrize("method", ["pca", "umap"])
@pytest.mark.parametrize("n", [1, 2, 3, 4, 5, 20])
@pytest.mark.parametrize(("dim", "scale"), [(1, 1), (2, 1), (5, 1), (3, 0)])
@pytest.mark.slow
def test_tiny_and_flat_models_get_finite_maps_and_clusters(method, n, dim, scale):
    rows = scale * np.random.default_rng(n).normal(size=(n, dim))
    rows[0] = 0
    model = named(rows)
    flat = project(model, method=method)
    solid = project(model, method=method, dims=3, align_to=flat)
    assert (flat.shape, solid.shape) == ((n, 2), (n, 3))
    assert np.isfinite(flat).all(axis=None) and np.isfinite(solid).all(axis=None)
    assert clusters(model, model.words).notna().all()


def test_kept_words_follow_the_frequent_ones():
    layout = project(blobs(), method="pca", n_words=3, keep=["w250", "w1", "w250"])
    assert list(layout.index) == ["w0", "w1", "w2", "w250"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "tsne"}, "'umap', 'pca'"),
        ({"dims": 4}, "2 to 3"),
        ({"n_words": 0}, "n_words"),
        ({"seed": -1}, "seed"),
        ({"keep": ["ww299"]}, "Did you mean 'w299'"),
        ({"align_to": pd.DataFrame({"a": [1]})}, "columns x and y"),
    ],
)
def test_bad_options_name_the_cause(options, message):
    with pytest.raises(InputError, match=message):
        project(blobs(), **options)


@pytest.mark.slow
def test_threads_share_umap_safely_under_workqueue():
    script = """
import sys
from concurrent.futures import ThreadPoolExecutor
import numpy as np
from sgnslab.projection import project, vectors
assert not {"umap", "sklearn", "plotly"} & set(sys.modules)
from sgnslab_explorer.app.compute.umap_process import import_umap
import_umap()
model = vectors.Vectors(list(map(str, range(200))), np.random.default_rng(0).normal(size=(200, 8)))
maps = list(ThreadPoolExecutor(4).map(project, [model] * 8))
assert all(each.equals(maps[0]) for each in maps)
"""
    environment = os.environ | {"NUMBA_THREADING_LAYER": "workqueue"}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)


def test_clusters_recover_planted_groups_and_are_named_by_members():
    model = blobs()
    found = clusters(model, model.words, n=5)
    assert found.nunique() == 5
    assert (found.to_numpy().reshape(60, 5) == found.to_numpy()[:5]).all()
    assert all((found[name.split(", ")] == name).all() for name in found.unique())


def test_components_equal_a_dense_weighted_svd(planted_model, planted_cells):
    found = principal_components(planted_model, planted_cells)
    mass = np.sqrt(planted_cells.counts.matrix.sum(axis=1, dtype=float))
    mass /= mass.sum()
    theta = planted_model.word_vectors.astype(float) @ planted_model.context_vectors.T
    theta -= mass @ theta
    theta -= (theta @ mass)[:, None]
    expected = np.linalg.svd(np.sqrt(np.outer(mass, mass)) * theta, compute_uv=False)
    scores, loadings, rank = found.scores.to_numpy(), found.loadings.to_numpy(), len(found.share)
    np.testing.assert_allclose(found.singular_values, expected[:rank], atol=1e-6)
    np.testing.assert_allclose(scores @ loadings.T, theta, atol=1e-4)
    np.testing.assert_allclose(loadings.T * mass @ loadings, np.eye(rank), atol=1e-6)
    np.testing.assert_allclose(scores.T * mass @ scores, np.diag(expected[:rank] ** 2), atol=1e-5)
    assert found.share.sum() == pytest.approx(1)


def test_top_words_lie_at_their_own_end(planted_model, planted_cells):
    found = principal_components(planted_model, planted_cells)
    top = found.top_words(1, n=4)
    assert (found.scores.loc[top["positive"], 1] > 0).all()
    assert (found.scores.loc[top["negative"], 1] < 0).all()
    assert found.summary(4).loc[1, "negative"] == ", ".join(top["negative"])
    with pytest.raises(InputError, match="from 1 to"):
        found.top_words(0)


def test_components_need_context_vectors_and_matching_cells(tiny_model, tiny_cells, planted_cells):
    with pytest.raises(InputError, match="without context vectors"):
        principal_components(replace(tiny_model, context_vectors=None), tiny_cells)
    with pytest.raises(InputError, match="different words"):
        principal_components(tiny_model, planted_cells)


def test_the_wrong_kind_of_argument_is_named(tiny_cells, tiny_model):
    for call, cause in [
        (lambda: project(tiny_cells.counts), "not Counts"),
        (lambda: project(tiny_model.word_vectors), "not ndarray"),
        (lambda: project(tiny_model, keep=[None]), "keep must hold strings"),
        (lambda: clusters(tiny_cells, tiny_cells.words), "not Cells"),
        (lambda: neighbors_kept(tiny_model, tiny_model), "layout must be"),
        (lambda: principal_components(tiny_cells, tiny_model), "and then its Cells"),
    ]:
        with pytest.raises(InputError, match=cause):
            call()
