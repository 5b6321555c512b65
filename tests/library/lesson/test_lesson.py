"""Each step's claim holds on the lesson's own text and settings."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

import sgnslab as sl
from sgnslab.inspection.trace import one_cell
from sgnslab.lesson import fits, pairs
from sgnslab.lesson.derivation import derivation
from sgnslab.lesson.race import race_solvers
from sgnslab_explorer.pages.learn import lesson


@pytest.fixture(scope="module")
def cells(tiny_corpus):
    counts = sl.count(tiny_corpus, window=lesson.WINDOW.default, window_weights="uniform")
    return sl.Cells(counts, k=lesson.K.default, smoothing=1)


@pytest.fixture(scope="module")
def model(cells):
    return sl.fit(cells, dim=lesson.SMALL_DIM)


def test_1_words_in_like_company_are_neighbours_and_real_pairs_score_higher(cells, model):
    assert model.neighbors("cat").index[0] == "dog"
    assert one_cell(cells, "cat", "dog").n_wc == 0
    chances, seen = expit(model.fitted(slice(None))), cells.counts.matrix.toarray() > 0
    assert chances[seen].mean() > 3 * chances[~seen].mean()


def test_2_the_window_ends_with_the_count_matrix(cells):
    words, stops = pairs.slide_window(cells.counts, cells.words)
    assert (words, len(stops)) == (cells.words, cells.counts.corpus.n_tokens)
    np.testing.assert_array_equal(stops[-1].n_wc, cells.counts.matrix.toarray())


def test_2_a_long_text_shows_only_its_opening(planted_counts):
    words, stops = pairs.slide_window(planted_counts, [])
    assert 0 < len(stops) <= pairs.MOST_TOKENS
    assert len(words) <= pairs.MOST_WORDS


def test_3_the_tally_settles_on_its_expectation(cells):
    expected = cells.block(cells.counts.index.rows("cat")).negatives[0]
    gaps = (pairs.draw_negatives(cells, "cat") - expected).abs().max(axis=1)
    assert gaps.iloc[-1] < 0.03 < 0.3 < gaps.iloc[0]


def test_4_and_5_doubling_k_adds_weight_and_moves_the_minimum_by_log_2(cells):
    doubled = sl.Cells(cells.counts, k=2 * cells.k, smoothing=1)
    before, after = (one_cell(c, "cat", pairs.closest_partner(c, "cat")) for c in (cells, doubled))
    assert after.weight > before.weight
    assert after.response < before.response
    theta = np.linspace(-5, 5, 100_001)
    lowest = [theta[np.argmin(sum(pairs.loss_parts(cell, theta)))] for cell in (before, after)]
    assert lowest == pytest.approx([before.shifted_pmi, before.shifted_pmi - np.log(2)], abs=1e-4)


@pytest.mark.parametrize("word", ["cat", "the", "crown"])
def test_6_a_word_is_scikit_learns_weighted_logistic_regression(cells, model, word):
    row, C = cells.block(cells.counts.index.rows(word)), model.context_vectors.astype(float)
    peer = LogisticRegression(C=1 / model.settings["ridge"], fit_intercept=False, tol=1e-12)
    trials = np.concatenate([row.n_wc[0], row.negatives[0]])
    peer.fit(np.vstack([C, C]), np.repeat([1, 0], len(C)), sample_weight=trials)
    solved = fits.regress_word(cells, model, word)
    np.testing.assert_allclose(solved, peer.coef_[0], atol=1e-5)
    np.testing.assert_allclose(solved, model.word_vectors[model.index.row(word)], atol=0.01)


def test_7_plain_pca_leaves_the_unit_interval_and_the_weighted_fit_wins(cells):
    x, weights = cells.responses().to_numpy(), cells.weights().to_numpy()
    rebuilt = fits.three_pcas(x, weights, 2).values()
    plain, logistic, weighted = (fits.coin_loss(x, weights, fit) for fit in rebuilt)
    assert weighted < logistic < plain == np.inf


def test_8_every_line_has_one_value_for_any_vectors(cells, model):
    for vectors in model, fits.random_vectors(cells, 3, seed=1):
        values = [line.value for line in derivation(cells, *vectors.factors)]
        assert values == pytest.approx([values[0]] * 5, rel=1e-12)


def test_9_the_loss_rises_as_the_dimension_falls_and_heavy_cells_are_fitted_best(cells):
    losses = [sl.fit(cells, dim=dim).history["loss"].iloc[-1] for dim in (8, 4, 2, 1)]
    assert losses == sorted(losses)
    on, off = (sl.fit(cells, dim=2, options={"weighted": w}) for w in (True, False))
    heavy, light = fits.errors_by_weight(cells, on, off).to_numpy()
    assert heavy[0] < min(light[0], heavy[1])


def test_10_sampling_and_the_exact_solver_reach_nearly_one_loss(cells):
    sampled, exact = race_solvers(cells, cells.words, 1, lambda: None).values()
    np.testing.assert_array_equal(sampled.vectors[0], exact.vectors[0])
    assert abs(sampled.losses[-1] - exact.losses[-1]) < 0.05 * np.ptp(exact.losses)


def test_11_without_zeros_unseen_pairs_look_real(cells, model):
    blind = sl.fit(cells, dim=lesson.SMALL_DIM, solver="adagrad", options={"seen_only": True})
    with_zeros, without = (
        fits.mean_chance_of_unseen(cells, m, cells.words) for m in (model, blind)
    )
    assert without > 3 * with_zeros
