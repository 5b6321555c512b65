"""GloVe, the softmax, the unweighted logistic PCA and SPPMI rows, against their dense twins."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit

import sgnslab as sl
import twins
from sgnslab._kernels.logistic import unweighted_loss
from sgnslab.diagnostics import matrices
from sgnslab.objectives import objective_of
from sgnslab.objectives.sgns import response_matrix
from sgnslab.solvers.multinomial import softmax_tile

RIVALS = [
    pytest.param({"objective": "glove"}, id="glove"),
    pytest.param({"objective": "glove", "options": {"biases": False}}, id="glove-no-biases"),
    pytest.param({"objective": "softmax"}, id="softmax"),
    pytest.param({"options": {"weighted": False}}, id="unweighted"),
]
EVERY = slice(None)


def loss_and_slopes(cells, model):
    """The twin's loss and ∂loss/∂θ, halved for GloVe, whose ridge has no half."""
    (n, m), theta = twins.dense(cells), model.fitted(EVERY)
    if model.settings["objective"] == "glove":
        return twins.glove_loss(n, theta, 10), twins.glove_slopes(n, theta, 10) / 2
    if model.settings["objective"] == "softmax":
        return twins.softmax_loss(n, theta), twins.softmax_slopes(n, theta)
    x = n / (n + m)
    return twins.sgns_loss(x, 1 - x, theta), expit(theta) - x


@pytest.mark.parametrize("rival", RIVALS)
def test_the_reported_loss_is_the_twins(planted_cells, rival):
    model = sl.fit(planted_cells, dim=6, max_steps=3, **rival)
    expected, _ = loss_and_slopes(planted_cells, model)
    assert model.history["loss"].iloc[-1] == pytest.approx(expected, rel=1e-3)
    loss = objective_of(model.settings).loss(planted_cells, *model.biased_factors)
    assert loss == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("rival", RIVALS)
def test_a_long_fit_ends_where_the_twins_gradient_is_zero(tiny_cells, rival):
    model = sl.fit(tiny_cells, dim=3, ridge=0.05, tol=0, max_steps=400, **rival)
    (W, C), (_, slopes) = model.factors, loss_and_slopes(tiny_cells, model)
    assert np.abs(W).max() > 0.3
    assert_allclose(slopes @ C, -0.05 * W, atol=0.01)
    assert_allclose(slopes.T @ W, -0.05 * C, atol=0.01)
    if model.context_biases is not None:
        assert_allclose([slopes.sum(axis=0), slopes.sum(axis=1)], 0, atol=1e-3)


@pytest.mark.parametrize("scale", [1, 30])
def test_the_kernels_equal_their_twins(planted_cells, scale):
    n_wc, (n, m) = planted_cells.counts.matrix, twins.dense(planted_cells)
    theta = scale * np.random.default_rng(0).standard_normal(n.shape, np.float32)
    exact, where = theta.astype(np.float64), (n_wc.indices, n_wc.indptr)

    tile, biases = theta.copy(), np.zeros(len(n), np.float32)
    loss = softmax_tile(tile, theta.max(axis=1), n_wc.data, *where, biases)
    assert loss == pytest.approx(twins.softmax_loss(n, exact), rel=1e-6)
    assert_allclose(tile, twins.softmax_slopes(n, exact), rtol=1e-4, atol=1e-2)
    assert_allclose(np.exp(exact + biases[:, None]).sum(axis=1), n.sum(axis=1), rtol=1e-4)

    tile, x = theta.copy(), n / (n + m)
    loss = unweighted_loss(response_matrix(planted_cells)).kernel((slice(0, len(n)),) * 2, tile)
    assert loss == pytest.approx(twins.sgns_loss(x, 1 - x, exact), rel=1e-5)
    assert_allclose(tile, expit(exact) - x, atol=1e-5)


@pytest.mark.parametrize("rival", RIVALS)
def test_at_full_rank_seen_cells_have_no_residual(tiny_cells, rival):
    model = sl.fit(tiny_cells, ridge=0, tol=0, max_steps=300, **rival)
    residuals = matrices.for_words("residuals", tiny_cells, tiny_cells.words, model).values
    seen = tiny_cells.counts.matrix.toarray() > 0
    assert_allclose(residuals[seen], 0, atol=0.02)
    assert np.isnan(residuals[~seen]).all() == (
        "objective" in rival
    )  # GloVe and the softmax fit logs


@pytest.mark.parametrize("rival", RIVALS[:3])
def test_negatives_play_no_part_in_glove_or_softmax(planted_counts, rival):
    first, second = (
        sl.fit(sl.Cells(planted_counts, k=k, smoothing=smoothing), dim=6, **rival)
        for k, smoothing in ((1, 1), (20, 0.5))
    )
    assert_array_equal(first.fitted(EVERY), second.fitted(EVERY))


@pytest.mark.parametrize("rival", RIVALS)
def test_a_saved_model_keeps_its_biases_and_can_be_continued(planted_cells, rival, tmp_path):
    model = sl.fit(planted_cells, dim=6, **rival)
    model.save(tmp_path / "m.npz")
    loaded, rows = sl.load_model(tmp_path / "m.npz"), np.arange(9)
    assert_array_equal(loaded.fitted(EVERY), model.fitted(EVERY))
    assert_allclose(loaded.fitted_pairs(rows, rows + 1), model.fitted(rows, rows + 1).diagonal())
    more = sl.fit(planted_cells, start=loaded, max_steps=1, **rival)
    assert more.history["loss"].iloc[0] == pytest.approx(model.history["loss"].iloc[-1], rel=0.01)


@pytest.mark.slow
@pytest.mark.parametrize("rival", RIVALS)
@pytest.mark.parametrize("ridge", [0, None])
@pytest.mark.parametrize("dim", [1, 2, None])
@pytest.mark.parametrize("texts", [["a b c"], ["a b c d e f g h i j"], ["a b a", "alone"]], ids=str)
def test_a_few_words_give_finite_values(texts, dim, ridge, rival):
    cells = sl.Cells(sl.count(sl.Corpus.from_texts(texts)))
    assert np.isfinite(sl.fit(cells, dim=dim, ridge=ridge, **rival).fitted(EVERY)).all()


@pytest.mark.parametrize(
    ("objective", "name", "value"),
    [("glove", "x_max", 0), ("glove", "biases", "no"), ("sgns", "weighted", 2)],
)
def test_a_bad_option_is_named(tiny_cells, objective, name, value):
    with pytest.raises(sl.InputError, match=name):
        sl.fit(tiny_cells, objective=objective, options={name: value})


def test_sppmi_rows_are_an_embedding(planted_counts):
    cells = sl.Cells(planted_counts, k=1)
    rows, some = sl.sppmi(cells), np.array([3, 0, 40])
    dense = np.maximum(twins.shifted_pmi(twins.dense(cells)[0], 1, 0.75), 0)
    assert_allclose(rows.fitted(some), dense[some], atol=1e-6)
    assert_allclose(rows.cosines(some), twins.cosines(dense)[some], atol=1e-6)
    nearest = np.argsort(-twins.cosines(dense)[40])[1]
    assert rows.neighbors(cells.words[40]).index[0] == cells.words[nearest]
