import runpy
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.special import expit, softmax, xlogy
from sklearn.decomposition import PCA
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.estimator_checks import check_estimator

import sgnslab as sl
from manual import ROOT
from sgnslab.glm.families import FAMILIES, Binomial

every_family = pytest.mark.parametrize("family", FAMILIES)
may_not_converge = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def draw(family, seed=0, shape=(40, 9)):
    """Noisy values of rank 2 with a tenth missing, and their weights."""
    rng = np.random.default_rng(seed)
    theta = 0.5 * rng.normal(size=(shape[0], 2)) @ rng.normal(size=(2, shape[1]))
    theta += rng.normal(scale=0.5, size=shape[1])
    weights = rng.integers(20, 60, shape)
    if family == "gaussian":
        X = rng.normal(theta, weights**-0.5)
    elif family == "binomial":
        X = rng.binomial(weights, expit(theta)) / weights
    else:
        X, weights = rng.multinomial(400, softmax(theta, axis=1)), weights / 40
    return np.where(rng.random(shape) < 0.1, np.nan, X), weights


def deviance_and_slope(family, X, weights, mean):
    """The textbook deviance, and the loss's slope in θ, from fitted means."""
    seen = ~np.isnan(X)
    x, w = np.nan_to_num(X), weights * seen
    if family == "gaussian":
        return np.sum(w * (x - mean) ** 2), w * (mean - x)
    if family == "binomial":
        unit = xlogy(x, x / mean) + xlogy(1 - x, (1 - x) / (1 - mean))
        return 2 * np.sum(w * unit), w * (mean - x)
    n = w * x
    expected = mean * (n.sum(axis=1) / (mean * seen).sum(axis=1))[:, None]
    return 2 * np.sum(xlogy(n, n / expected)), expected * seen - n


@may_not_converge
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize(
    "estimator",
    [
        sl.ExponentialFamilyPCA(),
        sl.ExponentialFamilyPCA(family="multinomial", max_iter=20),
        sl.WeightedLogisticPCA(max_iter=20),
    ],
    ids=repr,
)
@pytest.mark.slow
def test_scikit_learns_checks(estimator, monkeypatch):
    # The checks have no tag for proportions, so their positive numbers are squeezed below 1.
    observe = Binomial.observe
    monkeypatch.setattr(
        Binomial, "observe", lambda self, x, w: observe(self, x / (1 + np.abs(x)), w)
    )
    check_estimator(estimator)


@pytest.mark.parametrize("scale", [1e-8, 1, 1e8])
def test_gaussian_equals_pca(scale):
    rng = np.random.default_rng(0)
    X, new = np.split(scale * (rng.normal(size=(70, 8)) @ rng.normal(size=(8, 8)) + 3), [60])
    ours, theirs = sl.ExponentialFamilyPCA(3).fit(X), PCA(3).fit(X)
    for name in "components", "singular_values", "explained_variance", "explained_variance_ratio":
        np.testing.assert_allclose(getattr(ours, name + "_"), getattr(theirs, name + "_"), 1e-7)
    np.testing.assert_allclose(ours.main_effects_, theirs.mean_)
    np.testing.assert_allclose(ours.transform(new), theirs.transform(new), atol=1e-7 * scale)
    assert ours.converged_


def test_a_whole_weight_repeats_its_row():
    rng = np.random.default_rng(1)
    X, repeats = rng.normal(size=(30, 5)), rng.integers(1, 5, 30)
    ours = sl.ExponentialFamilyPCA(tol=0)
    fitted = ours.inverse_transform(ours.fit_transform(X, weights=repeats[:, None]))
    theirs = PCA(2).fit(X.repeat(repeats, axis=0))
    np.testing.assert_allclose(fitted, theirs.inverse_transform(theirs.transform(X)), atol=1e-6)


@pytest.mark.slow
# Not planted: at a low rank its equal topics give many local optima, and either fit may win.
@pytest.mark.parametrize(("sample", "dim", "ridge"), [("tiny", 12, 0.1), ("sotu", 4, 2.0)])
def test_on_the_cells_of_a_corpus_it_reaches_the_sgns_loss(sample, dim, ridge):
    cells = sl.Cells(sl.count(sl.load_sample(sample), max_vocab=100))
    model = sl.fit(cells, dim=dim, ridge=ridge, tol=0, max_steps=500)
    W, C = model.word_vectors.astype(float), model.context_vectors.astype(float)
    loss = -cells.log_likelihood(W, C)
    pca = sl.WeightedLogisticPCA(dim, main_effects=False, ridge=ridge)
    scores = pca.fit_transform(cells.responses(), weights=cells.weights())
    assert pca.loss_ == pytest.approx(-cells.log_likelihood(scores, pca.components_.T), rel=1e-12)
    assert pca.loss_ == pytest.approx(loss, rel=1e-5)
    assert pca.loss_ + ridge * pca.singular_values_.sum() == pytest.approx(
        loss + ridge / 2 * (np.sum(W**2) + np.sum(C**2)), rel=1e-6
    )
    # `fit` stops when float32 hides its gains. By then the loss is flat in an unseen cell's θ, so
    # rounding decides that θ to ±0.03. What the loss does fix is each cell's probability.
    np.testing.assert_allclose(expit(scores @ pca.components_), expit(W @ C.T), atol=0.002)


def test_house_votes_reach_the_published_deviance():
    benchmark = runpy.run_path(str(ROOT / "benchmarks" / "house_votes.py"))
    try:
        votes = benchmark["house_votes"]()
    except (FileNotFoundError, subprocess.CalledProcessError):
        pytest.skip("r-cran-mlbench is not installed.")
    assert votes.shape == (435, 16)
    assert votes.isna().sum(axis=None) == 392
    with pytest.warns(ConvergenceWarning, match="positive ridge"):
        pca = sl.WeightedLogisticPCA(2, ridge=0).fit(votes)
    assert pca.deviance_explained_ >= 0.635
    x, seen = votes.to_numpy(), votes.notna().to_numpy()
    theta = pca.main_effects_ + pca.transform(votes) @ pca.components_
    loss = np.logaddexp(0, (1 - 2 * x[seen]) * theta[seen]).sum()
    null = -np.log(np.where(x == 1, votes.mean(), 1 - votes.mean()))[seen].sum()
    assert pca.deviance_explained_ == pytest.approx(1 - loss / null)


@every_family
@pytest.mark.parametrize("main_effects", [True, False])
@pytest.mark.parametrize("ridge", [0, 1.5])
def test_the_fit_is_an_optimum_in_normal_form(family, main_effects, ridge):
    X, weights = draw(family)
    pca = sl.ExponentialFamilyPCA(family=family, main_effects=main_effects, ridge=ridge, tol=0)
    scores = pca.fit_transform(X, weights=weights)
    V, singular = pca.components_.T, pca.singular_values_
    assert pca.converged_
    assert singular[0] > singular[1] > 0
    np.testing.assert_allclose(V.T @ V, np.eye(2), atol=1e-12)
    np.testing.assert_allclose(scores.T @ scores, np.diag(singular**2), atol=1e-8)
    np.testing.assert_allclose(pca.transform(X, weights), scores, atol=1e-12)
    deviance, slope = deviance_and_slope(family, X, weights, pca.inverse_transform(scores))
    assert pca.deviance_ == pytest.approx(deviance)
    # At A = U√Σ and B = V√Σ, no gradient means slope V = −ridge U and slopeᵀ U = −ridge V.
    np.testing.assert_allclose(slope @ V, -ridge * scores / singular, atol=1e-3)
    np.testing.assert_allclose(slope.T @ scores / singular, -ridge * V, atol=1e-3)
    np.testing.assert_allclose(slope.sum(axis=0) if main_effects else pca.main_effects_, 0, 0, 1e-3)


@every_family
def test_a_huge_ridge_leaves_the_null_model(family):
    X, weights = draw(family)
    pca = sl.ExponentialFamilyPCA(family=family, ridge=1e5)
    np.testing.assert_allclose(pca.fit_transform(X, weights=weights), 0, atol=1e-6)
    np.testing.assert_allclose(pca.components_ @ pca.components_.T, np.eye(2), atol=1e-12)
    assert pca.deviance_explained_ == pytest.approx(0, abs=1e-6)


@every_family
@pytest.mark.parametrize("ridge", [0, 1])
def test_wholly_missing_rows_and_columns_change_nothing(family, ridge):
    X, weights = draw(family)
    plain, padded = (sl.ExponentialFamilyPCA(family=family, ridge=ridge, tol=0) for _ in range(2))
    expected = plain.fit_transform(X, weights=weights)
    X, weights = (np.pad(a.astype(float), (0, 1), constant_values=np.nan) for a in (X, weights))
    scores = padded.fit_transform(X, weights=weights)
    np.testing.assert_allclose(scores, np.vstack([expected, [0, 0]]), atol=1e-4)
    np.testing.assert_allclose(padded.components_[:, -1], 0, atol=1e-12)
    assert padded.deviance_explained_ == pytest.approx(plain.deviance_explained_)
    assert padded.converged_


def test_separable_data_with_no_ridge_stay_finite_and_say_so():
    X = np.kron(np.eye(2), np.ones((5, 3)))
    pca = sl.WeightedLogisticPCA(1, ridge=0)
    with pytest.warns(ConvergenceWarning, match="positive ridge"):
        scores = pca.fit_transform(X)
    assert not pca.converged_
    np.testing.assert_allclose(pca.inverse_transform(scores), X, atol=1e-6)
    np.testing.assert_allclose(pca.transform(X), scores)
    assert pca.set_params(ridge=0.1).fit(X).converged_


def binary(rows, columns, *, missing=0.0):
    """0/1 values of rank 2, with two constant columns."""
    rng = np.random.default_rng(0)
    theta = 2 * rng.normal(size=(rows, 2)) @ rng.normal(size=(2, columns))
    X = (rng.random(theta.shape) < expit(theta)).astype(float)
    X[:, :2] = 0, 1
    return np.where(rng.random(X.shape) < missing, np.nan, X)


@pytest.mark.filterwarnings("error")
@every_family
@pytest.mark.parametrize(
    "X",
    [
        np.eye(2),
        np.tri(30, 12),
        binary(8, 6),
        binary(500, 8),
        binary(15, 90),
        binary(40, 8, missing=0.4),
    ],
    ids=lambda X: str(X.shape),
)
def test_by_default_zeros_and_ones_get_a_finite_optimum(family, X):
    pca, longer = (sl.ExponentialFamilyPCA(family=family, tol=tol) for tol in (1e-8, 0))
    scores = pca.fit_transform(X)
    assert pca.converged_
    assert pca.deviance_explained_ > 0.3
    assert np.abs(scores).max() < 40
    np.testing.assert_allclose(longer.fit(X).singular_values_, pca.singular_values_, 0.01, 1e-6)


@pytest.mark.parametrize("scale", [1e-6, 1000])
def test_the_default_ridge_follows_the_scale_of_the_weights(scale):
    X = binary(40, 8, missing=0.1)
    scores = sl.WeightedLogisticPCA().fit_transform(X, weights=np.full(X.shape, scale))
    np.testing.assert_allclose(scores, sl.WeightedLogisticPCA().fit_transform(X), atol=0.01)


def test_proportions_that_need_no_ridge_get_none():
    X = np.random.default_rng(0).uniform(0.1, 0.9, (20, 5))
    assert sl.WeightedLogisticPCA().fit(X, weights=np.full(X.shape, 30)).ridge_ == 0


def test_a_constant_matrix_has_nothing_to_explain():
    for family in FAMILIES:
        pca = sl.ExponentialFamilyPCA(family=family).fit(np.full((7, 3), 0.1))
        assert pca.deviance_explained_ == 0


def test_running_out_of_steps_says_so():
    with pytest.warns(ConvergenceWarning, match="after 2 steps"):
        assert not sl.WeightedLogisticPCA(max_iter=2).fit(draw("binomial")[0]).converged_


@may_not_converge
@pytest.mark.filterwarnings("error::RuntimeWarning")
@every_family
def test_tiny_and_degenerate_matrices_give_finite_fits(family):
    rng = np.random.default_rng(0)
    for _ in range(60):
        shape = rng.integers(1, 6, 2)
        X = np.where(rng.random(shape) < 0.3, np.nan, rng.random(shape) < rng.choice([0, 0.5, 1]))
        X[0, 0] = 1
        rank, ridge = rng.integers(1, shape.min() + 1), rng.choice([0, 0.1])
        pca = sl.ExponentialFamilyPCA(
            rank, family=family, ridge=ridge, main_effects=rng.random() < 0.5, max_iter=50
        )
        assert np.isfinite(pca.inverse_transform(pca.fit_transform(X))).all()
        assert -1e-6 <= pca.deviance_explained_ <= 1
        np.testing.assert_allclose(pca.components_ @ pca.components_.T, np.eye(rank), atol=1e-9)


def test_frames_keep_their_labels_and_align_their_weights():
    X, weights = draw("binomial")
    labels = {"index": [f"r{i}" for i in range(40)], "columns": list("abcdefghi")}
    frame, shuffled = pd.DataFrame(X, **labels), pd.DataFrame(weights, **labels).iloc[::-1, ::-1]
    pca = sl.WeightedLogisticPCA().set_output(transform="pandas")
    scores = pca.fit_transform(frame.astype("Float64"), weights=shuffled)
    expected = sl.WeightedLogisticPCA().fit_transform(X, weights=sparse.csr_array(weights))
    np.testing.assert_allclose(scores, expected, atol=1e-4)
    assert list(scores.columns) == ["weightedlogisticpca0", "weightedlogisticpca1"]
    assert list(pca.feature_names_in_) == labels["columns"]
    pd.testing.assert_frame_equal(pca.transform(frame[:3], shuffled), scores[:3])
    with pytest.raises(sl.InputError, match="no column 'c'"):
        pca.fit(frame, weights=shuffled.drop(columns="c"))
    with pytest.raises(sl.InputError, match="row 'r39' twice"):
        pca.fit(frame, weights=pd.concat([shuffled, shuffled]))
    with pytest.raises(sl.InputError, match="columns that were fitted"):
        pca.transform(frame.iloc[:, ::-1])
    with pytest.raises(sl.InputError, match="2 components"):
        pca.inverse_transform(frame)


@pytest.mark.parametrize(
    ("options", "X", "weights", "message"),
    [
        ({"family": "binomial"}, 3 * np.eye(2), None, "holds 3.*weights=trials"),
        ({"family": "multinomial"}, -np.eye(2), None, "needs counts"),
        ({"family": "poisson"}, np.eye(2), None, "family must be one of"),
        ({"n_components": 3}, np.eye(2), None, "at most 2"),
        ({"ridge": -1}, np.eye(2), None, "ridge must be"),
        ({"main_effects": "no"}, np.eye(2), None, "True or False"),
        ({}, [["y", "n"], ["n", "y"]], None, "matrix of finite numbers"),
        ({}, [[np.inf, 0], [0, 1]], None, "infinity"),
        ({}, np.full((2, 2), np.nan), None, "nothing to fit"),
        ({}, np.eye(2), np.ones((3, 2)), "weights has shape"),
        ({}, np.eye(2), [[1, -1], [1, 1]], "row 0, column 1 has -1"),
        ({}, np.eye(2), [[1, 1], [np.nan, 1]], "row 1, column 0 has nan"),
    ],
)
def test_bad_input_names_its_cause(options, X, weights, message):
    with pytest.raises(sl.InputError, match=message):
        sl.ExponentialFamilyPCA(**options).fit(X, weights=weights)


@pytest.mark.slow
def test_scikit_learn_loads_only_with_an_estimator():
    script = "import sys, sgnslab; assert 'sklearn' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
    assert "WeightedLogisticPCA" in dir(sl)
