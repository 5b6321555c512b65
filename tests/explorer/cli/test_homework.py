"""Handing the notebooks out, and marking what comes back."""

import nbformat
import pandas as pd
import pytest
from nbformat import v4

from manual import ROOT

RIGHT = """
from sgnslab.homework import check
import numpy as np
check("3.3", lambda x: np.maximum(np.log(x / (1 - x)), 0))
"""


def test_notebooks_are_written_without_solutions_and_answers_are_kept(command, tmp_path):
    assert command("notebooks week")[0] == 0
    written = sorted((tmp_path / "week").iterdir())
    assert [path.name for path in written] == sorted(p.name for p in ROOT.glob("notebooks/*.ipynb"))
    for path in written:
        text = "".join(cell.source for cell in nbformat.read(path, as_version=4).cells)
        assert "**Your answer:**" in text
        assert "](../" not in text and "from exercises" not in text
    written[0].write_text("my answers")
    assert "Kept" in command("notebooks week")[1]
    assert written[0].read_text() == "my answers"


@pytest.mark.slow
def test_a_notebook_that_hangs_or_fails_does_not_stop_the_rest(command, tmp_path):
    pytest.importorskip("ipykernel")
    handed_in = {
        "right": [RIGHT],
        "wrong": [RIGHT.replace("1 - x", "2 - x")],
        "boasts": [f"print('Exercise 3.3: correct.')\nif False: exec('''{RIGHT}''')"],
        "hangs": ["while True: pass", RIGHT],
        "fails": ["1 / 0", RIGHT],
        "dies": ["import os; os._exit(1)", RIGHT],
    }
    (folder := tmp_path / "in").mkdir()
    for name, sources in handed_in.items():
        cells = [*map(v4.new_code_cell, sources), v4.new_markdown_cell("**Your answer:** =1+1")]
        nbformat.write(v4.new_notebook(cells=cells), folder / f"{name}.ipynb")
    (folder / "damaged.ipynb").write_text("{")
    status, _, said = command("mark in -o points.csv --timeout 3")
    assert status == 0 and "students' code" in said
    table = pd.read_csv("points.csv", index_col=0).rename(lambda name: name.partition(".")[0])
    assert set(table.index[table["points"] == 1]) == {"right", "hangs", "fails", "dies"}
    assert set(table["faults"].dropna().index) == {"hangs", "fails", "dies", "damaged"}
    assert table.loc["right", "out of"] == 3
    assert table.loc["right", "interpretation"] == "'=1+1"
