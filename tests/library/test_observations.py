"""Checks of baskets and graphs treat a basket or an edge as one observation, and not its pairs."""

import pickle

import numpy as np
import pytest

import sgnslab as sl
from sgnslab.evaluation.splitting import folds_of


def three_tastes():
    rng = np.random.default_rng(0)
    likes = np.where(np.arange(150) % 3 == np.arange(3)[:, None], 4, 1) / 300
    tastes = likes[rng.integers(3, size=100)]
    return sl.count_baskets(rng.choice(150, 25, replace=False, p=taste) for taste in tastes)


def two_communities():
    rng = np.random.default_rng(0)
    chance = np.where(np.add.outer(np.arange(80), np.arange(80)) % 2, 0.01, 0.3)
    return sl.count_walks(*np.nonzero(np.triu(rng.random((80, 80)) < chance, 1)), window=2)


@pytest.mark.parametrize("make", [three_tastes, two_communities])
def test_the_observations_give_the_counts_again_after_being_stored(make):
    counts = pickle.loads(pickle.dumps(make()))
    again = counts.observations.table(counts.observations.amounts)
    np.testing.assert_allclose(again.toarray(), counts.matrix.toarray(), rtol=1e-6)


def test_baskets_are_left_out_whole():
    for rest, parts in folds_of(counts := three_tastes(), seed=0):
        assert (rest.matrix + sum(parts) != counts.matrix).nnz == 0
        assert all((part.sum(axis=1) % 24 == 0).all() for part in parts)


def test_left_out_baskets_favour_the_number_of_tastes():
    assert sl.cross_validate(sl.Cells(three_tastes()), dims=[1, 3, 10])["score"].idxmax() == 3


def test_a_graph_is_scored_on_left_out_edges():
    table = sl.cross_validate(sl.Cells(two_communities()), dims=[1, 2, 20])
    assert table.attrs["best"] == 2


@pytest.mark.parametrize("make", [three_tastes, two_communities])
def test_intervals_are_wider_than_if_the_pairs_were_independent(make):
    def width(counts):
        model = sl.fit(cells := sl.Cells(counts), dim=4)
        near = sl.bootstrap(cells, model, resamples=8).neighbors("3", 30)
        return (near["high"] - near["low"]).mean()

    counts = make()
    as_pairs = sl.Counts.from_matrix(counts.matrix, words=counts.words, contexts=counts.words)
    assert width(counts) > 1.5 * width(as_pairs)
