"""A fit that ends worse than the null model says so, and no other fit does."""

import numpy as np
import pytest

import sgnslab as sl
from sgnslab.objectives import OBJECTIVES
from sgnslab.solvers import SOLVERS

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.fixture(scope="module")
def counts():
    return sl.count(sl.load_sample("tiny"))


@pytest.mark.parametrize(
    ("k", "settings", "cause"),
    [
        (0.01, {"ridge": 0.1}, "ridge of 0.1"),
        (5, {"ridge": 100, "solver": "sampled"}, "ridge of 100"),
        (5, {"ridge": 100, "options": {"weighted": False}}, "ridge of 100"),
        (5, {"ridge": 100, "objective": "sgns-ls"}, "ridge of 100"),
        (5, {"ridge": 100, "objective": "softmax"}, "ridge of 100"),
        (5, {"solver": "adagrad", "options": {"seen_only": True}}, "seen_only"),
        (5, {"solver": "alternating", "options": {"rate": 100}, "max_steps": 20}, "too high"),
        (5, {"solver": "sampled", "options": {"epochs": 1}}, "Raise the epochs"),
        (5, {"solver": "sampled", "options": {"epochs": 20}, "max_steps": 1}, "max_steps"),
    ],
)
def test_the_warning_names_the_cause(counts, k, settings, cause):
    with pytest.warns(UserWarning, match=f"worse than the null model.*{cause}") as heard:
        model = sl.fit(sl.Cells(counts, k=k), **settings)
    assert model.stop_reason == "worse_than_null"
    assert [warning.filename for warning in heard] == [__file__]


def test_glove_without_biases_can_be_held_back_by_its_ridge(planted_cells):
    with pytest.warns(UserWarning, match="ridge of 10000"):
        sl.fit(planted_cells, objective="glove", ridge=1e4, options={"biases": False})


@pytest.mark.parametrize("k", [0.01, 0.1, 0.5])
def test_the_default_ridge_suits_a_small_k(counts, k):
    cells = sl.Cells(counts, k=k)
    assert cells.deviance_explained(*sl.fit(cells).factors) > 0.5
    assert sl.fit(cells, objective="sgns-ls", dim=2).stop_reason == "converged"


def test_the_default_ridge_suits_sparse_counts_without_weights():
    tokens = np.random.default_rng(0).integers(400, size=900).astype(str).tolist()
    cells = sl.Cells(sl.count(sl.Corpus.from_tokens([tokens]), window=1), k=1)
    assert sl.fit(cells, dim=10, options={"weighted": False}).stop_reason == "converged"


@pytest.mark.parametrize("dim", [1, None])
@pytest.mark.parametrize(
    ("objective", "solver"), [(name, solver) for name in SOLVERS for solver in SOLVERS[name]]
)
def test_ordinary_fits_do_not_warn(counts, objective, solver, dim):
    model = sl.fit(sl.Cells(counts), objective=objective, solver=solver, dim=dim)
    assert model.stop_reason in ("converged", "max_steps", "finished")


def test_a_tie_and_a_stopped_fit_do_not_warn(counts):
    assert sl.fit(sl.Cells(counts, k=1), ridge=100).stop_reason == "converged"
    stopped = sl.fit(sl.Cells(counts), ridge=100, on_step=lambda step: True)
    assert stopped.stop_reason == "stopped"


@pytest.mark.parametrize(
    "objective",
    [
        *(OBJECTIVES[name] for name in ("sgns", "sgns-ls", "softmax", "svd")),
        OBJECTIVES["sgns"].variant({"weighted": False}),
        OBJECTIVES["glove"].variant({"biases": False}),
    ],
    ids=lambda objective: objective.title,
)
def test_the_null_models_terms_give_its_loss(counts, objective):
    cells, ones = sl.Cells(counts), np.ones(len(counts.words))
    a, b = objective.null_terms(cells)
    W, C = np.column_stack([a * ones, ones]), np.column_stack([ones, b * ones])
    assert objective.loss(cells, W, C) == pytest.approx(objective.null_loss(cells), abs=1e-5)
