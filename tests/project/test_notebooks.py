"""The notebooks run, their exercises mark answers rightly, and what is stored is fit to publish."""

import re
import runpy

import nbformat
import numpy as np
import pytest

from manual import ROOT
from sgnslab.homework.exercises import HINTS, check
from sgnslab.homework.mistakes import MISTAKES

FOLDER = ROOT / "notebooks"


def number(path):
    return path.name.partition("_")[0]


NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"), key=lambda path: int(number(path)))
refresh = runpy.run_path(FOLDER / "refresh.py")
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)

# What each notebook's prose says of its results, run after its last cell.
CLAIMS = {
    "1": "assert (weight > 0).all() and n[row['cat'], row['crown']] == 0",
    "2": """
assert explained == sorted(explained) and explained[1] > 0.7 * explained[2]
assert np.isclose(cells.log_likelihood(*twin.factors), cells.log_likelihood(W, C), rtol=1e-12)
assert set(twin.neighbors("iraq", 6).index) != set(model.neighbors("iraq", 6).index)
""",
    "3": """
points = figures.fitted_against_target(cells[5], models[5]).data[0]  # lightest first
miss = np.abs(points.x - points.y)
assert miss[-100:].mean() < miss[:100].mean() / 2
""",
    "4": """
sgns, least_squares = ranking["score"][:2]
assert abs(sgns - least_squares) < 0.02 and min(sgns, least_squares) > baseline + 0.05
assert similarity["low"].max() < similarity["high"].min()
""",
    "5": """
error = {name: np.mean((guess - X)[hidden] ** 2) for name, guess in guesses.items()}
assert max(error, key=error.get) == "column means"
assert np.mean(filled["ordinary PCA"] < 0) > 0.05 and filled["logistic PCA"].min() >= 0
""",
    "6": "assert sl.load_model('output/model.npz').words == counts.words",
    "7": """
assert same > 0.8 and abs(layout["x"].reset_index(drop=True).corr(year)) > 0.8
assert eras.nearest(eras.infer(text)).index[0] == eras.documents[-1]
""",
    "8": """
assert "internet" not in model and eras.p_value < 0.01 and parties.p_value > 0.05
assert parties.interval[1] > 0.2
""",
    "9": """
misses = losses.iloc[:, 2:].sub(losses["simulated"], axis=0).div(losses["standard error"], axis=0)
assert misses["SGNS, k = B − 1"].abs().max() < 3 and misses["SGNS, k = B"].min() > 30
assert np.allclose(gaps["sigmoid"], -np.log(3), atol=0.06)
assert np.ptp(gaps["softmax"].to_numpy(), axis=1).max() < 0.1 < np.ptp(gaps["softmax"].mean(axis=1))
assert fitted_map["x"].corr(real_map["x"]) > 0.7 and min(explained.values()) > 0.5
""",
    "10": """
assert errors["trials"] < errors["equal weights"] / 2
assert 0 < np.diff([cells.deviance_explained(*m.factors) for m in (sampled, model)]) < 0.05
assert np.allclose(explained["with biases"][:-1], explained["without biases"][1:], atol=0.01)
assert all(word == context for word, context in worst.index[:3])
""",
}


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def verdicts(text):
    return dict(re.findall(r"Exercise (\d+\.\d): (correct|not right yet|not answered yet)", text))


def all_of(path, verdict):
    return {name: verdict for name in HINTS if name.startswith(f"{number(path)}.")}


def solve(path, check):
    page = (FOLDER / "solutions" / f"{path.stem}.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.S)), {"np": np, "check": check})


def test_every_exercise_has_its_notebook():
    assert {*map(number, NOTEBOOKS)} == {name.partition(".")[0] for name in HINTS}


@each_notebook
@pytest.mark.slow
def test_runs_unanswered_and_its_claims_hold(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(CLAIMS[number(path)]))
    refresh["execute"](notebook, tmp_path)
    shown = outputs(notebook)
    assert [output.text for output in shown if output.get("name") == "stderr"] == []
    assert any(refresh["PLOTLY"] in output.get("data", {}) for output in shown)
    printed = "".join(output.get("text", "") for output in shown)
    assert verdicts(printed) == all_of(path, "not answered yet")


@each_notebook
def test_stored_outputs_are_small_still_pictures_and_text(path):
    notebook = nbformat.read(path, as_version=4)
    kinds = {kind for output in outputs(notebook) for kind in output.get("data", {})}
    assert "image/png" in kinds
    assert kinds <= {"image/png", "text/html", "text/plain"}
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    assert not re.search(r"site-packages|it/s\]|stderr", path.read_text(encoding="utf-8"))
    assert path.stat().st_size < 250_000


@each_notebook
def test_every_solution_passes(path, capsys):
    solve(path, check)
    assert verdicts(capsys.readouterr().out) == all_of(path, "correct")


@each_notebook
@pytest.mark.parametrize("spoil", [lambda a: a * 1.02, np.negative, lambda a: [a, a], str.upper])
def test_a_wrong_answer_fails_and_is_not_told_the_right_one(path, spoil, capsys):
    def spoiled(name, function=None, **numbers):
        if function:
            check(name, lambda *arguments: spoil(function(*arguments)))
        else:
            last, value = numbers.popitem()
            check(name, **numbers, **{last: "?" if spoil is str.upper else spoil(value)})

    solve(path, spoiled)
    printed = capsys.readouterr().out
    assert verdicts(printed) == all_of(path, "not right yet")
    for name, rest in re.findall(r"Exercise (\S+): not right yet\. (.*)", printed):
        assert rest in [HINTS[name], *MISTAKES.get(name, {})] or rest.startswith("It raised")


@pytest.mark.slow
def test_notebook_6_reads_the_readers_own_files(tmp_path):
    (tmp_path / "my_corpus").mkdir()
    for name, text in {"a": "The cat sat on the mat.", "b": "A dog lay by the door."}.items():
        (tmp_path / "my_corpus" / f"{name}.txt").write_text(text)
    refresh["execute"](nbformat.read(NOTEBOOKS[5], as_version=4), tmp_path)
    assert "door" in (tmp_path / "output" / "vectors.csv").read_text()


@pytest.mark.slow
def test_a_bar_shows_only_after_the_delay(tmp_path):
    fit = """
import sgnslab as sl
sl._display.DELAY = {}
sl.fit(sl.Cells(sl.count(sl.load_sample("tiny"))), on_step=lambda _: __import__("time").sleep(0.06),
       max_steps=4);
"""
    cells = [nbformat.v4.new_code_cell(fit.format(delay)) for delay in (1000, 0.001)]
    refresh["execute"](nbformat.v4.new_notebook(cells=cells), tmp_path)
    assert cells[0].outputs == []
    assert any("Fitting" in output.data["text/plain"] for output in cells[1].outputs)
