import inspect
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from numpy.testing import assert_array_equal

import sgnslab as sl
from sgnslab_explorer.cli import main
from sgnslab_explorer.cli.train import train


@pytest.fixture
def sgnslab(monkeypatch, capsys, tmp_path):
    """Run a command line in an empty folder; give its exit status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["sgnslab", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def modules_loaded(*arguments, **environment):
    """The top-level packages that a fresh Python imports."""
    command = [sys.executable, "-X", "importtime", *map(str, arguments)]
    run = subprocess.run(command, env=os.environ | environment, capture_output=True, check=True)
    lines = run.stderr.decode(errors="replace").splitlines()
    return {line.split("|")[-1].strip().split(".")[0] for line in lines if "import time" in line}


def test_train_then_neighbors(sgnslab, planted_model):
    status, out, err = sgnslab("train planted -o m.npz")
    assert (status, out[:5]) == (0, "Saved")
    assert "Fitting" in err
    status, out, _ = sgnslab("neighbors m.npz piano -n 3")
    nearest = planted_model.neighbors("piano", n=3).items()
    assert (status, out.splitlines()) == (0, [f"{word}\t{cos:.4f}" for word, cos in nearest])


def test_flags_reach_the_library(sgnslab, tmp_path):
    (tmp_path / "a.txt").write_text("thé a b c a b d a c b e a " * 3 + "rare", encoding="cp1252")
    status, _, _ = sgnslab(
        "train a.txt -o m.npz --encoding cp1252 --window 2 --window-weights harmonic --max-vocab 5"
        " --min-count 2 --subsample 0.05 --keep rare --k 1.5 --smoothing 0.5 --noise tokens"
        " --objective sgns-ls --solver als --dim 2 --ridge 0.3 --seed 4 --max-steps 3 --tol 0"
        " --threads 1"
    )
    corpus = sl.read_corpus("a.txt", encoding="cp1252")
    counting = {"window": 2, "window_weights": "harmonic", "max_vocab": 5, "min_count": 2}
    counts = sl.count(corpus, **counting, subsample=0.05, keep=["rare"])
    cells = sl.Cells(counts, k=1.5, smoothing=0.5, noise="tokens")
    fitting = {"objective": "sgns-ls", "dim": 2, "ridge": 0.3, "seed": 4, "max_steps": 3, "tol": 0}
    expected = sl.fit(cells, **fitting, threads=1)
    assert status == 0
    assert_array_equal(sl.load_model("m.npz").word_vectors, expected.word_vectors)


def test_a_vocabulary_file_and_a_start(sgnslab, tmp_path):
    (tmp_path / "words.txt").write_text("dog\ncat\nthe\n")
    assert sgnslab("train tiny -o m.npz --vocabulary words.txt --subsample none")[0] == 0
    assert sgnslab("train tiny -o m.npz --vocabulary words.txt --start m.npz")[0] == 0
    assert list(sl.load_model("m.npz").words) == ["dog", "cat", "the"]


@pytest.mark.parametrize("stage", [sl.read_corpus, sl.count, sl.Cells, sl.fit])
def test_every_option_is_a_flag_with_the_same_default(stage):
    flags = inspect.signature(train).parameters
    for name, option in inspect.signature(stage).parameters.items():
        if option.kind is option.KEYWORD_ONLY and name not in {"on_step", "options"}:
            assert flags[name].default == (None if name == "keep" else option.default)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train absent.txt -o out.npz", "sotu, tiny, planted"),
        ("train tiny -o nowhere/out.npz", "folder"),
        ("train a.txt -o a.txt", "also an input"),
        ("train tiny -o m.npz --k 0", "k "),
        ("train tiny -o m.npz --dim 99", "vocabulary"),
        ("train tiny -o m.npz --min-count 99", "min_count"),
        ("train tiny -o m.npz --subsample often", "--subsample"),
        ("train tiny -o m.npz --option fast", "NAME=VALUE"),
        ("neighbors m.npz quean", "queen"),
        ("neighbors a.txt cat", "not a sgnslab model"),
    ],
)
def test_bad_input_is_one_line_and_loses_nothing(sgnslab, tiny_model, tmp_path, line, cause):
    tiny_model.save("m.npz")
    (tmp_path / "a.txt").write_text("a b c")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, out, err = sgnslab(line)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_no_command_opens_the_explorer(sgnslab, monkeypatch):
    calls = []
    launch = SimpleNamespace(serve=lambda **options: calls.append(options))
    monkeypatch.setitem(sys.modules, "sgnslab_explorer.launch", launch)
    sgnslab("")
    sgnslab("--port 8600 --host localhost --no-browser")
    assert calls == [
        {"host": "127.0.0.1", "port": None, "open_browser": True},
        {"host": "localhost", "port": 8600, "open_browser": False},
    ]


def test_the_library_loads_no_heavy_extras():
    loaded = modules_loaded("-c", "import sgnslab")
    assert "numpy" in loaded
    assert not loaded & {"umap", "plotly", "streamlit", "sklearn", "gensim"}


def test_the_command_starts_without_the_numerics():
    loaded = modules_loaded("-m", "sgnslab_explorer", "--help")
    assert "typer" in loaded
    assert not loaded & {"numpy", "streamlit"}


def test_another_process_trains_the_same_vectors_without_streamlit(planted_model, tmp_path):
    arguments = "-m", "sgnslab_explorer", "train", "planted", "-o", tmp_path / "m.npz"
    loaded = modules_loaded(*arguments, PYTHONHASHSEED="7", NUMBA_THREADING_LAYER="workqueue")
    assert not loaded & {"streamlit", "plotly", "umap"}
    assert_array_equal(sl.load_model(tmp_path / "m.npz").word_vectors, planted_model.word_vectors)
