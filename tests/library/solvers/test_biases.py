"""SGNS with biases, against scikit-learn's logistic regression with one side held fixed."""

import io

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

import sgnslab as sl
from sgnslab.diagnostics import biases, checks
from sgnslab.words.regression import Regression

BIASES = {"biases": True}
RIDGE = 0.7


@pytest.fixture(scope="module", params=["text", "pairs"])
def cells(request, tiny_counts):
    if request.param == "text":
        return sl.Cells(tiny_counts, k=3)
    random = np.random.default_rng(0)
    rates = np.exp(1 + 0.7 * random.normal(size=(20, 2)) @ random.normal(size=(2, 13)))
    return sl.Cells(sl.Counts.from_matrix(random.poisson(rates)), k=3)


@pytest.fixture(scope="module")
def model(cells):
    return sl.fit(cells, dim=2, ridge=RIDGE, tol=0, max_steps=1000, options=BIASES)


def glm(real, negatives, vectors, offsets):
    """One row's vector and intercept. scikit-learn takes no offset, so it is a feature here.

    Its coefficient is pinned at 1 by one more pair of very heavy cases.
    """
    scale = 1e3  # so that the intercept has next to no ridge
    X = np.column_stack([vectors, np.full(len(vectors), scale), offsets])
    X = np.vstack([X, np.eye(X.shape[1])[-1]])
    weights = np.r_[real, 1e7 * expit(1), negatives, 1e7 * expit(-1)]
    regression = LogisticRegression(
        C=1 / RIDGE, fit_intercept=False, solver="newton-cholesky", tol=1e-10
    ).fit(np.vstack([X, X]), np.repeat([1, 0], len(X)), sample_weight=weights)
    *vector, intercept, pinned = regression.coef_[0]
    assert pinned == pytest.approx(1, abs=1e-4)
    return [*vector, scale * intercept]


def test_every_row_and_column_is_a_glm_on_the_other_side(cells, model):
    n, m = cells.counts.matrix.toarray(), np.outer(cells.k_n_w, cells.noise)
    for side, real, negatives in (model, n, m), (model.transposed, n.T, m.T):
        fixed = side.context_vectors.astype(float), side.context_biases.astype(float)
        expected = [glm(*row, *fixed) for row in zip(real, negatives, strict=True)]
        assert_allclose(np.c_[side.word_vectors, side.word_biases], expected, atol=5e-3)


def test_biases_alone_reproduce_the_margins(cells):
    alone = biases.biases_alone(cells)
    n, m = cells.counts.matrix.toarray(), np.outer(cells.k_n_w, cells.noise)
    expected = (n + m) * expit(alone.word_biases[:, None] + alone.context_biases)
    assert_allclose(expected.sum(axis=0), n.sum(axis=0), rtol=2e-3)
    assert_allclose(expected.sum(axis=1), n.sum(axis=1), rtol=2e-3)


def test_scores_and_files_use_the_whole_logit(cells, model):
    again = sl.load_model(io.BytesIO(model.to_bytes()))
    assert_array_equal(again.fitted(slice(None)), model.fitted(slice(None)))
    identity = checks.identity_check(cells, again)
    assert identity.relative_gap < 1e-12
    assert -identity.sgns == pytest.approx(model.history["loss"].iloc[-1], rel=1e-5)


def test_left_out_deviance_uses_the_whole_logit(planted_corpus, planted_cells):
    model = sl.fit(planted_cells, dim=4, max_steps=5, options=BIASES)
    scores = sl.evaluate(model, tests=[], left_out=planted_corpus)["score"]
    expected = planted_cells.share_explained(model.history["loss"].iloc[-1])
    assert scores["Left out, deviance explained"] == pytest.approx(expected, abs=1e-4)


def test_a_word_is_placed_with_an_intercept_of_its_own(cells, model):
    regression, n = Regression.of(cells, model), cells.counts.matrix.toarray()[3]
    v = regression.solve(n)
    assert_allclose(v, model.word_vectors[3], atol=5e-3)
    bag = cells.counts.matrix[[3]]
    assert_allclose(regression.pulls(bag, v)[0], RIDGE * v, atol=1e-4)
    steps = 1e-3 * np.eye(2)
    slopes = [regression.pulls(bag, v - h)[0] - regression.pulls(bag, v + h)[0] for h in steps]
    hessian = np.array(slopes) / 2e-3 + RIDGE * np.eye(2)
    assert_allclose(regression.hessian(n, v), hessian, atol=1e-2)


def test_columns_nears_the_exact_fit(cells, model):
    rough = sl.fit(cells, solver="columns", dim=2, ridge=RIDGE, max_steps=150, options=BIASES)
    shares = [cells.deviance_explained(*each.biased_factors) for each in (rough, model)]
    assert shares[0] == pytest.approx(shares[1], abs=0.01)


@pytest.mark.parametrize(("before", "after"), [(True, True), (False, True), (True, False)])
def test_a_fit_continues_from_another_k_with_biases_or_without(cells, before, after):
    start = sl.fit(sl.Cells(cells.counts, k=5), dim=3, options={"biases": before})
    fits = (sl.fit(cells, dim=3, start=s, options={"biases": after}) for s in (start, None))
    continued, fresh = (cells.deviance_explained(*each.biased_factors) for each in fits)
    assert continued == pytest.approx(fresh, abs=0.01)


@pytest.mark.parametrize("solver", ["exact", "columns"])
def test_empty_rows_and_columns_get_no_vector(solver):
    n = np.pad(np.random.default_rng(1).poisson(3, (8, 6)), [(0, 1), (0, 1)])
    model = sl.fit(sl.Cells(sl.Counts.from_matrix(n)), solver=solver, options=BIASES)
    assert not model.word_vectors[-1].any() and not model.context_vectors[-1].any()
    assert model.word_vectors[:-1].any(axis=1).all()


@pytest.mark.parametrize("solver", ["sampled", "adagrad", "alternating"])
def test_other_solvers_refuse(tiny_cells, solver):
    with pytest.raises(sl.InputError, match=f"{solver} solver cannot fit biases"):
        sl.fit(tiny_cells, solver=solver, options=BIASES)


@pytest.mark.parametrize(
    ("plain", "said", "unsaid"),
    [([0, 0.1, 0.5], "spent on their work", "better"), ([0, 0.3, 0.4], "better", "spent")],
)
def test_the_verdict_follows_the_numbers(plain, said, unsaid):
    verdict = biases.verdict(pd.DataFrame({biases.WITHOUT: plain, biases.WITH: [0.1, 0.4, 0.502]}))
    assert said in verdict and unsaid not in verdict


def test_a_context_far_rarer_than_its_noise_keeps_a_sound_bias():
    cells = sl.Cells(sl.load_sample("flights"), smoothing=0)
    model = sl.fit(cells, dim=1, options=BIASES)
    n, m = cells.counts.matrix.toarray(), np.outer(cells.k_n_w, cells.noise)
    expected = (n + m) * expit(model.fitted(slice(None)))
    assert np.abs(np.log(expected.sum(axis=0) / n.sum(axis=0))).max() < 2
