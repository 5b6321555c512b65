import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit

import sgnslab as sl
import twins
from sgnslab.text import planted

OBJECTIVES = ["sgns", "sgns-ls", "glove", "softmax", "svd"]


def fitted(model):
    return twins.logits(model.word_vectors, model.context_vectors)


def test_at_full_rank_the_fit_is_shifted_pmi(tiny_cells):
    theta = fitted(sl.fit(tiny_cells, ridge=0, max_steps=500, tol=0))
    n, _ = twins.dense(tiny_cells)
    assert_allclose(theta[n > 0], twins.shifted_pmi(n, 5, 1)[n > 0], atol=0.02)
    assert expit(theta[n == 0]).max() < 1e-3


def test_at_full_rank_least_squares_gives_the_responses(tiny_cells):
    model = sl.fit(tiny_cells, objective="sgns-ls", ridge=0)
    assert_allclose(fitted(model), tiny_cells.responses(), atol=1e-3)


def test_a_start_of_low_rank_loses_no_dimension():
    groups = [("cat", "dog", "chases", "red", "ball"), ("boy", "girl", "reads", "old", "book")]
    texts = [f"the {a} {verb} the {noun}" for a, _, verb, _, noun in groups]
    texts += [f"the {b} {verb} the {kind} {noun}" for _, b, verb, kind, noun in groups]
    counts = sl.count(sl.Corpus.from_texts(texts), window_weights="uniform")
    cells = sl.Cells(counts, smoothing=1)
    model = sl.fit(cells, objective="sgns-ls", ridge=0)
    assert_allclose(fitted(model), cells.responses(), atol=1e-3)
    assert (model.history["loss"] >= 0).all()


def test_the_defaults_give_the_tiny_sample_a_useful_fit(tiny_corpus):
    cells = sl.Cells(sl.count(tiny_corpus))
    model = sl.fit(cells)
    assert cells.deviance_explained(model.word_vectors, model.context_vectors) > 0.8
    for word, partner in ("cat", "dog"), ("king", "queen"), ("cook", "baker"):
        assert model.neighbors(word).index[0] == partner


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_planted_topics_are_recovered(planted_cells, objective):
    model = sl.fit(planted_cells, objective=objective)
    for words in planted.topics().values():
        for word in words:
            assert set(model.neighbors(word, n=3).index) <= set(words)


def test_planted_analogies_are_recovered(planted_model):
    right = [planted_model.analogy(a, b, c).index[0] == d for a, b, c, d in planted.analogies()]
    assert np.mean(right) >= 0.95


@pytest.mark.parametrize(
    ("objective", "loss"), [("sgns", twins.sgns_loss), ("sgns-ls", twins.least_squares_loss)]
)
def test_the_reported_loss_equals_the_dense_twin(planted_cells, objective, loss):
    model = sl.fit(planted_cells, objective=objective, dim=8)
    losses = model.history["loss"]
    assert list(model.history.columns) == ["step", "seconds", "loss"]
    assert losses.iloc[-1] < losses.iloc[0]
    expected = loss(*twins.dense(planted_cells), fitted(model))
    assert losses.iloc[-1] == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(
    ("objective", "gradients"),
    [("sgns", twins.sgns_gradients), ("sgns-ls", twins.least_squares_gradients)],
)
def test_a_long_fit_ends_where_the_dense_gradient_vanishes(tiny_cells, objective, gradients):
    model = sl.fit(tiny_cells, objective=objective, dim=3, ridge=0.5, max_steps=2000, tol=0)
    W, C = model.word_vectors, model.context_vectors
    # The penalty is ridge/2 · |v|² beside the likelihood, and ridge · |v|² beside the squares.
    pull = 0.5 if objective == "sgns" else 1.0
    for slope, vectors in zip(gradients(*twins.dense(tiny_cells), W, C), (W, C), strict=True):
        assert_allclose(slope, -pull * vectors, atol=0.02)


def test_svd_is_the_best_low_rank_copy_of_sppmi(planted_cells):
    model = sl.fit(planted_cells, objective="svd", dim=10)
    sppmi = np.maximum(twins.shifted_pmi(twins.dense(planted_cells)[0], 5, 0.75), 0)
    singular = np.linalg.svd(sppmi, compute_uv=False)
    squares = np.sum((sppmi - fitted(model)) ** 2)
    assert squares == pytest.approx(np.sum(singular[10:] ** 2), rel=0.02)
    assert model.history["loss"].iloc[-1] == pytest.approx(squares, rel=1e-4)
    W, C = model.word_vectors, model.context_vectors
    assert_allclose(W.T @ W, C.T @ C, atol=1e-2)


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_the_same_seed_gives_the_same_vectors(planted_cells, objective):
    first, second = (sl.fit(planted_cells, objective=objective, dim=8, seed=3) for _ in range(2))
    assert_array_equal(first.word_vectors, second.word_vectors)


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("ridge", [0, None])
@pytest.mark.parametrize("texts", [["a b"], ["a b a c", "alone"], ["a b", "a c", "d e"]], ids=str)
def test_degenerate_text_gives_finite_vectors(texts, ridge, objective):
    cells = sl.Cells(sl.count(sl.Corpus.from_texts(texts)), k=0.5)
    model = sl.fit(cells, objective=objective, ridge=ridge)
    assert np.isfinite(fitted(model)).all()
    if objective != "glove":  # whose biases can leave nothing for the vectors to fit
        assert np.isfinite(model.neighbors("a")).all()


@pytest.mark.parametrize("objective", ["sgns", "sgns-ls"])
def test_on_step_sees_each_step_and_can_stop(planted_cells, objective):
    seen = []

    def watch(step):
        seen.append((step.step, step.loss))
        return step.step >= 2

    model = sl.fit(planted_cells, objective=objective, dim=4, tol=0, on_step=watch)
    assert seen[-1][0] == 2
    assert seen == list(zip(model.history["step"], model.history["loss"], strict=True))


def test_a_warm_start_begins_lower_and_is_left_unchanged(planted_cells, planted_model):
    before = planted_model.word_vectors.copy()
    again = sl.fit(planted_cells, start=planted_model, max_steps=1)
    assert again.history["loss"].iloc[0] < planted_model.history["loss"].iloc[1]
    assert_array_equal(planted_model.word_vectors, before)


def test_a_start_must_match(tiny_cells, tiny_model, planted_model):
    for options in (
        {"start": planted_model},
        {"start": tiny_model, "dim": 2},
        {"start": tiny_model, "objective": "sgns-ls"},
    ):
        with pytest.raises(sl.InputError, match="start"):
            sl.fit(tiny_cells, **options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"dim": 500}, "vocabulary"),
        ({"dim": 0}, "dim"),
        ({"dim": 2.5}, "dim"),
        ({"objective": "lsa"}, "sgns-ls"),
        ({"solver": "als"}, "exact"),
        ({"ridge": -1}, "ridge"),
        ({"ridge": float("nan")}, "ridge"),
        ({"max_steps": -1}, "max_steps"),
        ({"tol": -1}, "tol"),
        ({"threads": 0}, "threads"),
        ({"seed": -1}, "seed"),
        ({"options": {"speed": 11}}, "speed"),
    ],
    ids=str,
)
def test_bad_settings_are_named(tiny_cells, options, cause):
    with pytest.raises(sl.InputError, match=cause):
        sl.fit(tiny_cells, **options)


def test_a_k_that_empties_sppmi_is_named(tiny_counts):
    with pytest.raises(sl.InputError, match=r"\bk\b"):
        sl.fit(sl.Cells(tiny_counts, k=1000), objective="svd")
