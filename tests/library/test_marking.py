"""Marking loses no answer and no point, whatever a notebook does."""

import _thread
import threading
import time

import nbformat
import numpy as np
import psutil
import pytest
from nbformat import v4
from scipy.special import expit

from manual import ROOT
from sgnslab.homework import check, marking
from sgnslab.homework.answers import written_answer
from sgnslab.homework.exercises import HINTS
from sgnslab.homework.mistakes import MISTAKES

SETUP = "from sgnslab.homework import check\nimport numpy as np"
DEFINE = "def f(x):\n    return np.maximum(np.log(x / (1 - x)), 0)"
CHECK = 'check("3.3", f)'


def handout(path):
    return [(cell.cell_type, cell.source) for cell in nbformat.read(path, as_version=4).cells]


def hand_in(path, *sources):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(v4.new_notebook(cells=[*map(v4.new_code_cell, sources)]), path)


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda p: p.stem)
def test_the_answer_is_found_wherever_it_was_typed(path):
    *before, question, prompt = handout(path)
    said = "It is rare, so it's light."
    typed = ("markdown", said)
    assert written_answer([*before, question, prompt]) == ""
    for ending in (
        [question, ("markdown", f"**Your answer:** {said}")],
        [question, ("markdown", f"**Your answer:** …\n\n{said}")],
        [question, ("markdown", f"Your answer: {said} …")],
        [question, typed],
        [question, prompt, typed, ("code", CHECK), ("code", "x = 1"), ("code", "")],
        [question, typed, prompt],
        [typed, question, prompt],
        [("markdown", f"{question[1]}\n\n{said}"), prompt],
        [question, prompt, ("raw", said)],
        [question, prompt, ("code", said)],
        [typed],
    ):
        assert written_answer([*before, *ending]) == said
    headed = f"**{path.name[0]}.4 My answer.** {said}"
    assert written_answer([*before, question, ("markdown", headed)]) == headed
    for code in (f"# {said}", f'print("{said}")'):
        assert written_answer([*before, question, prompt, ("code", code)]) == code


def test_each_usual_mistake_has_its_own_hint(capsys):
    for exercise, mistakes in MISTAKES.items():
        for hint, mistake in mistakes.items():
            check(exercise, mistake)
            assert capsys.readouterr().out == f"Exercise {exercise}: not right yet. {hint}\n"
    check("2.1", lambda w, c, N: (expit(w @ c) - 1) * c + sum(expit(w @ n) * n for n in N))
    assert "gradient of the loss" in capsys.readouterr().out
    check("2.1", lambda w, c, N: expit(-w @ c) * c - np.mean([expit(w @ n) * n for n in N], 0))
    assert "averages the negatives. Each" in capsys.readouterr().out
    check("2.1", lambda w, c, N: w)
    assert HINTS["2.1"] in capsys.readouterr().out


@pytest.mark.slow
def test_no_cell_costs_the_later_points(tmp_path, monkeypatch):
    pytest.importorskip("ipykernel")
    monkeypatch.setattr("sgnslab.homework.kernel.MOST_BYTES", 1e9)
    monkeypatch.setattr("sgnslab.homework.kernel.TO_OBEY", 1)
    hand_in(
        tmp_path / "endless.ipynb",
        SETUP,
        f"{DEFINE}\nsum(range(10**12))",
        "while True: print('x' * 10_000)",
        "input()",
        CHECK,
        'check("3.3", lambda x: x)',
    )
    hand_in(tmp_path / "dies.ipynb", SETUP, DEFINE, "import os; os._exit(1)", "exit()", CHECK)
    table = marking.mark(tmp_path, seconds=2, at_once=2)
    assert table["points"].tolist() == [1, 1]
    assert table["faults"].tolist() == [
        "Cell 3 ended Python. Cell 4 ended Python.",
        "Cell 2 ran for over 2 s. Cell 3 ran for over 2 s. Cell 4 asked for input.",
    ]


@pytest.mark.slow
def test_files_beside_a_notebook_are_read_and_left_alone(tmp_path, monkeypatch):
    pytest.importorskip("ipykernel")
    monkeypatch.setattr("sgnslab.homework.kernel.MOST_BYTES", 1e9)
    hand_in(
        tmp_path / "a" / "week" / "own.ipynb",
        f"{SETUP}\nfrom mine import f\nimport os",
        "assert open('../data.txt').read() == 'kept'\nos.mkdir('out')",
        "open('../data.txt', 'w').write('changed')",
        "import time\nfor held in [b'x' * 10**9] * 999: time.sleep(0.1)",
        CHECK,
    )
    (tmp_path / "a" / "data.txt").write_text("kept")
    (tmp_path / "a" / "week" / "mine.py").write_text(f"import numpy as np\n{DEFINE}")
    (tmp_path / "a" / "week" / "numpy.py").write_text("raise ImportError")

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    before = contents()
    row = marking.mark(tmp_path, seconds=60, at_once=1).iloc[0]
    assert (row["points"], row["faults"]) == (1, "Cell 4 took over 1 GB of memory.")
    assert contents() == before


@pytest.mark.slow
def test_ctrl_c_stops_a_cell_that_would_not_end(tmp_path):
    pytest.importorskip("ipykernel")
    signal = tmp_path / "pid"
    announce = f"import os\nwith open({str(signal)!r}, 'w') as file: file.write(str(os.getpid()))"
    for name in "ab":
        hand_in(tmp_path / "in" / f"{name}.ipynb", announce, "sum(range(10**12))")

    def press():
        while not (signal.exists() and signal.read_text()):
            time.sleep(0.1)
        _thread.interrupt_main()

    threading.Thread(target=press, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        marking.mark(tmp_path / "in", seconds=10**6, at_once=1)
    assert not psutil.pid_exists(int(signal.read_text()))
