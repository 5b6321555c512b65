"""Every example in the manual runs, page by page in a folder of its own, and every link leads on.

A comment that begins with → lists words and rounded numbers that its line must give.
"""

import ast
import shutil
from pathlib import Path
from unittest.mock import patch
from urllib.parse import unquote, urlsplit

import nbformat
import pandas as pd
import pytest
from nbformat import v4

from manual import PAGES, RESULT, ROOT, anchors, check_result, examples, links
from sgnslab.objectives import OBJECTIVES
from sgnslab.samples import sample_texts
from sgnslab.solvers import SOLVERS
from sgnslab.views.boards import PARTS
from sgnslab_explorer.app import jobs
from sgnslab_explorer.app.jobs import table
from sgnslab_explorer.app.launch import warming
from sgnslab_explorer.app.panels import waiting
from terminal import Terminal, is_benchmark, words_of


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def is_run_elsewhere(words):
    """The tests themselves; and the benchmarks, which `test_benchmarks.py` runs in miniature."""
    return words[0] == "pytest" or is_benchmark(words)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with small versions of the files that examples name."""
    monkeypatch.chdir(tmp_path)
    texts = sample_texts("planted")
    Path("book.txt").write_text("\n\n".join(texts), encoding="utf-8")
    pd.DataFrame({"speaker": "A", "transcript": texts}).to_csv("talks.csv", index=False)
    Path("notebooks").mkdir()
    shutil.copy(ROOT / "notebooks/refresh.py", "notebooks")
    figure = "import plotly.graph_objects as go\ngo.Figure(go.Bar(y=[1, 2]))"
    nbformat.write(v4.new_notebook(cells=[v4.new_code_cell(figure)]), "notebooks/small.ipynb")
    shutil.copytree("notebooks", "handed_in")


@pytest.fixture
def own_tables(tmp_path, monkeypatch):
    """What examples add to the library's tables, or to either cache, goes with their page."""
    monkeypatch.setenv("SGNSLAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(jobs, "TABLE", table.JobTable())
    monkeypatch.setattr(waiting, "TABLE", jobs.TABLE)
    with patch.dict(OBJECTIVES), patch.dict(SOLVERS), patch.dict(PARTS):
        yield


def run_python(example, page, names):
    """Run a block a statement at a time, with the page's own line numbers in any traceback."""
    source = "\n" * (example.line - 1) + example.code
    lines, checked = source.splitlines(), 0
    for statement in ast.parse(source).body:
        last_line = lines[statement.end_lineno - 1]
        if RESULT in last_line and isinstance(statement, ast.Expr):
            value = eval(compile(ast.Expression(statement.value), page, "eval"), names)
            check_result(last_line, str(value))
            checked += 1
        else:
            exec(compile(ast.Module([statement], []), page, "exec"), names)
    assert checked == source.count(RESULT), f"{page}: → must follow a top-level expression"


@pytest.mark.parametrize("page", PAGES, ids=name_of)
@pytest.mark.slow
def test_every_example_runs(page, folder, own_tables, short_lesson, monkeypatch):
    # The whole of `sgnslab warm` is slow. Here it does one task, which needs no UMAP.
    task = "Scores", dict(warming.tasks())["Scores"]
    monkeypatch.setattr(warming, "tasks", lambda: [task])
    names = {"__name__": "example"}
    with Terminal() as terminal:
        for example in examples(page):
            print(f"{page}:{example.line}")
            if example.language == "python":
                run_python(example, page, names)
            elif not is_run_elsewhere(words_of(example.code)):
                check_result(example.code, terminal.run(example.code))


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=name_of)
def test_every_relative_link_and_anchor_resolves(page):
    for link in map(urlsplit, links(page)):
        if not link.scheme:
            target = page.parent / unquote(link.path) if link.path else page
            assert target.exists(), link.geturl()
            assert not link.fragment or unquote(link.fragment) in anchors(target), link.geturl()


def test_the_readme_lists_every_page():
    assert {ROOT / link for link in links(PAGES[0])} >= set(PAGES[1:])


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("2 / 3  # → 0.66", AssertionError),
        ("['cat', 'dog']  # → cat, do", AssertionError),
        ("x = 1  # → 1", AssertionError),
        ("undefined", NameError),
    ],
)
def test_a_wrong_example_fails(code, error, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(f"Try\n\n```python\n2 / 3  # → 0.67\n```\n\n```python\n{code}\n```\n", "utf-8")
    right, wrong = examples(page)
    run_python(right, page, {})
    with pytest.raises(error):
        run_python(wrong, page, {})
