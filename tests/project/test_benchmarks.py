"""Each benchmark command in the manual runs to its table, on a small text. Nothing is timed."""

import importlib
import inspect
import re
import shlex
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
import typer

import sgnslab as sl
from browsing import require_chromium
from manual import PAGES, ROOT, examples
from sgnslab.text import planted, samples
from terminal import Terminal, is_benchmark, words_of

SHELL = [example.code for page in PAGES for example in examples(page) if example.language == "sh"]
COMMANDS = [words[1:] for words in map(words_of, SHELL) if is_benchmark(words)]
LESS_WORK = {
    "against_gensim": ["--repeats", "1"],
    "classroom": ["--seconds", "6", "--visitors", "2"],
    "findings": ["--words", "210"],
    "solvers": ["--repeats", "1"],
}


def only_once(open_once):
    """Starting a server is slow, so the first visit that moves k stands for the others."""
    first = defaultdict(list)

    def visit(browser, cache, times, ks):
        if ks and not first:
            open_once(browser, cache, first, ks)
        times.update(first)

    return visit


def publish_here(command, **_):
    Terminal().run(shlex.join(["sgnslab", *command[3:]]))


@pytest.fixture
def miniature(tmp_path, monkeypatch, short_lesson):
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
        "in_the_browser.STARTS": 1,
        "in_the_browser.NEW_KS": [3, 7],
        "in_the_browser.FRAMES": 5,
        "in_the_browser.GESTURES": {
            "?corpus=tiny&map=pca": ["drag k", "point weights", "zoom map"]
        },
        "published_site.VISITS": 1,
        "published_site.PUBLISHED": ["tiny", "--small", "--map", "pca"],
        "published_site.subprocess": SimpleNamespace(run=publish_here, DEVNULL=None),
        "maps.SIZES": [100],
        "sgnslab.project": partial(sl.project, method="pca"),  # UMAP takes minutes to compile
        "word_use.DEALS": 1,
        "word_use.WORDS": 20,
        "classroom.warm": lambda cache: None,
        "in_the_browser.warm": lambda cache: None,
        "in_the_browser.first_start": lambda browser: 1.0,  # which compiles everything again
        "in_the_browser.open_once": only_once(importlib.import_module("in_the_browser").open_once),
    }.items():
        monkeypatch.setattr(name, value)
    return texts, table


@pytest.mark.parametrize("words", COMMANDS, ids=" ".join)
def test_it_prints_a_table(words, miniature, monkeypatch, capsys):
    name = Path(words[0]).stem
    if name in ("in_the_browser", "published_site") or "--growth" in words:
        require_chromium()
    if name == "word_use":
        miniature[1]["president"] = miniature[1].index % 40
    if name not in ("in_the_browser", "classroom"):  # their server has the real addresses
        monkeypatch.setitem(samples._SAMPLES, "sotu", lambda: miniature)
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


def test_the_manual_gives_the_command_that_compares_with_gensim():
    assert any("against_gensim" in words[0] and "--growth" in words for words in COMMANDS)
