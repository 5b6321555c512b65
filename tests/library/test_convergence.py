"""Loss curves on one scale, and the optimum that is marked on them."""

import numpy as np
import pytest

import sgnslab as sl
import twins
from sgnslab import figures, paper
from sgnslab.diagnostics import convergence
from sgnslab.objectives import OBJECTIVES
from sgnslab.solvers import SOLVERS


def marks(figure):
    pairs = zip(figure.layout.annotations, figure.layout.shapes, strict=True)
    return {label.text: line.y0 for label, line in pairs}


def test_every_solver_ends_at_its_deviance_explained(tiny_cells):
    models = {name: sl.fit(tiny_cells, dim=3, solver=name, ridge=0.1) for name in SOLVERS["sgns"]}
    figure = figures.loss_curves(models, cells=tiny_cells)
    for line, model in zip(figure.data, models.values(), strict=True):
        theta = twins.logits(*model.factors)
        wanted = twins.deviance_explained(*twins.dense(tiny_cells), tiny_cells.k, theta)
        assert line.y[-1] == pytest.approx(wanted, rel=1e-5)
    assert list(marks(figure)) == ["null model", "optimum"] and marks(figure)["null model"] == 0


def test_the_optimum_is_not_where_the_fit_stopped(tiny_cells):
    x, weights = tiny_cells.responses().to_numpy(), tiny_cells.weights().to_numpy()
    wanted = tiny_cells.deviance_explained(*paper.fit(x, weights, dim=8, ridge=0.5))
    early = sl.fit(tiny_cells, dim=8, ridge=0.5, max_steps=1)
    figure = figures.loss_curves(early, cells=tiny_cells)
    assert marks(figure)["optimum"] == pytest.approx(wanted, abs=2e-3)
    assert abs(figure.data[0].y[-1] - wanted) > 0.02


def test_an_unfinished_search_is_not_called_the_optimum(tiny_cells, monkeypatch):
    monkeypatch.setattr(convergence, "MAX_STEPS", 2)
    assert convergence.optimum(tiny_cells, [sl.fit(tiny_cells, max_steps=1)]).name == "best found"


def test_each_dimension_has_its_own_optimum(tiny_cells):
    models = {dim: sl.fit(tiny_cells, dim=dim) for dim in (2, 6)}
    found = marks(figures.loss_curves(models, cells=tiny_cells))
    assert 0 < found["optimum for 2"] < found["optimum for 6"] < 1


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_every_objective_has_a_scale_on_a_table(objective):
    table = np.random.default_rng(0).poisson(np.kron(1 + 30 * np.eye(3), np.ones((4, 3))))
    cells = sl.Cells(sl.Counts.from_matrix(table), k=1)
    figure = figures.loss_curves(sl.fit(cells, objective=objective, dim=3), cells=cells)
    assert ("deviance" in figure.layout.yaxis.title.text) == (objective == "sgns")
    assert figure.data[0].y[-1] == pytest.approx(marks(figure)["optimum"], abs=0.01)


def test_fits_with_no_common_scale_are_refused(tiny_cells, tiny_model):
    with pytest.raises(sl.InputError, match="one objective"):
        other = sl.fit(tiny_cells, objective="sgns-ls")
        figures.loss_curves({"a": tiny_model, "b": other}, cells=tiny_cells)
    with pytest.raises(sl.InputError, match="these cells"):
        figures.loss_curves(tiny_model, cells=sl.Cells(tiny_cells.counts, k=2))
