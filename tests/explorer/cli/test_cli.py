import inspect
import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest
from numpy.testing import assert_array_equal

import sgnslab as sl
from sgnslab._kernels import windows
from sgnslab_explorer.cli.train import train


def modules_loaded(*arguments, **environment):
    """The top-level packages that a fresh Python imports."""
    command = [sys.executable, "-X", "importtime", *map(str, arguments)]
    run = subprocess.run(command, env=os.environ | environment, capture_output=True, check=True)
    lines = run.stderr.decode(errors="replace").splitlines()
    return {line.split("|")[-1].strip().split(".")[0] for line in lines if "import time" in line}


def test_train_then_neighbors(command, planted_model):
    status, out, err = command("train planted -o m.npz")
    assert (status, out[:5]) == (0, "Saved")
    assert "Fitting" in err
    status, out, _ = command("neighbors m.npz piano -n 3")
    nearest = planted_model.neighbors("piano", n=3).items()
    assert (status, out.splitlines()) == (0, [f"{word}\t{cos:.4f}" for word, cos in nearest])


def test_flags_reach_the_library(command, tmp_path):
    (tmp_path / "a.txt").write_text("thé a b c a b d a c b e a " * 3 + "rare", encoding="cp1252")
    status, _, _ = command(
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


def test_a_vocabulary_file_and_a_start(command, tmp_path):
    (tmp_path / "words.txt").write_text("dog\ncat\nthe\n")
    assert command("train tiny -o m.npz --vocabulary words.txt --subsample none")[0] == 0
    assert command("train tiny -o next.npz --vocabulary words.txt --start m.npz")[0] == 0
    assert list(sl.load_model("next.npz").words) == ["dog", "cat", "the"]


@pytest.mark.parametrize("stage", [sl.read_corpus, sl.count, sl.Cells, sl.fit])
def test_every_option_is_a_flag_with_the_same_default(stage):
    flags = inspect.signature(train).parameters
    for_programs = {"on_step", "options", "reading", "keep_text"}
    for name, option in inspect.signature(stage).parameters.items():
        if option.kind is option.KEYWORD_ONLY and name not in for_programs:
            flag = flags["scheduler" if name == "client" else name]
            assert flag.default == (None if name == "keep" else option.default)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train absent.txt -o out.npz", "sotu, tiny, planted"),
        ("train tiny -o nowhere/out.npz", "folder"),
        ("train a.txt -o a.txt", "also an input"),
        ("train tiny -o m.npz --k 0", "k "),
        ("train tiny -o m.npz --dim 99", "vocabulary"),
        ("train tiny -o m.npz --min-count 99", "--min-count"),
        ("train tiny -o m.npz --subsample often", "--subsample"),
        ("train tiny -o m.npz --option fast", "NAME=VALUE"),
        ("neighbors m.npz quean", "queen"),
        ("neighbors a.txt cat", "word2vec or GloVe"),
        ("neighbors m.npz cat --max-words 3", "imported"),
        ("count tiny --document line", "--document"),
        ("count tiny --stop-words klingon", "--stop-words"),
        ("export m.npz m.npz", "also an input"),
        ("export m.npz out --format csv", "projector"),
    ],
)
def test_bad_input_is_one_line_and_loses_nothing(command, tiny_model, tmp_path, line, cause):
    tiny_model.save("m.npz")
    (tmp_path / "a.txt").write_text("a b c")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, out, err = command(line)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_no_command_opens_the_explorer(command, monkeypatch):
    calls = []
    launch = SimpleNamespace(serve=lambda **options: calls.append(options))
    monkeypatch.setitem(sys.modules, "sgnslab_explorer.app.launch", launch)
    command("")
    command("--port 8600 --host localhost --no-browser")
    assert calls == [
        {"host": "127.0.0.1", "port": None, "open_browser": True},
        {"host": "localhost", "port": 8600, "open_browser": False},
    ]


@pytest.mark.slow
def test_the_library_loads_no_heavy_extras():
    loaded = modules_loaded("-c", "import sgnslab")
    assert "numpy" in loaded
    assert not loaded & {"umap", "plotly", "streamlit", "sklearn", "gensim"}


def test_the_command_starts_without_the_numerics():
    loaded = modules_loaded("-m", "sgnslab_explorer", "--help")
    assert "typer" in loaded
    assert not loaded & {"numpy", "streamlit"}


@pytest.mark.slow
def test_another_process_trains_the_same_vectors_without_streamlit(planted_model, tmp_path):
    arguments = "-m", "sgnslab_explorer", "train", "planted", "-o", tmp_path / "m.npz"
    loaded = modules_loaded(*arguments, PYTHONHASHSEED="7", NUMBA_THREADING_LAYER="workqueue")
    assert not loaded & {"streamlit", "plotly", "umap"}
    assert_array_equal(sl.load_model(tmp_path / "m.npz").word_vectors, planted_model.word_vectors)


def test_count_gives_numbers_that_can_be_checked_by_hand(command, tmp_path):
    (tmp_path / "a.txt").write_text("A the b 1\nA b\n")
    (tmp_path / "stop.txt").write_text("The")
    status, out, _ = command(
        "count a.txt --top 1 --k 2 --document line --no-lowercase --stop-words stop.txt"
        " --numbers drop"
    )
    # n = 2, and the negatives are k n_w P(c) = 2 × 2 × ½.
    expected = "documents 2 tokens 4 vocabulary 2 pairs 4 word context count x weight"
    assert (status, " ".join(out.split())) == (0, f"{expected} A b 2.00 0.5000 4.00")


def test_token_flags_apply_to_a_sample(command, tmp_path):
    (tmp_path / "stop.txt").write_text("the")
    assert "the" in command("count tiny")[1].split()
    assert "the" not in command("count tiny --stop-words stop.txt")[1].split()


@pytest.mark.parametrize("form", ["word2vec", "word2vec-binary"])
def test_exported_vectors_answer_as_the_model_does(command, tiny_model, tmp_path, form):
    tiny_model.save("m")
    assert command(f"export m v --format {form}")[0] == 0
    assert command("neighbors v cat") == command("neighbors m cat")
    assert command("evaluate v")[:2] == command("evaluate m")[:2]
    assert command("export v p.tsv --format projector --max-words 3")[0] == 0
    assert (tmp_path / "p_metadata.tsv").read_text().split() == tiny_model.words[:3]


def test_a_warning_is_one_line(command, tmp_path):
    (tmp_path / "v.txt").write_text("a 1 0\nb 1 1\na 0 1\n")
    status, out, err = command("neighbors v.txt a")
    assert (status, out, len(err.splitlines())) == (0, "b\t0.7071\n", 1)
    assert err.startswith("sgnslab: warning: 'v.txt' repeats")


def test_running_out_of_memory_is_one_line(command, monkeypatch):
    monkeypatch.setattr(sl, "count", lambda *_, **__: bytearray(2**62))
    status, _, err = command("count tiny")
    assert (status, len(err.splitlines())) == (2, 1)
    assert "--max-vocab" in err


@pytest.mark.slow
def test_ctrl_c_during_a_write_leaves_no_file(command, tiny_model, tmp_path, monkeypatch):
    def interrupted(*_):
        yield b"the first line"
        raise KeyboardInterrupt

    tiny_model.save("m.npz")
    monkeypatch.setattr("sgnslab.formats.vectors.word2vec.number_lines", interrupted)
    assert command("export m.npz v.txt")[0] == 130
    assert [path.name for path in tmp_path.iterdir()] == ["m.npz"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_during_a_fit_is_quiet(tmp_path):
    line = "-m sgnslab_explorer train tiny -o m.npz --solver adagrad --tol 0 --max-steps 1000000"
    with subprocess.Popen(
        [sys.executable, *line.split()],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
    ) as process:
        try:
            assert b"Fitting" in process.stderr.read(10)
            process.send_signal(signal.SIGINT)
            _, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130
    assert b"Traceback" not in err
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_ctrl_c_while_counting_keeps_the_older_model(command, tiny_model, monkeypatch, tmp_path):
    def interrupted(*arguments):
        if not blocks:
            signal.raise_signal(signal.SIGINT)
        blocks.append(arguments)
        return count_rightward(*arguments)

    blocks, count_rightward = [], windows.count_rightward
    tiny_model.save("m.npz")
    before = (tmp_path / "m.npz").read_bytes()
    monkeypatch.setattr(windows, "count_rightward", interrupted)
    status, _, error = command("train sotu -o m.npz")
    assert status == 130 and blocks and "Traceback" not in error
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]
    assert command("train tiny -o m.npz")[0] == 0
