from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from scipy.special import logit

import sgnslab as sl
import strategies
import twins


def random_vectors(cells, seed, scale=1.0):
    return scale * np.random.default_rng(seed).normal(size=(2, len(cells.counts.words), 3))


@given(strategies.cells(), strategies.seeds)
def test_sgns_is_a_weighted_logistic_pca(cells, seed):
    W, C = random_vectors(cells, seed)
    n, _ = twins.dense(cells)
    theta = W @ C.T
    sgns = twins.sgns_objective(n, cells.k, twins.noise(n, cells.smoothing), theta)
    x, weight = cells.responses().to_numpy(), cells.weights().to_numpy()
    assert np.sum(weight * (x * theta - np.logaddexp(0, theta))) == pytest.approx(sgns, rel=1e-9)
    assert cells.log_likelihood(W, C) == pytest.approx(sgns, rel=1e-9)


@given(strategies.cells())
def test_logit_of_the_response_is_shifted_pmi(cells):
    n, _ = twins.dense(cells)
    expected = twins.shifted_pmi(n, cells.k, cells.smoothing)
    assert_allclose(logit(cells.responses().to_numpy()), expected, atol=1e-9)
    assert_allclose(cells.shifted_pmi().to_numpy(), expected, atol=1e-9)


def test_normalized_weights_are_the_papers_probabilities(tiny_cells):
    n, _ = twins.dense(tiny_cells)
    joint = n / n.sum()
    expected = joint + 5 * np.outer(joint.sum(axis=1), joint.sum(axis=0))
    assert_allclose(tiny_cells.weights(normalized=True).to_numpy(), expected, rtol=1e-12)


def test_token_noise_follows_the_counts_before_subsampling(planted_corpus, planted_counts):
    seen = Counter(word for document in planted_corpus.documents() for word in document)
    powers = np.array([seen[word] for word in planted_counts.words]) ** 0.75
    assert_allclose(sl.Cells(planted_counts, noise="tokens").noise, powers / powers.sum())


def test_a_block_is_labelled_and_in_the_order_asked(planted_cells):
    words, contexts = ["ship", "the", "ship"], ["wave", "piano"]
    for table in planted_cells.responses, planted_cells.weights, planted_cells.shifted_pmi:
        block = table(words, contexts)
        assert (list(block.index), list(block.columns)) == (words, contexts)
        assert_allclose(block, table().loc[words, contexts])


def test_a_larger_k_lowers_responses_and_raises_weights(tiny_counts):
    few, many = sl.Cells(tiny_counts, k=1), sl.Cells(tiny_counts, k=15)
    lowered = many.responses().to_numpy() < few.responses().to_numpy()
    assert (lowered == (tiny_counts.matrix.toarray() > 0)).all()
    assert (many.weights() > few.weights()).all(axis=None)


@pytest.mark.parametrize("scale", [0.0, 0.5, 40.0])
def test_sums_over_all_cells_equal_the_dense_twin(planted_cells, scale):
    W, C = random_vectors(planted_cells, 0, scale)
    n, m = twins.dense(planted_cells)
    loss, explained = twins.sgns_loss(n, m, W @ C.T), twins.deviance_explained(n, m, 5, W @ C.T)
    assert planted_cells.log_likelihood(W, C) == pytest.approx(-loss, rel=1e-11)
    assert planted_cells.deviance_explained(W, C) == pytest.approx(explained, rel=1e-9)


def test_deviance_explained_runs_from_the_null_to_the_saturated_model(tiny_cells):
    size = len(tiny_cells.counts.words)
    null = np.full((size, size), -np.log(5))
    saturated = np.maximum(tiny_cells.shifted_pmi().to_numpy(), -50)
    assert tiny_cells.deviance_explained(null, np.eye(size)) == pytest.approx(0, abs=1e-12)
    assert tiny_cells.deviance_explained(saturated, np.eye(size)) == pytest.approx(1)


def test_a_word_in_no_pair_brings_no_nan():
    cells = sl.Cells(sl.count(sl.Corpus.from_texts(["a b a c", "alone"])))
    for table in cells.responses(), cells.weights(), cells.shifted_pmi():
        assert not table.isna().any(axis=None)
    assert np.isfinite(cells.deviance_explained(*random_vectors(cells, 0)))


@pytest.mark.parametrize(
    "options",
    [{"k": k} for k in (0, -1, float("nan"), float("inf"), "5")]
    + [{"smoothing": -1}, {"smoothing": float("nan")}, {"noise": "white"}],
    ids=str,
)
def test_bad_settings_are_named(tiny_counts, options):
    with pytest.raises(sl.InputError, match=rf"\b{next(iter(options))}\b"):
        sl.Cells(tiny_counts, **options)


def test_an_unknown_word_is_offered_near_spellings(tiny_cells):
    with pytest.raises(sl.InputError, match=r"quean.*queen"):
        tiny_cells.responses(["quean"])


def test_vectors_of_the_wrong_shape_are_refused(tiny_cells):
    with pytest.raises(sl.InputError):
        tiny_cells.log_likelihood(np.ones((3, 2)), np.ones((3, 2)))
