import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit

import sgnslab as sl
import twins
from sgnslab.objectives import OBJECTIVES
from sgnslab.solvers.adagrad import block_sweeps, sgns_cells
from sgnslab.solvers.adagrad.draws import draw, total_weights

GOALS = {
    "sgns": {"objective": "sgns"},
    "sgns-ls": {"objective": "sgns-ls"},
    "glove": {"objective": "glove"},
    "glove without biases": {"objective": "glove", "options": {"biases": False}},
}
each_objective = pytest.mark.parametrize("goal", GOALS.values(), ids=list(GOALS))


def fit(cells, **settings):
    return sl.fit(cells, solver="adagrad", **settings)


def dense_loss(cells, model):
    n, m = twins.dense(cells)
    theta = twins.logits(*model.biased_factors)
    if model.settings["objective"] == "glove":
        return np.sum(np.minimum(1, n[n > 0] / 10) ** 0.75 * (np.log(n[n > 0]) - theta[n > 0]) ** 2)
    logistic = model.settings["objective"] == "sgns"
    return (twins.sgns_loss if logistic else twins.least_squares_loss)(n, m, theta)


def penalised_loss(cells, model):
    ridge = model.settings["ridge"] / (2 if model.settings["objective"] == "sgns" else 1)
    return dense_loss(cells, model) + ridge * np.sum(np.square(model.factors))


def drawn_weights(drawable, spacing, seed):
    """One draw, made in four uneven blocks, as dense (weights, weights × targets)."""
    size = len(spacing)
    out = np.zeros((2, size, size))
    for rows in (0, 5), (5, size):
        for columns in (0, 3), (3, size):
            words, contexts, weights, targets = draw(drawable, spacing, rows, columns, seed)
            out[:, words, contexts] = weights, weights * targets
    return out


@pytest.mark.parametrize(
    ("link", "gradients"),
    [(expit, twins.sgns_gradients), (lambda theta: theta, twins.least_squares_gradients)],
    ids=["sgns", "sgns-ls"],
)
def test_drawn_gradients_average_to_the_dense_gradient(tiny_cells, link, gradients):
    n, m = twins.dense(tiny_cells)
    rng = np.random.default_rng(0)
    W, C = rng.normal(0, 0.7, (2, len(n), 3))
    drawable, spacing = sgns_cells(tiny_cells, seen_only=False), rng.uniform(1, 20, len(n))
    weights, heads = np.stack([drawn_weights(drawable, spacing, s) for s in range(3000)], axis=1)
    slopes = (1 if link is expit else 2) * (weights * link(W @ C.T) - heads)
    estimates = slopes @ C, slopes.transpose(0, 2, 1) @ W
    for estimate, exact in zip(estimates, gradients(n, m, W, C), strict=True):
        standard_error = estimate.std(axis=0) / np.sqrt(len(estimate))
        assert (abs(estimate.mean(axis=0) - exact) < 4.5 * standard_error).all()
    assert (weights.max(axis=0)[n == 0] > 0).all()


@pytest.mark.parametrize("seen_only", [False, True])
def test_close_marks_give_every_cell_its_own_weight(planted_cells, seen_only):
    n, m = twins.dense(planted_cells)
    expected = (n + m) * (n > 0 if seen_only else 1)
    drawable = sgns_cells(planted_cells, seen_only=seen_only)
    weights, heads = drawn_weights(drawable, np.full(len(n), 1e-4), seed=1)
    assert_allclose(weights, expected, atol=2e-4, rtol=1e-6)
    assert_allclose(heads, n, atol=2e-4, rtol=1e-6)
    assert_allclose(total_weights(drawable), [expected.sum(1), expected.sum(0)], rtol=1e-5)


@pytest.mark.slow
def test_on_the_addresses_it_ends_near_exact_and_fails_on_seen_cells_alone(sotu_cells, sotu_model):
    cells = sotu_cells
    models = sotu_model, fit(cells), fit(cells, max_steps=3, options={"seen_only": True})
    exact, whole, seen_only = (cells.deviance_explained(*model.factors) for model in models)
    assert whole > exact - 0.03
    assert seen_only < exact / 2


@each_objective
@pytest.mark.slow
def test_it_reports_the_true_loss_and_nears_the_default_solver(planted_cells, goal):
    model = fit(planted_cells, dim=8, **goal)
    assert model.history["loss"].iloc[-1] == pytest.approx(dense_loss(planted_cells, model), 1e-3)
    best = sl.fit(planted_cells, dim=8, **goal)
    null = OBJECTIVES[goal["objective"]].null_loss(planted_cells)
    gain, best_gain = (null - penalised_loss(planted_cells, m) for m in (model, best))
    assert gain > 0.98 * best_gain > 0


@each_objective
def test_a_strong_ridge_has_the_default_solvers_optimum(tiny_cells, goal):
    settings = {"dim": 3, "ridge": 0.5, **goal}
    model, best = fit(tiny_cells, **settings), sl.fit(tiny_cells, tol=0, max_steps=300, **settings)
    assert penalised_loss(tiny_cells, model) == pytest.approx(
        penalised_loss(tiny_cells, best), rel=0.02
    )


@each_objective
def test_the_seed_alone_decides_the_vectors(planted_cells, goal, monkeypatch):
    monkeypatch.setattr(block_sweeps, "BLOCK_DRAWS", 500)  # several blocks in a small matrix
    monkeypatch.setattr(block_sweeps, "MOST_STEP_SWEEPS", 2)
    one, four, other = (
        fit(planted_cells, dim=8, max_steps=2, threads=threads, seed=seed, **goal).word_vectors
        for threads, seed in ((1, 0), (4, 0), (4, 1))
    )
    assert_array_equal(one, four)
    assert not np.allclose(one, other)


@each_objective
def test_a_start_is_used_and_left_unchanged(planted_cells, goal):
    start = sl.fit(planted_cells, dim=8, **goal)
    before = twins.logits(*start.biased_factors)
    crawl = {**goal, "options": {**goal.get("options", {}), "rate": 1e-7}}
    model = fit(planted_cells, start=start, on_step=lambda step: step.step == 2, **crawl)
    assert (model.stop_reason, len(model.history)) == ("stopped", 2)
    assert_allclose(twins.logits(*model.biased_factors), before, atol=1e-3)
    assert_array_equal(twins.logits(*start.biased_factors), before)


# Not GloVe with biases: on six sentences its neighbours mean nothing under either solver.
@pytest.mark.parametrize("goal", [GOALS[name] for name in GOALS if name != "glove"], ids=str)
def test_the_tiny_sample_gets_the_default_solvers_neighbours(tiny_corpus, goal):
    cells = sl.Cells(sl.count(tiny_corpus))
    model, best = fit(cells, **goal), sl.fit(cells, **goal)
    for word in "cat", "king", "cook":
        assert model.neighbors(word).index[0] == best.neighbors(word).index[0]


@each_objective
@pytest.mark.parametrize("ridge", [0, None, 1e12])
@pytest.mark.parametrize("texts", [["a b"], ["a b a c", "alone"], ["a b c d e f g h i j"]], ids=str)
def test_a_few_words_give_finite_vectors(texts, ridge, goal):
    model = fit(sl.Cells(sl.count(sl.Corpus.from_texts(texts))), ridge=ridge, max_steps=3, **goal)
    assert np.isfinite(model.biased_factors).all()


@pytest.mark.parametrize(
    ("objective", "options"),
    [
        ("sgns", {"seen_only": "yes"}),
        ("sgns-ls", {"seen_only": 1}),
        ("glove", {"seen_only": False}),
        ("sgns", {"rate": 0}),
        ("glove", {"rate": "fast"}),
    ],
    ids=str,
)
def test_bad_options_are_named(tiny_cells, objective, options):
    with pytest.raises(sl.InputError, match=next(iter(options))):
        fit(tiny_cells, objective=objective, options=options)
