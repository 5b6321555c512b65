"""A flag that is wrong by itself is refused by name, before anything is read."""

import sys

import pytest

import sgnslab as sl
from sgnslab_explorer.cli import main

COUNTING = [
    "--window 0",
    "--window-weights foo",
    "--max-vocab 0",
    "--min-count 0",
    "--subsample 2",
    "--k -1",
    "--k nan",
    "--smoothing 3",
    "--noise foo",
    "--threads 0",
    "--numbers foo",
    "--document foo",
]
FITTING = [
    "--dim 4097",
    "--dim 0",
    "--objective foo",
    "--solver als",
    "--ridge -1",
    "--ridge 1 --objective svd",
    "--seed -1",
    "--max-steps 0",
    "--tol -1",
    "--option foo=1",
    "--option columns=100",
    "--option columns=0 --max-vocab 20000",
    "--option rate=2 --solver sampled",
    "--option x_max=-1 --objective glove",
    "--start absent.npz",
    "--start m.npz --objective glove",
    "--scheduler unused --solver sampled",
]
WRONG = {
    "count a.txt": COUNTING,
    "train a.txt -o out.npz": COUNTING + FITTING,
    "report a.txt -o out.html --map pca": ["--dim 4097", "--k -1"],
    "documents a.txt": ["--dim 4097", "--seed -1", "--bins 3", "--bins -1 --by year", "--k -1"],
    "evaluate a.txt": ["--vectors foo", "--seed -1", "--test absent", "--left-out absent"],
    "stability m.npz a.txt cat": ["-n 0", "--resamples 0", "--seed -1"],
    "neighbors a.txt cat": ["-n 0", "--max-words 0"],
}


class Read(Exception):
    """The command got as far as its input."""


@pytest.fixture
def run(monkeypatch, tmp_path, tiny_model):
    def read(*_, **__):
        raise Read

    def run_line(line):
        monkeypatch.setattr(sys, "argv", ["sgnslab", *line.split()])
        main()

    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("a b c")
    tiny_model.save("m.npz")
    for reader in "read_corpus", "read_word2vec":
        monkeypatch.setattr(sl, reader, read)
    return run_line


@pytest.mark.parametrize(
    ("command", "flags"), [(command, flags) for command in WRONG for flags in WRONG[command]]
)
def test_a_wrong_flag_is_named_before_reading(run, capsys, command, flags):
    with pytest.raises(SystemExit) as stop:
        run(f"{command} {flags}")
    [line] = capsys.readouterr().err.splitlines()
    assert stop.value.code == 2
    assert line.startswith(f"sgnslab: {flags.split()[0]}")


@pytest.mark.parametrize(
    "flags",
    [
        "--dim 4096",
        "--option columns=100 --max-vocab 20000",
        "--option weighted=false --max-vocab 20000",
        "--option x_max=null --objective glove",
        "--start m.npz",
    ],
)
def test_a_flag_that_the_text_may_allow_is_let_through(run, flags):
    with pytest.raises(Read):
        run(f"train a.txt -o out.npz {flags}")
