import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import sgnslab as sl
import twins
from sgnslab.solvers._shared.task import Task
from sgnslab.solvers.alternating import alternate


def fit(cells, **settings):
    return sl.fit(cells, solver="alternating", **settings)


@pytest.mark.slow
def test_it_ends_near_the_exact_fit_on_the_addresses(sotu_cells, sotu_model):
    ours, exact = (sotu_cells.deviance_explained(*m.factors) for m in (fit(sotu_cells), sotu_model))
    assert ours > exact - 0.03


def test_a_dense_pass_in_place_of_the_tiles_takes_the_same_steps(planted_cells):
    n, m = twins.dense(planted_cells)

    def dense_pass(W, C):
        return twins.sgns_loss(n, m, twins.logits(W, C)), *twins.sgns_gradients(n, m, W, C)

    start = sl.fit(planted_cells, dim=6, max_steps=1)
    model = fit(planted_cells, start=start, ridge=2, max_steps=4, tol=0)
    task = Task(planted_cells, 6, 2.0, 0, 4, 1, start, model.settings["options"])
    steps = alternate(task, dense_pass, *start.factors)
    _, *twin = (next(steps) for _ in range(5))
    assert_allclose(model.history["loss"], [step.loss for step in twin], rtol=1e-5)
    assert_allclose(twins.logits(*model.factors), twins.logits(twin[-1].W, twin[-1].C), atol=1e-3)


def test_a_long_fit_ends_where_the_dense_gradient_vanishes(tiny_cells):
    W, C = fit(tiny_cells, dim=3, ridge=0.5, max_steps=1500, tol=0).factors
    for slope, vectors in zip(
        twins.sgns_gradients(*twins.dense(tiny_cells), W, C), (W, C), strict=True
    ):
        assert_allclose(slope, -0.5 * vectors, atol=0.02)


def test_threads_change_nothing(planted_cells):
    one, three = (fit(planted_cells, dim=8, max_steps=3, threads=t) for t in (1, 3))
    assert_array_equal(one.word_vectors, three.word_vectors)


def test_it_can_be_stopped_and_continued(planted_cells):
    first = fit(planted_cells, dim=8, on_step=lambda step: step.step == 5)
    assert (first.stop_reason, len(first.history)) == ("stopped", 5)
    before = first.word_vectors.copy()
    assert fit(planted_cells, start=first).history["loss"].iloc[-1] < first.history["loss"].min()
    assert_array_equal(first.word_vectors, before)


def test_the_tiny_sample_gets_useful_vectors(tiny_corpus):
    model = fit(sl.Cells(sl.count(tiny_corpus)))
    for word, partner in ("cat", "dog"), ("king", "queen"), ("cook", "baker"):
        assert model.neighbors(word).index[0] == partner


@pytest.mark.parametrize("ridge", [0, None, 1e12])
@pytest.mark.parametrize("texts", [["a b"], ["a b a c", "alone"], ["a b c d e f g h i j"]], ids=str)
def test_a_few_words_give_finite_vectors(texts, ridge):
    model = fit(sl.Cells(sl.count(sl.Corpus.from_texts(texts))), ridge=ridge)
    assert np.isfinite(model.neighbors("a")).all()


@pytest.mark.parametrize("rate", [0, -1, "fast", None, float("nan"), 1e9])
def test_a_bad_rate_is_named(tiny_cells, rate):
    with pytest.raises(sl.InputError, match="rate"):
        fit(tiny_cells, options={"rate": rate})
