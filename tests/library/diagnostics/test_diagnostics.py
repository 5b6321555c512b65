import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sgnslab as sl
from sgnslab._kernels.tiles import rows_in_cache
from sgnslab.diagnostics import checks, matrices, trace
from sgnslab.diagnostics.telling_words import telling_words
from sgnslab.figures.heatmaps import heatmap
from sgnslab.objectives.sgns import negative_sampling_objective
from sgnslab.views.scales import scale_for

documents = st.lists(st.lists(st.sampled_from("abcde"), max_size=12), max_size=4)


@given(documents, st.integers(1, 4), st.sampled_from(["uniform", "dynamic", "harmonic"]))
def test_a_pairs_occurrences_add_up_to_its_count(tokens, window, weights):
    corpus = sl.Corpus.from_tokens([*tokens, list("abc")])
    counts = sl.count(corpus, window=window, window_weights=weights, vocabulary=list("abc"))
    for (w, c), n_wc in np.ndenumerate(counts.matrix.toarray()):
        pair = trace.pair_in_text(counts, "abc"[w], "abc"[c])
        assert pair.weighted == pytest.approx(n_wc)
        for p in pair.found.passages:
            assert (p.tokens[p.word_at], p.tokens[p.context_at]) == ("abc"[w], "abc"[c])
            assert 1 <= sum(p.counted[slice(*sorted([p.word_at, p.context_at]))]) <= window


def test_opening_words_come_in_blocks_of_one_topic(planted_counts):
    words = telling_words(planted_counts)
    x = sl.Cells(planted_counts).responses(words[:25], words[:25]).to_numpy()
    same_block = np.kron(np.eye(5), np.ones((5, 5))) > 0
    assert x[same_block].mean() > 3 * x[~same_block].mean()
    assert words[25:] == planted_counts.words[:3]


@pytest.mark.parametrize(("objective", "k"), [("sgns", 5), ("glove", 0.5), ("svd", 2)])
def test_the_identity_check_gives_both_objectives(objective, k):
    tokens = np.random.default_rng(0).zipf(1.3, 20_000).astype(str).tolist()
    cells = sl.Cells(sl.count(sl.Corpus.from_tokens([tokens]), max_vocab=500, min_count=1), k=k)
    assert rows_in_cache(len(cells.words)) < len(cells.words)  # so there are several tiles
    model = sl.fit(cells, objective=objective, dim=4, max_steps=3)
    both, (W, C) = checks.identity_check(cells, model), model.biased_factors
    assert both.sgns == pytest.approx(negative_sampling_objective(cells, W, C), rel=1e-13)
    assert both.logistic_pca == pytest.approx(cells.log_likelihood(W, C), rel=1e-13)


def test_the_identity_check_refuses_another_vocabulary(planted_counts, tiny_model):
    with pytest.raises(sl.InputError, match="same words as the cells"):
        checks.identity_check(sl.Cells(planted_counts), tiny_model)


def test_fitted_points_carry_each_cells_own_numbers(tiny_cells, tiny_model):
    points = checks.fitted_against_target(tiny_cells, tiny_model)
    assert len(points) == tiny_cells.counts.matrix.nnz
    for point in points.itertuples():
        cell = trace.one_cell(tiny_cells, point.word, point.context)
        assert (point.target, point.weight) == pytest.approx((cell.shifted_pmi, cell.weight))


@pytest.mark.parametrize("quantity", matrices.OF_CELLS)
def test_colour_scales_do_not_move_with_k(quantity, tiny_counts):
    few, many = (sl.Cells(tiny_counts, k=k) for k in (1, 32))
    scales = [scale_for(matrices.for_words(quantity, c, c.words), c) for c in (few, many)]
    assert scales[0] == scales[1]


def test_a_heatmap_shows_words_as_text():
    cells = sl.Cells(sl.count(sl.Corpus.from_tokens([["<b>", "$x$", "1984"]])))
    matrix = matrices.for_words("responses", cells, ["<b>", "$x$", "1984"])
    labels = heatmap(matrix, scale_for(matrix, cells), width=640, height=600).layout.xaxis.ticktext
    assert list(labels) == ["&lt;b&gt;", "&#36;x&#36;", "1984"]
