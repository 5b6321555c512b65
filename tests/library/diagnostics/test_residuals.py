"""Residuals against exact arithmetic and another program's GLM, and their envelope."""

from decimal import Decimal, localcontext
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.special import expit, rel_entr
from sklearn.metrics import log_loss

import sgnslab as sl
from sgnslab import figures
from sgnslab.cells import Block
from sgnslab.diagnostics import residuals


def drawn(seed, unit=1):
    """A table whose log odds have rank 3, after biases."""
    rng = np.random.default_rng(seed)
    logs = rng.normal(0, 0.6, (60, 3)) @ rng.normal(0, 0.6, (3, 45)) + rng.normal(0, 0.5, (60, 1))
    return sl.Cells(sl.Counts.from_matrix(unit * rng.poisson(3 * np.exp(logs))))


def exactly(n, m, theta):
    with localcontext(prec=400):
        n, m, p = Decimal(n), Decimal(m), 1 / (1 + Decimal(-theta).exp())
        T = n + m
        half = sum(x * (x / mean).ln() for x, mean in [(n, T * p), (m, T * (1 - p))] if x)
        deviance = (2 * half).sqrt().copy_sign(n - T * p)
        return float(deviance), float((n - T * p) / (T * p * (1 - p)).sqrt())


def test_both_kinds_match_exact_arithmetic_at_extremes():
    cases = [*product([0, 1e-6, 3, 1e9], [1e-4, 7], [-600, -40, -0.7, 2, 40, 600]), (2, 0, 1)]
    n, m, theta = np.array(cases).T
    found = [formula(Block(n, m), theta) for formula in residuals.KINDS.values()]
    assert_allclose(np.transpose(found), [exactly(*case) for case in cases], rtol=2e-13)


@pytest.mark.parametrize("gap", [1e-9, -1e-5, 0.19, 0.21, -0.3])
def test_a_cell_that_is_nearly_fitted_loses_no_digits(gap):
    found = residuals.deviance_residuals(Block(np.array([1e6]), np.array([1e6])), np.array([gap]))
    assert found[0] == pytest.approx(exactly(1e6, 1e6, gap)[0], rel=1e-13, abs=1e-12)


def test_cells_with_no_trials_have_no_residual():
    empty, theta = Block(np.zeros(3), np.zeros(3)), np.array([-5000, 0, 5000.0])
    for formula in residuals.KINDS.values():
        assert formula(empty, theta).tolist() == [0, 0, 0]


@pytest.mark.parametrize("biases", [False, True])
@pytest.mark.parametrize("source", ["text", "pairs"])
def test_a_row_has_the_residuals_of_a_logistic_regression_on_the_contexts(
    source, biases, planted_corpus
):
    cells = drawn(0) if source == "pairs" else sl.Cells(sl.count(planted_corpus, max_vocab=40))
    model = sl.fit(cells, dim=2, ridge=1, tol=1e-12, max_steps=500, options={"biases": biases})
    n = cells.counts.matrix[[3]].toarray()[0]
    T, X = cells.weights().iloc[3].to_numpy(), model.context_vectors.astype(float)
    offset = model.context_biases if biases else 0
    design = np.column_stack([X, np.ones(len(X))]) if biases else X
    ridge = np.array([1, 1, 0][: design.shape[1]])
    outcomes, trials = np.repeat([1, 0], len(n)), np.concatenate([n, T - n])

    # scikit-learn's regression takes no offset, so SciPy minimises scikit-learn's loss.
    def loss(beta):
        chances = np.tile(expit(design @ beta + offset), 2)
        return log_loss(outcomes, chances, sample_weight=trials, normalize=False)

    best = minimize(lambda beta: loss(beta) + ridge @ beta**2 / 2, np.zeros(len(ridge))).x
    p, x = expit(design @ best + offset), n / T
    deviances = 2 * T * (rel_entr(x, p) + rel_entr(1 - x, 1 - p))
    expected = {
        "deviance": np.sign(x - p) * np.sqrt(deviances),
        "pearson": (x - p) / np.sqrt(p * (1 - p) / T),
    }
    for kind, values in expected.items():
        assert_allclose(sl.residuals(cells, model, kind=kind).iloc[3], values, atol=0.01)
    saturated = log_loss(outcomes, np.tile(x, 2), sample_weight=trials, normalize=False)
    squares = (sl.residuals(cells, model).iloc[3] ** 2).sum()
    assert squares == pytest.approx(2 * (loss(best) - saturated), rel=1e-3)


def test_squares_sum_to_the_deviance(planted_cells):
    model = sl.fit(planted_cells, dim=3, options={"biases": True})
    loss = -planted_cells.log_likelihood(*model.biased_factors)
    squares = (sl.residuals(planted_cells, model) ** 2).to_numpy().sum()
    assert squares == pytest.approx(2 * (loss - planted_cells.saturated_loss), rel=1e-11)


@pytest.mark.parametrize("kind", residuals.KINDS)
def test_the_worst_cells_are_found_across_tiles(kind, monkeypatch):
    monkeypatch.setattr(residuals, "rows_in_cache", lambda columns: 7)
    cells = drawn(1)
    model = sl.fit(cells, dim=2)
    every = sl.residuals(cells, model, kind=kind).stack()
    for n in 1, 12, 10_000:
        worst = sl.worst_cells(cells, model, n=n, kind=kind)
        assert list(worst.index) == list(every.abs().nlargest(n).index)
        assert_allclose(worst["residual"], every[worst.index], atol=1e-12)
        assert worst.attrs["total"] == pytest.approx((every**2).sum())
    assert ((worst["count"] > worst["expected"]) == (worst["residual"] > 0)).all()


def test_models_whose_theta_is_not_these_cells_logit_are_refused(tiny_cells, tiny_model):
    with pytest.raises(sl.InputError, match="log odds"):
        sl.residuals(tiny_cells, sl.fit(tiny_cells, objective="sgns-ls"))
    with pytest.raises(sl.InputError, match="k=5"):
        sl.worst_cells(sl.Cells(tiny_cells.counts, k=1, smoothing=1), tiny_model)
    with pytest.raises(sl.InputError, match="pearson"):
        sl.residuals(tiny_cells, tiny_model, kind="raw")


def share_outside(cells, dim):
    envelope = sl.residual_envelope(cells, sl.fit(cells, dim=dim, options={"biases": True}))
    outside = ~envelope["observed"].between(envelope["low"], envelope["high"])
    assert ("leave the envelope" in envelope.attrs["summary"]) == outside.any()
    return outside.mean()


def test_a_table_lies_in_its_envelope_only_at_its_own_rank():
    assert share_outside(drawn(2), 3) == 0
    assert share_outside(drawn(2), 1) > 0.5


@pytest.mark.parametrize("subsample", [None, 1e-3])
def test_words_in_random_order_lie_in_their_envelope_and_topics_do_not(subsample, planted_corpus):
    words = [*map("".join, product("abcdefgh", repeat=2))]
    chances = 1 / np.arange(1, 65)
    tokens = np.random.default_rng(1).choice(words, (40, 500), p=chances / chances.sum())
    shuffled = sl.count(sl.Corpus.from_texts([*map(" ".join, tokens)]), subsample=subsample)
    assert share_outside(sl.Cells(shuffled), 1) == 0
    topics = sl.count(planted_corpus, max_vocab=60, subsample=subsample)
    assert share_outside(sl.Cells(topics), 1) > 0.5


def test_the_figures_draw_the_residuals(tiny_cells, tiny_model):
    every = sl.residuals(tiny_cells, tiny_model, kind="pearson")
    words = tiny_cells.words[:4]
    both = figures.residual_heatmap(tiny_cells, tiny_model, kind="pearson", words=words)
    assert_allclose(both.data[0].z, tiny_cells.responses(words, words), rtol=1e-6)
    assert_allclose(both.data[1].z, every.loc[words, words], rtol=1e-6)
    groups = figures.residuals_against_fitted(tiny_cells, tiny_model, kind="pearson").data
    points = {
        tuple(at): y for each in groups for at, y in zip(each.customdata, each.y, strict=True)
    }
    assert points == pytest.approx(every.stack().to_dict())
    inside, outside = figures.residual_qq(tiny_cells, tiny_model, kind="pearson").data[2:]
    assert max([*inside.y, *outside.y]) == pytest.approx(every.max(axis=None))
