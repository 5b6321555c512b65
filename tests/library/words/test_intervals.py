"""Intervals, shares and ellipses from refits. benchmarks/intervals.py measures coverage widely."""

from itertools import combinations

import numpy as np
import pytest
from scipy.spatial import ConvexHull

import sgnslab as sl
from sgnslab import figures
from sgnslab.words.intervals import Bootstrap
from sgnslab.words.resampling import Refits, _drawn_table

WORDS = [f"w{i}" for i in range(24)]
FREQUENT, RARE = WORDS[:6], WORDS[-6:]


def table(seed):
    source = np.random.default_rng(0)
    rates = np.exp(source.normal(size=(24, 3)) @ source.normal(size=(3, 20)) / 2)
    rates *= (np.geomspace(2000, 40, 24) / rates.sum(axis=1))[:, None]
    return sl.Cells(sl.Counts.from_matrix(np.random.default_rng(seed).poisson(rates), words=WORDS))


def speeches(n_speakers=12):
    """Each speaker has habits, and only the first says “hapax”."""
    rng = np.random.default_rng(0)
    habits = np.repeat(rng.dirichlet(np.ones(24), n_speakers), 8, axis=0)
    texts = [rng.choice(WORDS, 150, p=p).tolist() for p in habits]
    texts[0][::30] = ["hapax"] * 5
    corpus = sl.Corpus.from_tokens(texts, {"speaker": np.repeat(np.arange(n_speakers), 8)})
    return sl.Cells(sl.count(corpus))


@pytest.fixture(scope="module")
def fitted():
    return (cells := table(0)), sl.fit(cells, dim=4)


@pytest.fixture(scope="module")
def found(fitted):
    return sl.bootstrap(*fitted)


def test_intervals_cover_the_mean_of_fresh_fits_and_are_wider_for_rare_rows():
    samples = [table(seed) for seed in range(24)]
    models = [sl.fit(cells, dim=4) for cells in samples]
    refits = [sl.bootstrap(samples[i], models[i], resamples=8) for i in range(6)]
    widths = []
    for band in FREQUENT, RARE:
        pairs = list(combinations(band, 2))
        truth = np.mean([[model.similarity(*pair) for pair in pairs] for model in models], axis=0)
        low, high = np.moveaxis([[r.interval(*pair) for pair in pairs] for r in refits], 2, 0)
        assert np.mean((low <= truth) & (truth <= high)) >= 0.88
        widths.append(np.mean(high - low))
    assert 2 * widths[0] < widths[1] < 1


def test_an_interval_is_students_on_fishers_scale(fitted, found):
    directions, cosine = found.refits.directions, fitted[1].similarity("w0", "w1")
    error = np.arctanh((directions[:, 0] * directions[:, 1]).sum(axis=1)).std(ddof=1)
    wanted = np.tanh(np.arctanh(cosine) + np.array([-2.093, 2.093]) * error)  # t at 19
    assert sl.similarity_interval(*fitted, "w0", "w1") == pytest.approx(wanted, abs=1e-4)
    assert found.interval("w1", "w0") == pytest.approx(found.interval("w0", "w1"))
    assert found.interval("w0", "w0") == (1, 1)


def test_neighbours_carry_their_intervals_and_shares(fitted, found):
    near, directions = found.neighbors("w20", 5), found.refits.directions
    assert near["cosine"].equals(fitted[1].neighbors("w20", 5))
    lists = [np.argsort(-d @ d[20])[1:6] for d in directions]
    for word, row in near.iterrows():
        assert row["share"] == np.mean([WORDS.index(word) in each for each in lists])
        low, high = found.interval("w20", word)
        assert row["low"] < low < row["cosine"] < high == pytest.approx(row["high"])
    assert f"nearest to “{near.index[0]}”" in near.attrs["summary"]
    drawn = figures.neighbor_intervals(found, "w20", n=5)
    assert sorted(x for trace in drawn.data for x in trace.x) == sorted(near["cosine"])


def test_text_is_resampled_by_its_own_units():
    model = sl.fit(cells := speeches(), dim=12)
    widths = []
    for cluster in "each document", None:
        found = sl.bootstrap(cells, model, cluster=cluster, resamples=8)
        widths.append(np.mean([np.ptp(found.interval("w0", word)) for word in WORDS[1:]]))
    assert "12 values of “speaker”" in repr(found) and widths[1] > 1.3 * widths[0]
    assert found.interval("hapax", "w0") == (-1, 1)


@pytest.mark.parametrize("fitting", [{"options": {"biases": True}}, {"objective": "glove"}])
def test_any_model_is_refitted_as_it_was_fitted(fitting):
    model = sl.fit(cells := table(0), dim=3, **fitting)
    low, high = sl.similarity_interval(cells, model, "w0", "w1", resamples=5)
    assert low < model.similarity("w0", "w1") < high < low + 0.6


def test_a_symmetric_table_of_fractions_stays_one():
    upper = np.triu(np.random.default_rng(0).poisson(3, (20, 20))) / 4
    counts = sl.Counts.from_matrix(upper + upper.T, words=WORDS[:20], contexts=WORDS[:20])
    drawn = _drawn_table(counts, np.random.default_rng(0))
    assert drawn.is_symmetric and drawn.unit == 0.25 and (drawn.matrix != counts.matrix).nnz
    assert drawn.total == pytest.approx(counts.total, rel=0.05)


def test_a_rare_row_has_a_larger_ellipse_and_a_rotation_gives_none(fitted, found):
    layout = sl.project(model := fitted[1], method="pca")
    outlines = found.ellipses(layout, ["w0", "w23"])
    assert outlines["w0"][:-1].mean(axis=0) == pytest.approx(layout.loc["w0"].to_numpy())
    assert ConvexHull(outlines["w23"]).volume > 2 * ConvexHull(outlines["w0"]).volume
    assert figures.ellipse_map(found, layout, ["w23"]).data[-1].fill == "toself"
    unit = model.word_vectors / np.linalg.norm(model.word_vectors, axis=1, keepdims=True)
    turns = np.linalg.qr(np.random.default_rng(0).normal(size=(5, 4, 4))).Q
    turned = Bootstrap(model, Refits(unit @ turns, np.full(24, 9), ""))
    assert np.ptp(turned.ellipses(layout, ["w0"])["w0"], axis=0).max() < 1e-5
    with pytest.raises(sl.InputError, match="PCA map"):
        found.ellipses(layout**2, ["w0"])


def test_what_cannot_be_resampled_is_refused(fitted):
    cells, model = fitted
    one = sl.Cells(sl.count(sl.Corpus.from_tokens([WORDS * 3])))
    for cause, arguments, options in [
        ("has 1 document", (one, sl.fit(one, dim=2)), {}),
        ("other words", (speeches(2), sl.fit(one, dim=2)), {}),
        ("how they were fitted", (cells, sl.Model(WORDS, model.word_vectors)), {}),
        ("takes Cells", (model, cells), {}),
        ("no documents to group", fitted, {"cluster": "speaker"}),
        ("resamples", fitted, {"resamples": 2}),
    ]:
        with pytest.raises(sl.InputError, match=cause):
            sl.similarity_interval(*arguments, "w0", "w1", **options)
