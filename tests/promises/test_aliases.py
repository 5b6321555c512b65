"""Release 0.1.0's module paths and objectives' flags keep working, through `sgnslab._aliases`.

`modules_0.1.0.txt` lists that release's modules, but for the insides of the explorer's lesson.
`released_style.json` holds what
`released_style.behaviour` gave under it.
"""

import json
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest

import sgnslab as sl
from processes import python
from promises import released_style
from sgnslab._aliases import MODULES
from sgnslab.objectives import OBJECTIVES
from sgnslab.solvers import SOLVERS

HERE = Path(__file__).parent
RELEASED_MODULES = (HERE / "modules_0.1.0.txt").read_text(encoding="utf-8").split()
RELEASED_BEHAVIOUR = json.loads((HERE / "released_style.json").read_text(encoding="utf-8"))
# In the order of `released_style.FLAGS`.
RELEASED_FLAGS = {
    "sgns": (False, False, True, "trials", True, "PMI − log k"),
    "sgns-ls": (False, True, True, "trials", True, "response x"),
    "glove": (True, False, False, "capped", False, "log count"),
    "softmax": (True, False, False, "counts", False, "log count"),
    "svd": (False, False, False, "equal", True, "max(PMI − log k, 0)"),
}


@pytest.mark.slow
def test_every_released_module_imports_in_a_fresh_interpreter():
    script = "".join(f"import {name}\n" for name in RELEASED_MODULES) + "print('imported')"
    assert python("-c", script).split() == ["imported"]


@pytest.mark.parametrize("old", MODULES)
def test_an_old_path_gives_the_new_module_itself(old):
    assert f"sgnslab.{old}" in RELEASED_MODULES
    module = import_module(f"sgnslab.{old}")
    assert module is import_module(f"sgnslab.{MODULES[old]}")
    assert module.__spec__.name == f"sgnslab.{MODULES[old]}"


def test_a_path_that_never_was_is_still_missing():
    with pytest.raises(ModuleNotFoundError):
        import_module("sgnslab.solvers.nothing")


@pytest.mark.slow
def test_clusters_stays_the_function_after_its_old_module_is_imported():
    script = """
import sgnslab.projection.clusters
from sgnslab.projection.clusters import clusters
print(sgnslab.projection.clusters is clusters, type(clusters).__name__)
"""
    assert python("-c", script).split() == ["True", "function"]


@pytest.mark.parametrize("name", RELEASED_FLAGS)
def test_the_flags_read_as_released(name):
    objective = OBJECTIVES[name]
    for flag, then in zip(released_style.FLAGS, RELEASED_FLAGS[name], strict=True):
        assert getattr(objective, flag) == then, flag
        if flag != "models_responses":  # the only one that a class could not be asked for
            assert getattr(type(objective), flag) == then, flag


def test_variants_have_the_flags_that_they_had():
    assert OBJECTIVES["sgns"].variant({"weighted": False}).weight_kind == "equal"
    assert OBJECTIVES["glove"].variant({"biases": False}).weight_kind == "capped"


@pytest.mark.parametrize("name", RELEASED_FLAGS)
def test_settled_fills_in_the_defaults(name, tiny_cells):
    objective = OBJECTIVES[name]
    filled = {"biases": True, "x_max": 10.0} if name == "glove" else {}
    given = {**objective.options, "other": 1}
    assert objective.settled(given, tiny_cells) == filled | {"other": 1}


@pytest.fixture
def registered():
    with patch.dict(OBJECTIVES), patch.dict(SOLVERS):
        for kind in released_style.KINDS:
            released_style.register(kind)
        yield


@pytest.mark.parametrize("kind", released_style.KINDS, ids=lambda kind: kind.__name__)
def test_an_objective_in_the_released_style_fits_scores_and_draws_as_it_did(registered, kind):
    then = RELEASED_BEHAVIOUR[kind.__name__]
    for name, now in released_style.behaviour(kind).items():
        is_number = isinstance(now, float)
        assert now == (pytest.approx(then[name], 0.01, 0.005) if is_number else then[name]), name


@pytest.mark.parametrize("kind", released_style.KINDS, ids=lambda kind: kind.__name__)
def test_evaluate_takes_an_objective_in_the_released_style(registered, kind, tiny_corpus):
    counts = sl.count(tiny_corpus)
    model = sl.fit(sl.Cells(counts, smoothing=1), objective=kind.__name__, max_steps=1000, tol=0)
    scores = sl.evaluate(model, left_out=tiny_corpus)
    assert len(scores) > 0


def test_an_own_settled_gets_the_options_and_may_refuse_them(registered, tiny_cells):
    model = sl.fit(tiny_cells, objective="LogCounts", options={"little": 2})
    assert model.settings["options"] == {"little": 2}
    with pytest.raises(sl.InputError, match="little must be positive"):
        sl.fit(tiny_cells, objective="LogCounts", options={"little": -1})
