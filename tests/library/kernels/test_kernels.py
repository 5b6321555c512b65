"""Each fast loss, gradient and product beside its dense twin."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.special import expit

import sgnslab as sl
import strategies
import twins
from sgnslab._kernels.least_squares import Quadratic, improve_rows
from sgnslab._kernels.linalg import balanced
from sgnslab._kernels.logistic import logistic_cells
from sgnslab._kernels.passes import TILE_WIDTH, loss_and_gradient
from sgnslab._kernels.sparse_rows import plus_transpose
from sgnslab._kernels.truncated_svd import sparse_product
from sgnslab.objectives import OBJECTIVES
from sgnslab.objectives.sgns import negative_sampling_objective
from sgnslab.solvers import SOLVERS
from sgnslab.solvers._shared.smooth import sgns_tile_loss


def factors(cells, seed=0, scale=1.0, dim=5):
    shape = 2, len(cells.words), dim
    return scale * np.random.default_rng(seed).standard_normal(shape, np.float32)


def check_exact_pass(cells, W, C):
    n, m = twins.dense(cells)
    loss, *gradients = loss_and_gradient(sgns_tile_loss(cells), W, C)
    assert loss == pytest.approx(twins.sgns_loss(n, m, twins.logits(W, C)), rel=1e-5)
    for fast, slow in zip(gradients, twins.sgns_gradients(n, m, W, C), strict=True):
        assert_allclose(fast, slow, atol=2e-5 * abs(slow).max())


@given(strategies.cells(), strategies.seeds)
def test_the_exact_pass_on_generated_cells(cells, seed):
    check_exact_pass(cells, *factors(cells, seed))


@pytest.mark.parametrize("scale", [0.01, 1.0, 10.0])
def test_the_exact_pass_over_several_tiles_and_extreme_logits(planted_cells, scale):
    check_exact_pass(planted_cells, *factors(planted_cells, scale=scale))


@pytest.mark.slow
def test_the_exact_pass_over_several_bands_of_columns():
    tokens = np.random.default_rng(0).integers(TILE_WIDTH + 200, size=40_000).astype(str)
    cells = sl.Cells(sl.count(sl.Corpus.from_tokens([tokens]), max_vocab=10_000))
    assert len(cells.words) > TILE_WIDTH
    check_exact_pass(cells, *factors(cells))


def test_each_cells_loss_and_slope_are_right_to_float32():
    for theta in np.linspace(-25, 25, 501, dtype=np.float32):
        for n, m in (1, 0), (0, 1):
            slope, pairs, noise, spare = np.array([[theta], [n], [m], [0]], np.float32)
            loss = logistic_cells(slope, pairs, np.float32(1), noise, spare)
            sign = m - n
            assert loss == pytest.approx(np.logaddexp(0, sign * float(theta)), rel=3e-6, abs=0)
            assert slope[0] == pytest.approx(sign * expit(sign * float(theta)), rel=3e-6, abs=0)


@given(strategies.seeds, st.integers(1, 200))
def test_a_matrix_plus_its_transpose_equals_scipys(seed, size):
    matrix = sparse.random_array((size, size), density=0.05, format="csr", rng=seed)
    found, expected = plus_transpose(matrix, 2), matrix + matrix.T
    for part in "data", "indices", "indptr":
        assert_array_equal(getattr(found, part), getattr(expected, part))


@given(strategies.cells(), strategies.seeds)
def test_the_librarys_two_routes_to_the_objective_agree(cells, seed):
    W, C = factors(cells, seed)
    expected = pytest.approx(cells.log_likelihood(W, C), rel=1e-9)
    assert negative_sampling_objective(cells, W, C) == expected


@given(strategies.cells(), strategies.seeds)
def test_each_objectives_loss(cells, seed):
    W, C = factors(cells, seed)
    (n, m), theta = twins.dense(cells), twins.logits(W, C)
    sppmi = np.maximum(twins.shifted_pmi(n, cells.k, cells.smoothing), 0)
    for name, loss in (
        ("sgns", twins.sgns_loss(n, m, theta)),
        ("sgns-ls", twins.least_squares_loss(n, m, theta)),
        ("svd", np.sum((sppmi - theta) ** 2)),
    ):
        assert OBJECTIVES[name].loss(cells, W, C) == pytest.approx(loss, rel=1e-9)


def test_a_least_squares_sweep_solves_each_words_regression(planted_cells):
    W, C = factors(planted_cells, scale=0.3)
    n, m = twins.dense(planted_cells)
    n_wc = planted_cells.counts.matrix.astype(np.float32)
    loss = Quadratic(n_wc, n_wc.data, planted_cells.k_n_w, planted_cells.noise)
    solved, change = improve_rows(loss, W, C, 2.0, threads=2, steps=8)
    expected = [
        np.linalg.solve(C.T * (n[w] + m[w]) @ C + 2 * np.eye(5), n[w] @ C) for w in range(len(n))
    ]
    assert_allclose(solved, expected, atol=1e-5)
    after, at_zero = (twins.least_squares_loss(n, m, t) for t in (twins.logits(solved, C), 0))
    assert change == pytest.approx(after - at_zero, rel=1e-3)


def test_balancing_keeps_the_product_and_evens_the_factors(planted_cells):
    W, C = factors(planted_cells)
    even_w, even_c = balanced(30 * W, C / 30)
    assert_allclose(twins.logits(even_w, even_c), twins.logits(W, C), atol=1e-4)
    assert_allclose(even_w.T @ even_w, even_c.T @ even_c, atol=1e-2)


def test_the_sparse_product_equals_scipys(planted_cells):
    matrix, (W, _) = planted_cells.counts.matrix.astype(np.float32), factors(planted_cells, dim=70)
    assert_allclose(
        sparse_product([matrix[:50], matrix[50:]], W, threads=2), matrix @ W, rtol=1e-4, atol=1e-2
    )


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_the_number_of_threads_changes_nothing(planted_corpus, objective):
    def vectors(threads):
        cells = sl.Cells(sl.count(planted_corpus, threads=threads))
        return sl.fit(cells, objective=objective, dim=8, threads=threads).word_vectors

    assert_array_equal(vectors(1), vectors(3))


def test_the_ways_that_save_memory_change_no_result(planted_corpus, planted_model, monkeypatch):
    exact = sl.count(planted_corpus)
    monkeypatch.setattr("sgnslab._kernels.windows.MOST_WORDS_IN_FLOAT64", 10)
    monkeypatch.setattr("sgnslab.solvers._shared.start.MOST_HELD", 10)
    counts = sl.count(planted_corpus)
    assert counts.matrix.dtype == np.float32
    assert sl.count(planted_corpus, subsample=None).matrix.dtype == np.float64
    np.testing.assert_allclose(counts.matrix.toarray(), exact.matrix.toarray(), rtol=1e-6)
    np.testing.assert_allclose(counts.n_w, exact.n_w, rtol=1e-6)
    found, wanted = (each.history["loss"] for each in (sl.fit(sl.Cells(counts)), planted_model))
    np.testing.assert_allclose(found.iloc[[0, -1]], wanted.iloc[[0, -1]], rtol=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("objective", "solver"), [(name, solver) for name in SOLVERS for solver in SOLVERS[name]]
)
def test_every_solver_takes_float32_counts(planted_cells, monkeypatch, objective, solver):
    monkeypatch.setattr("sgnslab._kernels.windows.MOST_WORDS_IN_FLOAT64", 10)
    small = sl.Cells(sl.count(planted_cells.counts.corpus))
    options = {"objective": objective, "solver": solver, "dim": 4, "max_steps": 2, "threads": 1}
    found, wanted = (sl.fit(c, **options).history["loss"] for c in (small, planted_cells))
    np.testing.assert_allclose(found, wanted, rtol=0.01)
