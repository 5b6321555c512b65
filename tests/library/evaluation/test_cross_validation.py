"""Dimensions are scored on data that the fit cannot have seen."""

import numpy as np
import pytest

import sgnslab as sl
from sgnslab import figures
from sgnslab.evaluation.splitting import folds_of, units_of
from sgnslab.samples import sample_texts

BIASES = {"biases": True}


def simulated(rank, seed=0, shape=(70, 50)):
    rng = np.random.default_rng(seed)
    U, V = (rng.normal(size=(size, rank)) for size in shape)
    margins = rng.normal(0.5, 0.5, (shape[0], 1)) + rng.normal(0, 0.5, shape[1])
    n_wc = rng.poisson(np.exp(margins + 0.8 * U @ V.T / np.sqrt(rank)))
    return sl.Cells(sl.Counts.from_matrix(n_wc))


@pytest.mark.parametrize(("rank", "seed"), [(1, 0), (2, 1), (3, 2), (5, 3)])
def test_it_finds_the_rank_and_needs_one_more_without_biases(rank, seed):
    cells, dims = simulated(rank, seed), range(max(rank - 1, 1), rank + 4)
    assert sl.cross_validate(cells, dims, folds=2, options=BIASES).attrs["best"] == rank
    assert sl.cross_validate(cells, dims, folds=2).attrs["best"] == rank + 1


def test_the_score_is_the_gain_in_log_likelihood_of_a_left_out_pair():
    cells = simulated(2)
    counts, parts = next(folds_of(cells.counts, seed=0))
    rest, n = sl.Cells(counts), sum(parts).toarray()
    W, C = sl.fit(rest, dim=2, options=BIASES).biased_factors
    weights = n + 5 * np.outer(n.sum(axis=1), rest.noise)
    null = sl.paper.loss(n / weights, weights, np.ones((70, 1)), np.full((50, 1), -np.log(5)))
    gain = (null - sl.paper.loss(n / weights, weights, W, C)) / n.sum()
    table = sl.cross_validate(cells, [2], folds=1, options=BIASES)
    assert table.columns.tolist() == ["score", "low", "high"]
    assert table.loc[2, "score"] == pytest.approx(gain, rel=1e-4)
    assert table.loc[2, "low"] < gain < table.loc[2, "high"]


@pytest.mark.parametrize(
    ("dims", "said"),
    [([1, 2], "more may do better"), ([10, 20], "fewer may do"), ([1, 3, 20], "with 20 the")],
)
def test_the_summary_says_when_the_best_is_at_an_edge(dims, said):
    assert said in sl.cross_validate(simulated(2), dims, folds=1).attrs["summary"]


def test_dimensions_that_the_ridge_removes_tie_with_the_smallest():
    table = sl.cross_validate(simulated(2), [1, 2, 4, 8], folds=1, ridge=60, options=BIASES)
    assert table.attrs["tied"] == [2, 4, 8]
    marked = {trace.name: list(trace.x) for trace in figures.dimension_curve(table).data}
    assert (marked["best"], marked["tied"]) == ([2], [4, 8])


def test_nothing_is_found_in_symmetric_noise():
    half = np.triu(np.random.default_rng(0).poisson(3, (40, 40)))
    cells = sl.Cells(sl.Counts.from_matrix(half + np.triu(half, 1).T), smoothing=1)
    assert "No dimension" in sl.cross_validate(cells, [1, 5, 20], folds=1).attrs["summary"]


@pytest.mark.parametrize("kind", ["table", "text"])
def test_every_pair_is_left_out_once(kind):
    text = sl.Corpus.from_texts(sample_texts("planted")[:200])
    counts = sl.count(text, subsample=0.01) if kind == "text" else simulated(1).counts
    whole, folds = counts.matrix.toarray(), list(folds_of(counts, seed=0))
    for rest, parts in folds:
        assert np.allclose((rest.matrix + sum(parts)).toarray(), whole)
    assert np.allclose(sum(sum(parts) for _, parts in folds).toarray(), whole)


def test_copies_of_a_document_stay_together():
    _, units = units_of(sl.Corpus.from_texts(sample_texts("planted")[:40] * 2))
    assert units[:40].tolist() == units[40:].tolist()


@pytest.mark.parametrize("objective", ["sgns", "glove"])
def test_one_document_is_cut_into_passages(objective):
    cells = sl.Cells(sl.count(sl.Corpus.from_texts([" ".join(sample_texts("planted")[:300])])))
    table = sl.cross_validate(cells, [1, 8], folds=1, objective=objective)
    assert table.loc[8, "low"] > table.loc[1, "high"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"dims": []}, "must list"),
        ({"dims": 5}, "must list"),
        ({"dims": [2, 51]}, "from 1 to 50"),
        ({"folds": 6}, "from 1 to 5"),
        ({"dim": 2}, "drop dim"),
    ],
)
def test_bad_arguments(arguments, said):
    with pytest.raises(sl.InputError, match=said):
        sl.cross_validate(simulated(1), **arguments)


def test_data_that_cannot_be_divided(tiny_cells):
    with pytest.raises(sl.InputError, match="at least 10"):
        sl.cross_validate(tiny_cells)
    for matrix, said in ([[0.5, 2], [1, 7.3]], "whole-number"), ([[1, 0], [0, 1]], "more data"):
        with pytest.raises(sl.InputError, match=said):
            sl.cross_validate(sl.Cells(sl.Counts.from_matrix(np.array(matrix))))
