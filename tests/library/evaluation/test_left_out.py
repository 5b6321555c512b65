"""Left-out scores, the shortfall and stability."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import log_expit

import sgnslab as sl
from sgnslab.evaluation.all_scores import BASELINE, DEVIANCE, RANKING
from sgnslab.evaluation.left_out import context_ranking, count_like, frequency_baseline
from sgnslab.evaluation.shortfall import shortfall
from sgnslab.solvers import SOLVERS


@pytest.fixture(scope="module")
def halves(planted_corpus):
    counts = sl.count(planted_corpus.select(slice(0, None, 2)))
    unseen = planted_corpus.select(slice(1, None, 2))
    return counts, sl.count(unseen, vocabulary=counts.words, subsample=counts.settings["subsample"])


def plain_ranking(rows, held):
    """Every real context against every decoy."""
    Q = held.n_c**0.75 / np.sum(held.n_c**0.75)
    chances = [
        n @ ((1 + np.sign(row[:, None] - row)) / 2) @ Q / n.sum()
        for row, n in zip(rows, held.matrix.toarray(), strict=True)
        if n.any()
    ]
    return np.mean(chances)


def test_ranking_and_baseline_equal_their_twin(halves):
    counts, held = halves
    everything = np.arange(len(counts.words))
    for model in (sl.fit(sl.Cells(counts), dim=5), sl.sppmi(sl.Cells(counts))):
        plain = plain_ranking(model.fitted(everything), held)
        assert context_ranking(model, counts, held) == pytest.approx(plain)
    plain = plain_ranking([counts.n_c] * len(everything), held)
    assert frequency_baseline(counts, held) == pytest.approx(plain)


@pytest.mark.parametrize("smoothing", [0.75, 1])
@pytest.mark.parametrize("objective", ["sgns", "sgns-ls", "glove", "softmax"])
def test_one_belief_scores_the_same_on_every_objectives_scale(halves, objective, smoothing):
    counts, held = halves
    cells = sl.Cells(counts, smoothing=smoothing)
    n = counts.matrix.toarray() + np.random.default_rng(0).random(counts.matrix.shape)
    m = np.outer(cells.k_n_w, cells.noise)
    theta = {"sgns": np.log(n / m), "sgns-ls": n / (n + m)}.get(objective, np.log(n))
    settings = cells.settings | {"objective": objective}
    model = SimpleNamespace(
        words=counts.words, contexts=counts.words, settings=settings, fitted=theta.__getitem__
    )
    expected = plain_ranking(n / counts.n_c**0.75, held)
    assert context_ranking(model, counts, held) == pytest.approx(expected)


@pytest.mark.slow
@pytest.mark.parametrize("objective", SOLVERS)
def test_every_objective_beats_the_baseline(halves, objective):
    counts, held = halves
    model = sl.fit(sl.Cells(counts, k=1), objective=objective, dim=20)
    table = sl.evaluate(model, left_out=held.corpus, counts=counts)
    assert table.low[RANKING] > table.high[BASELINE]
    assert table.score[RANKING] == context_ranking(model, counts, held)
    assert table.score[BASELINE] == frequency_baseline(counts, held)
    assert (DEVIANCE in table.index) == (objective == "sgns")


def test_left_out_deviance_uses_the_models_settings(tiny_model, tiny_cells, tiny_corpus):
    table = sl.evaluate(tiny_model, left_out=tiny_corpus)
    assert table.score[DEVIANCE] == pytest.approx(
        tiny_cells.deviance_explained(*tiny_model.factors)
    )
    assert table.coverage[DEVIANCE] == 1
    assert "left-out frequencies" in table.note[RANKING]


def test_left_out_text_in_other_words(tiny_model, tiny_counts):
    foreign = sl.Corpus.from_texts(["qq zz"])
    table = sl.evaluate(tiny_model, left_out=foreign).loc[[RANKING, BASELINE, DEVIANCE]]
    assert table.score.isna().all()
    assert (table.coverage == 0).all()
    with pytest.raises(sl.InputError, match="vocabularies differ"):
        context_ranking(tiny_model, tiny_counts, sl.count(foreign))
    with pytest.raises(sl.InputError, match="fitted model"):
        count_like(sl.Model(["qq"], np.ones((1, 1))), foreign)


def test_shortfall_equals_its_twin(tiny_counts):
    cells = sl.Cells(tiny_counts, k=2)
    n, m = cells.counts.matrix.toarray(), np.outer(cells.k_n_w, cells.noise)

    def objective(theta):
        return np.sum(n * log_expit(theta) + m * log_expit(-theta))

    best = objective(np.log(np.maximum(n, 1e-300) / m))
    for model in (sl.fit(cells), sl.sppmi(cells)):
        reached = objective(model.fitted(np.arange(len(n))))
        assert shortfall(cells, model) == pytest.approx((reached - best) / best)
    with pytest.raises(sl.InputError, match="not logits"):
        shortfall(cells, sl.fit(cells, objective="sgns-ls"))


def test_neighbours_that_rest_on_one_document_are_less_stable(tiny_corpus):
    text = " ".join(word for words in tiny_corpus.documents() for word in words)

    def shares(texts):
        corpus = sl.Corpus.from_texts(texts)
        model = sl.fit(sl.Cells(sl.count(corpus)), dim=4)
        return sl.neighbor_stability(model, corpus, text.split()[1], n=3, resamples=8).share

    assert (shares([text] * 3) == 1).all()
    assert 0 < shares([text, "a b c", "c d e"]).mean() < 1
    with pytest.raises(sl.InputError, match="two documents"):
        shares([text])
