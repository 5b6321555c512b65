"""Counts made by hand need not be symmetric, so no solver may take a row for a column."""

import numpy as np
import pytest

import sgnslab as sl
from sgnslab.objectives import objective_of
from sgnslab.solvers import SOLVERS

METHODS = [(name, solver) for name in SOLVERS for solver in SOLVERS[name] if solver != "sampled"]


@pytest.fixture(scope="module")
def cells():
    random = np.random.default_rng(0)
    theta = random.normal(size=(40, 2)) @ random.normal(size=(2, 40)) / 2
    sizes = np.outer(np.geomspace(1, 10, 40), np.geomspace(10, 1, 40))
    n_wc = random.poisson(sizes * np.exp(theta))
    return sl.Cells(sl.Counts([f"w{i}" for i in range(40)], n_wc, n_wc.sum(axis=1), None, {}), k=1)


@pytest.mark.parametrize(("objective", "solver"), METHODS)
def test_a_solver_lowers_the_loss_of_the_counts_as_given(cells, objective, solver):
    options = {"x_max": 10} if objective == "glove" else None
    model = sl.fit(cells, objective=objective, solver=solver, dim=5, options=options)
    goal = objective_of(model.settings)
    loss = goal.cell_losses(cells.block(slice(None)), model.fitted(slice(None))).sum()
    assert model.history["loss"].iloc[-1] == pytest.approx(loss, rel=1e-3)
    assert loss < goal.null_loss(cells)
