"""The tuned code gives what `sgnslab.paper` gives, and `paper` what the formulas say."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit

import sgnslab as sl
import strategies
import twins
from sgnslab import paper
from sgnslab._kernels.passes import loss_and_gradient
from sgnslab.solvers._shared.smooth import sgns_tile_loss

ks = st.floats(0.1, 50)


def count_as_the_paper(sentences, **options):
    corpus = sl.Corpus.from_tokens(sentences)
    return sl.count(corpus, window_weights="uniform", subsample=None, min_count=1, **options)


@st.composite
def both_ways(draw):
    """One generated text as the library's cells, and as the paper's n, x and weights.

    A word may be in no pair, so that its row and its column weigh nothing.
    """
    sentences, window, k = draw(strategies.documents), draw(strategies.windows), draw(ks)
    cells = sl.Cells(count_as_the_paper(sentences, window=window), k=k, smoothing=1)
    n = paper.counts(sentences, cells.words, window=window)
    return cells, n, *paper.responses_and_weights(n, k=k)


def random_vectors(x, seed, dim=3):
    return np.random.default_rng(seed).normal(size=(2, len(x), dim))


@pytest.fixture(scope="module")
def tiny(tiny_corpus, tiny_cells):
    """The tiny sample's responses and weights."""
    n = paper.counts(list(tiny_corpus.documents()), tiny_cells.words)
    return paper.responses_and_weights(n)


def test_a_worked_example():
    sentences = [["a", "b", "rare", "a"], ["c", "a"]]
    n = paper.counts(sentences, ["a", "b", "c"], window=1)
    assert n.tolist() == [[0, 2, 1], [2, 0, 0], [1, 0, 0]]
    x, weights = paper.responses_and_weights(n, k=2)
    # a is in 3 of the 6 pairs and b in 2, so (a, b) gets 2 · 3 · 2/6 negatives.
    assert_allclose([weights[0, 1], x[0, 1], weights[0, 0], x[0, 0]], [4, 0.5, 3, 0])
    zeros = np.zeros((3, 2))
    assert paper.loss(x, weights, zeros, zeros) == pytest.approx((1 + 2) * 6 * np.log(2))


@given(strategies.documents, strategies.windows)
def test_counts(sentences, window):
    counts = count_as_the_paper(sentences, window=window)
    assert_array_equal(
        counts.matrix.toarray(), paper.counts(sentences, counts.words, window=window)
    )


@pytest.mark.parametrize("window", [1, 5])
def test_counts_close_up_around_words_outside_the_vocabulary(tiny_corpus, window):
    sentences = list(tiny_corpus.documents())
    counts = count_as_the_paper(sentences, window=window, max_vocab=6)
    assert len(counts.words) == 6 < len({word for words in sentences for word in words})
    assert_array_equal(
        counts.matrix.toarray(), paper.counts(sentences, counts.words, window=window)
    )


@given(both_ways())
def test_responses_and_weights(both):
    cells, _, x, weights = both
    assert_allclose(cells.responses(), x, rtol=1e-12)
    assert_allclose(cells.weights(), weights, rtol=1e-12)


def test_the_sigmoid_is_right_and_cannot_overflow():
    theta = np.array([-1e4, -700, -30, -1, 0, 1, 30, 700, 1e4])
    with np.errstate(over="raise", invalid="raise"):
        assert_allclose(paper.sigmoid(theta), expit(theta), rtol=1e-12)


@given(both_ways(), strategies.seeds)
def test_the_loss_is_minus_the_log_likelihood_and_minus_mikolovs_objective(both, seed):
    cells, n, x, weights = both
    W, C = random_vectors(x, seed)
    expected = pytest.approx(-paper.loss(x, weights, W, C), rel=1e-9)
    assert cells.log_likelihood(W, C) == expected
    assert twins.sgns_objective(n, cells.k, twins.noise(n, 1), W @ C.T) == expected


@given(both_ways(), strategies.seeds, st.sampled_from([0, 0.7]))
def test_the_gradient_is_the_slope_of_the_loss(both, seed, ridge):
    *_, x, weights = both
    vectors, h = random_vectors(x, seed), 1e-5
    slopes = np.zeros_like(vectors)
    for place in np.ndindex(vectors.shape):
        nudge = np.zeros_like(vectors)
        nudge[place] = h
        above, below = (paper.loss(x, weights, *vectors + d, ridge=ridge) for d in (nudge, -nudge))
        slopes[place] = (above - below) / (2 * h)
    gradient = paper.gradient(x, weights, *vectors, ridge=ridge)
    assert_allclose(gradient, slopes, atol=1e-6 * abs(slopes).max())


@given(both_ways(), strategies.seeds)
def test_the_tuned_pass_gives_the_loss_and_the_gradient(both, seed):
    cells, _, x, weights = both
    W, C = random_vectors(x, seed)
    loss, *gradient = loss_and_gradient(sgns_tile_loss(cells), *np.float32([W, C]))
    assert loss == pytest.approx(paper.loss(x, weights, W, C), rel=1e-5)
    expected = np.array(paper.gradient(x, weights, W, C))
    assert_allclose(gradient, expected, atol=2e-5 * abs(expected).max())


@pytest.mark.parametrize(("dim", "ridge"), [(1, 0.1), (8, 0.1), (16, 0.1), (16, 1)])
def test_both_fits_reach_the_same_loss(tiny, tiny_cells, dim, ridge):
    plain = paper.fit(*tiny, dim=dim, ridge=ridge)
    tuned = sl.fit(tiny_cells, dim=dim, ridge=ridge, tol=0, max_steps=500).factors
    expected = paper.loss(*tiny, *plain, ridge=ridge)
    assert paper.loss(*tiny, *tuned, ridge=ridge) == pytest.approx(expected, rel=1e-4)


def test_the_fit_ends_where_the_gradient_vanishes(tiny):
    W, C = paper.fit(*tiny)
    assert W.shape == C.shape == (16, 2) and abs(W).max() > 0.5
    assert_allclose(paper.gradient(*tiny, W, C, ridge=0.1), 0, atol=1e-3)


def test_at_full_rank_the_fit_is_shifted_pmi(tiny, tiny_cells):
    W, C = paper.fit(*tiny, dim=16, ridge=0)
    seen = tiny[0] > 0
    assert_allclose((W @ C.T)[seen], tiny_cells.shifted_pmi().to_numpy()[seen], atol=0.02)


def test_the_seed_decides_the_fit(tiny):
    first, again, other = (paper.fit(*tiny, seed=seed, steps=20) for seed in (1, 1, 2))
    assert_array_equal(first, again)
    assert not np.allclose(first, other)
