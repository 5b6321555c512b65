"""Rows and columns may be different things, so no solver may take a row for a column."""

import numpy as np
import pytest

import sgnslab as sl
from sgnslab import paper, solvers
from sgnslab.objectives import objective_of
from sgnslab.solvers import SOLVERS

METHODS = [
    *((name, solver, {}) for name in SOLVERS for solver in SOLVERS[name] if solver != "sampled"),
    ("sgns", "exact", {"weighted": False}),
    ("glove", "als", {"biases": False}),
]


def planted(rows, columns, pairs, strength=1.0):
    """Whole counts whose log rates have rank 2, beside their margins."""
    random = np.random.default_rng(0)
    theta = strength * random.normal(size=(rows, 2)) @ random.normal(size=(2, columns)) / 2**0.5
    rates = np.outer(np.geomspace(1, 5, rows), np.geomspace(5, 1, columns)) * np.exp(theta)
    return random.poisson(pairs * rates / rates.sum())


def cells_of(n_wc, **settings):
    return sl.Cells(sl.Counts.from_matrix(n_wc), **settings)


@pytest.mark.parametrize("shape", [(40, 40), (300, 12), (12, 300), (60, 4)], ids=str)
@pytest.mark.parametrize(("objective", "solver", "options"), METHODS, ids=str)
def test_a_solver_lowers_the_loss_of_the_counts_as_given(shape, objective, solver, options):
    n_wc = planted(*shape, 20_000)
    n_wc[1], n_wc[:, 2] = 0, 0
    cells, method = cells_of(n_wc, k=1), {"objective": objective, "solver": solver}
    model = sl.fit(cells, dim=4, max_steps=6, options=options, **method)
    again = sl.fit(cells, start=model, max_steps=2, options=options, **method)
    goal = objective_of(model.settings)
    for each in model, again:
        loss = goal.cell_losses(cells.block(slice(None)), each.fitted(slice(None))).sum()
        assert each.history["loss"].iloc[-1] == pytest.approx(loss, rel=1e-3, abs=1e-2)
        assert loss < goal.null_loss(cells)


def test_the_default_solver_reaches_the_papers_optimum():
    n_wc = planted(25, 9, 3000)
    x, weights = paper.responses_and_weights(n_wc, k=2)
    W, C = paper.fit(x, weights, dim=3, ridge=1)
    model = sl.fit(cells_of(n_wc, k=2, smoothing=1), dim=3, ridge=1, tol=1e-9)
    np.testing.assert_allclose(model.fitted(slice(None)), W @ C.T, atol=0.02)


def test_the_number_of_cells_chooses_the_solver(monkeypatch):
    monkeypatch.setattr(solvers, "LARGE_VOCABULARY", 30)
    fits = (sl.fit(cells_of(planted(*shape, 9000))) for shape in [(100, 5), (20, 100)])
    chosen = [(model.settings["solver"], model.settings["dim"]) for model in fits]
    assert chosen == [("exact", 5), ("columns", 20)]


@pytest.mark.parametrize("size", [(20, 15, 500), (120, 60, 6000), (60, 40, 2_000_000)], ids=str)
def test_the_default_ridge_predicts_left_out_pairs_about_as_well_as_any(size):
    n_wc = planted(*size)
    kept = np.random.default_rng(1).binomial(n_wc, 0.8)
    cells, left_out = cells_of(kept), cells_of(n_wc - kept)
    model = sl.fit(cells)
    others = (sl.fit(cells, ridge=model.settings["ridge"] * by, max_steps=30) for by in (0.1, 2))
    best = max(left_out.deviance_explained(*other.factors) for other in others)
    assert left_out.deviance_explained(*model.factors) > max(best - 0.02, 0)


@pytest.mark.parametrize("objective", SOLVERS)
def test_counts_scaled_to_fractions_give_the_same_fit(objective):
    n_wc = planted(30, 20, 3000)
    whole, scaled = (
        sl.fit(cells_of(n_wc * by, k=1), objective=objective, dim=3) for by in (1, 1e-7)
    )
    shift = np.log(1e-7) if objective in ("glove", "softmax") else 0
    np.testing.assert_allclose(
        scaled.fitted(slice(None)) - shift, whole.fitted(slice(None)), 0, 0.1
    )


@pytest.mark.parametrize("by", [1, 1e-8])
@pytest.mark.parametrize("objective", ["sgns", "glove"])
def test_huge_counts_keep_their_weak_associations(objective, by):
    cells = cells_of(by * planted(8, 6, 1e8, strength=0.1), smoothing=1)
    model = sl.fit(cells, objective=objective)
    target = objective_of(model.settings).target(cells.block(slice(None)))
    np.testing.assert_allclose(model.fitted(slice(None)), target, atol=0.02)


@pytest.mark.parametrize("n_wc", [[[1, 1], [1, 1]], [[5, 3], [2, 6]], [[3, 1, 2]], [[3], [1]]])
def test_a_tiny_table_is_no_worse_than_the_null_model(n_wc):
    assert sl.fit(cells_of(n_wc)).stop_reason == "converged"
