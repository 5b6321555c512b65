import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit

import sgnslab as sl
import twins
from sgnslab._kernels import windows
from sgnslab._kernels.simd import LANES, padded
from sgnslab.solvers import sampled
from sgnslab.solvers.sampled.skipgram import train_pairs
from sgnslab.solvers.sampled.text_draws import (
    alias_table,
    draw_contexts,
    draw_pairs,
    draw_shuffled_pairs,
    shuffled_pieces,
)

SEED = np.uint64(7)
KEEP = {"skip_positive": False}


def fit(cells, **settings):
    return sl.fit(cells, solver="sampled", **settings)


def explained(cells, model):
    return cells.deviance_explained(model.word_vectors, model.context_vectors)


def text_of(counts):
    """What `draw_pairs` needs to know of some counts."""
    corpus, settings = counts.corpus, counts.settings
    tokens = corpus.encode(counts.words)
    stream, frequencies = windows.token_stream(tokens, corpus.offsets, len(counts.words))
    by_distance = windows.distance_weights(settings["window"], settings["window_weights"])
    return stream, windows.keep_chances(frequencies, settings["subsample"]), by_distance


@pytest.mark.parametrize("subsample", [None, 0.01])
@pytest.mark.parametrize("weights", windows.WINDOW_WEIGHTS)
def test_an_epoch_draws_the_counts_on_average(tiny_corpus, weights, subsample):
    counts = sl.count(
        tiny_corpus, window=3, window_weights=weights, subsample=subsample, max_vocab=10
    )
    text, epochs = text_of(counts), 20_000
    pairs = draw_pairs(*text, SEED, 0, epochs * len(text[0]))
    drawn = np.bincount(pairs[:, 0] * 10 + pairs[:, 1], minlength=100).reshape(10, 10)
    n_wc = counts.matrix.toarray()
    assert (np.abs(drawn / epochs - n_wc) <= 5 * np.sqrt(n_wc / epochs)).all()


def test_windows_reach_across_the_ends_of_a_stretch(planted_corpus):
    text = text_of(sl.count(planted_corpus, window_weights="uniform", subsample=1e-3))
    pieces = [draw_pairs(*text, SEED, first, first + 3) for first in range(0, 900, 3)]
    assert_array_equal(np.vstack(pieces), draw_pairs(*text, SEED, 0, 900))


def test_shuffling_changes_the_order_of_the_pairs_and_nothing_else(planted_corpus):
    stream, *rest = text_of(sl.count(planted_corpus, window_weights="uniform", subsample=1e-3))
    (stream, order), (_, other) = (shuffled_pieces(stream[-1001:], seed) for seed in (0, 1))
    assert not np.array_equal(order, other)
    end = 2 * len(stream)
    stretches = [(first, min(first + 37, end)) for first in range(0, end, 37)]
    shuffled = np.vstack([draw_shuffled_pairs(stream, order, *rest, SEED, *s) for s in stretches])
    in_order = draw_pairs(stream, *rest, SEED, 0, end)
    assert shuffled.tolist() != in_order.tolist()
    assert sorted(shuffled.tolist()) == sorted(in_order.tolist())


@pytest.mark.parametrize("solver", ["sampled", "adagrad"])
@pytest.mark.parametrize("documents", [1, 60])
def test_text_in_order_of_topic_is_fitted_whole(documents, solver):
    draws = np.random.default_rng(0).integers(8, size=(6, 10_000))
    tokens = [f"topic{topic}_{word}" for topic, row in enumerate(draws) for word in row]
    corpus = sl.Corpus.from_tokens(np.reshape(tokens, (documents, -1)).tolist())
    cells = sl.Cells(sl.count(corpus))
    model = sl.fit(cells, solver=solver, dim=10)
    assert explained(cells, model) > 0.9 * explained(cells, sl.fit(cells, dim=10))


@pytest.mark.parametrize("skip", [False, True])
@pytest.mark.parametrize("k", [0.25, 2.3, 5.0])
def test_each_pair_gets_k_negatives_from_the_noise(k, skip):
    noise, n = np.array([0.5, 0, 0.3, 0.15, 0.049, 0.001, 0]), 200_000
    contexts, bounds = draw_contexts(np.full(n, 2, np.uint32), alias_table(noise), k, skip, SEED)
    assert (contexts[bounds[:-1]] == 2).all()
    drawn = np.bincount(np.delete(contexts, bounds[:-1]), minlength=len(noise))
    expected = n * k * np.where(skip & (np.arange(len(noise)) == 2), 0, noise)
    assert (np.abs(drawn - expected) <= 5 * np.sqrt(expected)).all()


@pytest.mark.parametrize("dim", [2, 50])
def test_the_kernel_takes_word2vecs_steps(dim):
    rng = np.random.default_rng(0)
    W, C = rng.normal(0, 0.4, (2, 6, dim))  # so few words that contexts repeat within a pair
    shares = rng.uniform(0, 0.3, (2, 6)).astype(np.float32)
    words, positives = rng.integers(0, 6, (2, 40), np.uint32)
    contexts, bounds = draw_contexts(positives, alias_table(np.full(6, 1 / 6)), 4.5, False, SEED)
    fast_w, fast_c = padded(W), padded(C)
    lines = tuple(range(fast_w.shape[1] // LANES))
    train_pairs(fast_w, fast_c, lines, words, contexts, bounds, shares, (0.2, 0.1))

    for p, (w, rate) in enumerate(zip(words, np.linspace(0.2, 0.1, 41), strict=False)):
        move = np.zeros(dim)
        for turn, c in enumerate(contexts[bounds[p] : bounds[p + 1]]):
            slope = rate * ((turn == 0) - expit(W[w] @ C[c]))
            move += slope * C[c]
            C[c] = C[c] / (1 + rate * shares[1, c]) + slope * W[w]
        W[w] = W[w] / (1 + rate * shares[0, w]) + move
    assert_allclose(fast_w, padded(W), atol=1e-3)
    assert_allclose(fast_c, padded(C), atol=1e-3)


@pytest.mark.parametrize(
    ("weights", "subsample", "noise"),
    [
        ("uniform", None, {"smoothing": 1}),
        ("dynamic", 0.02, {"noise": "tokens", "k": 2.5}),
        ("harmonic", None, {"k": 0.5}),
    ],
)
def test_with_a_ridge_and_every_negative_it_solves_the_exact_problem(
    tiny_corpus, weights, subsample, noise
):
    cells = sl.Cells(sl.count(tiny_corpus, window_weights=weights, subsample=subsample), **noise)
    exact, model = sl.fit(cells, ridge=0.3), fit(cells, ridge=0.3, options=KEEP)
    assert explained(cells, model) == pytest.approx(explained(cells, exact), abs=0.01)
    theta, best = (twins.logits(*m.factors) for m in (model, exact))
    assert np.abs(theta - best).mean() < 0.08  # the rate ends above zero, so some noise remains


def test_from_one_start_both_solvers_end_together_in_two_dimensions(tiny_cells):
    start = sl.fit(tiny_cells, dim=2, max_steps=5)
    before = start.word_vectors.copy()
    exact = sl.fit(tiny_cells, start=start, ridge=0.1)
    model = fit(tiny_cells, start=start, ridge=0.1, options=KEEP)
    assert explained(tiny_cells, model) == pytest.approx(explained(tiny_cells, exact), abs=0.01)
    still = fit(tiny_cells, start=start, options={"rate": 1e-9, "epochs": 1})
    assert_allclose(still.word_vectors, before, atol=1e-6)
    assert_array_equal(start.word_vectors, before)


def test_by_default_it_is_word2vec_and_says_so(planted_cells, tiny_cells):
    model = fit(planted_cells)
    assert model.settings["ridge"] == 0
    assert model.settings["options"] == {
        "biases": False,
        "epochs": 23,
        "rate": 0.025,
        "skip_positive": True,
    }
    assert explained(planted_cells, model) > 0.95
    assert model.stop_reason == "finished"
    losses = model.history["loss"]
    assert len(losses) >= 20
    assert losses.iloc[-1] == pytest.approx(-planted_cells.log_likelihood(*model.factors), rel=1e-5)
    assert fit(tiny_cells, dim=2).settings["options"]["epochs"] > 1000


@pytest.mark.slow
def test_it_fits_as_well_as_gensim(planted_corpus):
    from gensim.models import Word2Vec

    # In the sample's own order, gensim forgets the early documents during the late ones.
    corpus = planted_corpus.select(np.random.default_rng(0).permutation(len(planted_corpus)))
    cells = sl.Cells(sl.count(corpus, subsample=1e-3, min_count=1), noise="tokens")
    sentences = list(corpus.documents())
    peer = Word2Vec(sentences, sg=1, min_count=1, vector_size=50, workers=1)
    rows = [peer.wv.key_to_index[word] for word in cells.words]
    theirs = cells.deviance_explained(peer.wv.vectors[rows], peer.syn1neg[rows])
    assert explained(cells, fit(cells, options={"epochs": 5})) == pytest.approx(theirs, abs=0.03)


def test_threads_fit_as_well_as_one(planted_cells, monkeypatch):
    monkeypatch.setattr(sampled, "FEWEST_SHARED_WORDS", 0)
    monkeypatch.setattr(sampled, "STRETCH_CONTEXTS", 2**16)
    one, two = (fit(planted_cells, threads=n, options={"epochs": 15}) for n in (1, 2))
    assert explained(planted_cells, two) > explained(planted_cells, one) - 0.03


def test_one_thread_repeats_itself_and_a_stop_keeps_that_step(planted_cells):
    steps = []
    fit(planted_cells, dim=8, threads=1, max_steps=6, on_step=steps.append)
    stopped = fit(planted_cells, dim=8, threads=1, on_step=lambda step: step.step == 3)
    assert stopped.stop_reason == "stopped"
    assert_array_equal(stopped.word_vectors, steps[2].word_vectors)
    other = fit(planted_cells, dim=8, threads=1, max_steps=3, seed=1)
    assert not np.allclose(other.word_vectors, stopped.word_vectors)


@pytest.mark.parametrize("ridge", [None, 1e12])
@pytest.mark.parametrize("texts", [["a b"], ["a b a c", "", "alone"], ["a a a"]], ids=str)
def test_degenerate_text_gives_finite_vectors(texts, ridge):
    cells = sl.Cells(sl.count(sl.Corpus.from_texts(texts)))
    for epochs in 1, 1000:
        assert np.isfinite(fit(cells, ridge=ridge, options={"epochs": epochs}).factors).all()


def test_divergence_names_the_rate(tiny_counts):
    with pytest.raises(sl.InputError, match="rate"):
        fit(sl.Cells(tiny_counts, k=100), options={"rate": 1})


def test_more_negatives_than_memory_holds_are_refused(tiny_corpus):
    with pytest.raises(sl.InputError, match="window"):
        fit(sl.Cells(sl.count(tiny_corpus, window=1000), k=1e6))


@pytest.mark.parametrize(
    "options",
    [
        {"epochs": 0},
        {"epochs": 1.5},
        {"rate": 0},
        {"rate": float("nan")},
        {"rate": "fast"},
        {"skip_positive": "no"},
        {"weighted": False},
    ],
    ids=str,
)
def test_bad_options_are_named(tiny_cells, options):
    with pytest.raises(sl.InputError, match=next(iter(options))):
        fit(tiny_cells, options=options)
