"""Each benchmark command in the manual runs to its table, on a small text. Nothing is timed."""

import importlib
import inspect
import re
import sys
from functools import partial
from pathlib import Path

import pandas as pd
import pytest
import typer

import sgnslab as sl
from browsing import require_chromium
from manual import PAGES, ROOT, examples
from sgnslab import samples
from sgnslab.text import planted
from terminal import is_benchmark, words_of

SHELL = [example.code for page in PAGES for example in examples(page) if example.language == "sh"]
COMMANDS = [words[1:] for words in map(words_of, SHELL) if is_benchmark(words)]
ONLY_TIMES = ["benchmarks/in_the_browser.py"], ["benchmarks/published_site.py"]  # and take minutes
LESS_WORK = {
    "against_gensim": ["--repeats", "1"],
    "classroom": ["--seconds", "6", "--visitors", "2"],
    "findings": ["--words", "210"],
    "pairs": ["--pairs", "20000"],
    "intervals": ["--samples", "1", "--resamples", "5"],
    "solvers": ["--repeats", "1"],
}


@pytest.fixture
def miniature(tmp_path, monkeypatch):
    """Planted themes stand in for both real corpora, and work stays in this process."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    texts, themes = (part[::8] for part in planted.generate())
    table = pd.DataFrame({"text": texts, "subject": themes, "president": themes})
    table["year"] = 1900 + table.index % 66
    table.to_json("schools_wikipedia.jsonl.gz", orient="records", lines=True)
    for name, value in {
        "race.in_new_process": lambda function, *args: function(*args),
        "against_gensim.MATRIX_SIZE": 100,
        "against_gensim.sleep": lambda seconds: None,
        "classroom.LAST_CALL": 180,  # a cold server may still be compiling
        "cluster.SIZES": [(100, 10)],
        "maps.SIZES": [100],
        "sgnslab.project": partial(sl.project, method="pca"),  # UMAP takes minutes to compile
        "word_level.DEALS": 1,
        "word_use.DEALS": 1,
        "word_use.WORDS": 20,
        "classroom.warm": lambda cache: None,
    }.items():
        monkeypatch.setattr(name, value)
    return texts, table


@pytest.mark.parametrize("words", [c for c in COMMANDS if c not in ONLY_TIMES], ids=" ".join)
@pytest.mark.slow
def test_it_prints_a_table(words, miniature, monkeypatch, capsys):
    name = Path(words[0]).stem
    if "--growth" in words:
        require_chromium()
    if name == "word_use":
        miniature[1]["president"] = miniature[1].index % 40
    if name != "classroom":  # its server has the real addresses
        monkeypatch.setitem(samples._TEXTS, "sotu", lambda: miniature)
    monkeypatch.setattr(sys, "argv", [*words, *LESS_WORK.get(name, [])])
    main = importlib.import_module(name).main
    try:
        typer.run(main) if inspect.signature(main).parameters else main()
    except SystemExit as stop:
        assert not stop.code

    tables = re.findall(r"(?m)^(\|.*\n)\|[-|]+\n((?:\|.*\n)+)", capsys.readouterr().out)
    assert tables
    for header, rows in tables:
        for row in rows.splitlines():
            assert row.count("|") == header.count("|") and re.search(r"\d", row), row
    for picture in (word for word in words if word.endswith(".png")):
        assert Path(picture).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("words", ONLY_TIMES, ids=" ".join)
def test_a_benchmark_that_only_times_a_browser_can_be_imported(words, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    assert words in COMMANDS and callable(importlib.import_module(Path(words[0]).stem).main)


def test_the_manual_gives_the_command_that_compares_with_gensim():
    assert any("against_gensim" in words[0] and "--growth" in words for words in COMMANDS)
