import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sgnslab as sl
import strategies
from sgnslab import solvers
from sgnslab._kernels.column_sample import chances
from sgnslab._kernels.passes import loss_and_gradient
from sgnslab.solvers._shared.smooth import sgns_tile_loss
from sgnslab.solvers._shared.task import Task
from sgnslab.solvers.columns import column_pass


def passes(cells, columns, times):
    """Each of the loss and the two gradients: its estimates, and its exact value."""
    W, C = np.random.default_rng(0).normal(0, 0.5, (2, len(cells.words), 6)).astype(np.float32)
    one_pass = column_pass(Task(cells, 6, 0.0, 0, 1, 1, None, {"columns": columns}))
    drawn = zip(*(one_pass(W, C) for _ in range(times)), strict=True)
    return zip(map(np.array, drawn), loss_and_gradient(sgns_tile_loss(cells), W, C), strict=True)


@given(strategies.cells())
def test_with_every_column_the_pass_is_exact(cells):
    for [estimate], exact in passes(cells, 10_000, 1):
        assert np.linalg.norm(estimate - exact) < 1e-5 * np.linalg.norm(exact)


@pytest.mark.parametrize(("columns", "band"), [(1, 1), (40, 7), (10_000, 64)])
def test_the_width_of_a_band_changes_no_estimate(planted_cells, monkeypatch, columns, band):
    whole = [estimates for estimates, _ in passes(planted_cells, columns, 2)]
    monkeypatch.setattr("sgnslab._kernels.column_tiles.BAND", band)
    for wanted, (found, _) in zip(whole, passes(planted_cells, columns, 2), strict=True):
        assert np.linalg.norm(found - wanted) < 1e-5 * np.linalg.norm(wanted)


def test_with_few_columns_the_pass_is_unbiased(planted_cells):
    for estimates, exact in passes(planted_cells, 40, 1000):
        error = np.linalg.norm(estimates.std(axis=0, dtype=float)) / np.sqrt(1000)
        assert 0 < error < 0.05 * np.linalg.norm(exact)
        assert np.linalg.norm(estimates.mean(axis=0, dtype=float) - exact) < 3 * error


@given(st.lists(st.integers(0, 1000), min_size=1, max_size=30), st.integers(1, 30))
def test_chances_sum_to_the_size_and_follow_the_mass(mass, size):
    mass = np.array(mass, float)
    pi = chances(mass, size)
    assert pi.sum() == pytest.approx(min(size, np.count_nonzero(mass)))
    assert (np.diff(pi[np.argsort(mass)]) >= 0).all()
    assert ((pi > 0) == (mass > 0)).all()


@pytest.mark.parametrize("columns", [0, 2.5, "many"])
def test_a_bad_number_of_columns_is_named(planted_cells, columns):
    with pytest.raises(sl.InputError, match="columns"):
        sl.fit(planted_cells, solver="columns", options={"columns": columns})


def test_it_nears_the_exact_fit_and_repeats_on_any_threads(planted_cells, planted_model):
    options = {"solver": "columns", "max_steps": 60, "options": {"columns": 100}}
    one, two = (sl.fit(planted_cells, threads=threads, **options) for threads in (1, 2))
    np.testing.assert_array_equal(one.word_vectors, two.word_vectors)
    found, exact = (planted_cells.deviance_explained(*m.factors) for m in (one, planted_model))
    assert found > exact - 0.03


def test_a_loss_that_rises_and_falls_back_is_not_taken_for_convergence(planted_cells):
    whole, early = (sl.fit(planted_cells, solver="columns", tol=tol) for tol in (0, 5e-3))
    full, found = (planted_cells.deviance_explained(*model.factors) for model in (whole, early))
    assert found > full - 0.01


def test_a_large_vocabulary_gets_it_by_default_and_exact_stays_exact(planted_cells, monkeypatch):
    monkeypatch.setattr(solvers, "LARGE_VOCABULARY", 100)

    def solver(**options):
        return sl.fit(planted_cells, max_steps=1, **options).settings["solver"]

    assert solver() == "columns"
    assert solver(solver="exact") == solver(options={"weighted": False}) == "exact"
