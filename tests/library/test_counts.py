from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.sparse import csr_array

import sgnslab as sl
import strategies
import twins


def corpus_of(*texts):
    return sl.Corpus.from_tokens(text.split() for text in texts)


def test_an_example_counted_by_eye():
    counts = sl.count(corpus_of("b a b c", "c a"), window=1, window_weights="uniform")
    assert list(counts.words) == ["a", "b", "c"]
    assert isinstance(counts.matrix, csr_array)
    assert counts.matrix.toarray().tolist() == [[0, 2, 1], [2, 0, 1], [1, 1, 0]]


@given(strategies.documents, strategies.windows, strategies.window_weights)
def test_counts_equal_a_naive_double_loop(documents, window, weights):
    counts = sl.count(sl.Corpus.from_tokens(documents), window=window, window_weights=weights)
    naive = twins.counts(documents, counts.words, window, weights)
    assert_allclose(counts.matrix.toarray(), naive, rtol=1e-12)


def test_a_real_sized_count_equals_the_loop(planted_corpus):
    corpus = planted_corpus.select(list(range(0, 1000, 5)))
    counts = sl.count(corpus, subsample=None, max_vocab=200)
    naive = twins.counts(corpus.documents(), counts.words, 5, "dynamic")
    assert_allclose(counts.matrix.toarray(), naive, rtol=1e-12)


@pytest.mark.parametrize("t", [0.02, 0.002])
def test_expected_counts_match_the_mean_of_many_draws(t):
    rng = np.random.default_rng(0)
    chances = [0.55, 0.2, 0.15, 0.06, 0.04]
    documents = [rng.choice(list("abcde"), size, p=chances).tolist() for size in (90, 40, 3)]
    counts = sl.count(sl.Corpus.from_tokens(documents), window=3, subsample=t)
    kept = twins.keep_chances(documents, counts.words, t)
    draws = np.array(
        [twins.drawn_counts(documents, counts.words, 3, kept, rng) for _ in range(3000)]
    )
    standard_error = draws.std(axis=0) / np.sqrt(len(draws))
    assert (abs(counts.matrix.toarray() - draws.mean(axis=0)) <= 4 * standard_error + 1e-3).all()


def test_windows_never_cross_documents():
    counts = sl.count(corpus_of("a b", "c d"))
    assert not counts.matrix.toarray()[:2, 2:].any()


def test_rare_words_go_before_windows_are_cut():
    counts = sl.count(corpus_of("a x y b", "a p q b"), window=1, min_count=2)
    assert counts.matrix.toarray().tolist() == [[0, 2], [2, 0]]


def test_words_go_by_falling_frequency_then_spelling():
    corpus = corpus_of("d z c z b c z a")
    assert list(sl.count(corpus).words) == ["z", "c", "a", "b", "d"]
    assert list(sl.count(corpus, max_vocab=3).words) == ["z", "c", "a"]


def test_kept_words_stay_however_rare():
    counts = sl.count(corpus_of("a a b b c d"), min_count=2, keep=["d"])
    assert list(counts.words) == ["a", "b", "d"]


def test_a_given_vocabulary_is_used_exactly():
    documents, words = [["a", "b", "a", "c"]], ["c", "absent", "a"]
    counts = sl.count(sl.Corpus.from_tokens(documents), vocabulary=words)
    assert list(counts.words) == words
    assert_allclose(counts.matrix.toarray(), twins.counts(documents, words, 5, "dynamic"))


def test_a_few_sentences_are_counted_whole(tiny_corpus):
    settings = sl.count(tiny_corpus).settings
    assert (settings["min_count"], settings["subsample"]) == (1, None)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"min_count": 1000}, "min_count"),
        ({"window": 0}, "window"),
        ({"window": 2.5}, "window"),
        ({"window_weights": "triangle"}, "dynamic"),
        ({"max_vocab": 0}, "max_vocab"),
        ({"subsample": -1}, "subsample"),
        ({"subsample": float("nan")}, "subsample"),
        ({"subsample": "often"}, "subsample"),
        ({"vocabulary": ["cat", "cat"]}, "vocabulary"),
        ({"vocabulary": []}, "vocabulary"),
    ],
)
def test_bad_settings_are_named(tiny_corpus, options, cause):
    with pytest.raises(sl.InputError, match=cause):
        sl.count(tiny_corpus, **options)


def test_documents_of_one_word_have_no_pairs():
    with pytest.raises(sl.InputError, match="pair"):
        sl.count(corpus_of("a", "b"))


@pytest.mark.parametrize("form", [np.array, sparse.csr_matrix, sparse.coo_array, sparse.csr_array])
def test_counts_made_by_hand_need_not_be_symmetric(form):
    n = np.array([[0, 9, 1], [2, 0, 0], [4, 3, 5]])
    counts = sl.Counts(list("abc"), form(n), [5, 5, 5], None, {})
    assert counts.n_w.tolist() == [10, 2, 12] and counts.n_c.tolist() == [6, 12, 6]
    negatives = 2 * np.outer(n.sum(axis=1), n.sum(axis=0)) / n.sum()
    responses = sl.Cells(counts, k=2, smoothing=1).responses()
    np.testing.assert_allclose(responses, n / (n + negatives), rtol=1e-14)


def test_a_replaced_matrix_is_not_taken_for_symmetric(planted_counts):
    upper = replace(planted_counts, stored=sparse.triu(planted_counts.matrix))
    np.testing.assert_allclose(upper.n_c, upper.matrix.toarray().sum(axis=0))


@pytest.mark.parametrize(
    ("matrix", "cause"),
    [
        (np.ones((2, 3)), "a column for each of the 2 contexts"),
        ([[1, -1], [1, 1]], "not negative"),
        ([[1, np.nan], [1, 1]], "finite"),
        (np.zeros((2, 2)), "above zero"),
        ("counts", "matrix of numbers"),
    ],
)
def test_a_matrix_that_is_not_counts_is_refused(matrix, cause):
    with pytest.raises(sl.InputError, match=cause):
        sl.Counts(["a", "b"], matrix, [1, 1], None, {})
