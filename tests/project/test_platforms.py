"""What differs between machines, or between one checkout and the next."""

import ast
import errno
import io
import os
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import sgnslab as sl
from sgnslab._kernels.compiling import kernel_files
from sgnslab_explorer import cli


def python(*arguments, **environment):
    run = subprocess.run(
        [sys.executable, *map(str, arguments)], env=os.environ | environment, capture_output=True
    )
    assert run.returncode == 0, run.stderr.decode()
    return run.stdout.decode("utf-8")


def test_redirected_output_holds_any_word(tmp_path):
    sl.Model(["miasto", "łódź"], np.ones((2, 2))).save(tmp_path / "m.npz")
    command = "-m", "sgnslab_explorer", "neighbors", tmp_path / "m.npz", "miasto"
    assert python(*command, PYTHONIOENCODING="cp1252").split() == ["łódź", "1.0000"]


def test_a_kernel_follows_a_change_to_what_it_calls_in_another_file(tmp_path):
    package = tmp_path / "package"
    package.mkdir()
    shutil.copy(sys.modules[kernel_files.__module__].__file__, package / "compiling.py")
    head = "from package.compiling import kernel\n"
    (package / "outer.py").write_text(
        f"{head}from package.inner import inner\n@kernel()\ndef outer(): return inner()\n"
    )
    script = "from package.outer import outer; print(outer(), len(outer.stats.cache_hits))"

    def run(value):
        (package / "inner.py").write_text(f"{head}@kernel()\ndef inner(): return {value}\n")
        return python("-B", "-c", script, PYTHONPATH=str(tmp_path)).split()

    assert [run(1), run(1), run(2)] == [["1", "0"], ["1", "1"], ["2", "0"]]


def test_kernels_take_nothing_from_a_file_that_their_cache_ignores():
    checked = 0
    for path in kernel_files():
        tree = ast.parse(path.read_text(encoding="utf-8"))
        imports = [node for node in tree.body if isinstance(node, ast.ImportFrom)]
        origin = {name.asname or name.name: node.module for node in imports for name in node.names}
        for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
            marks = " ".join(map(ast.unparse, function.decorator_list))
            assert "cache=True" not in marks, f"{function.name} should use @kernel"
            if "kernel(" in marks or "njit(" in marks:
                nodes = [node for line in function.body for node in ast.walk(line)]
                used = {origin.get(node.id, "") for node in nodes if isinstance(node, ast.Name)}
                ours = [import_module(name) for name in used if name.startswith("sgnslab")]
                assert {Path(module.__file__) for module in ours} <= set(kernel_files()), (
                    function.name
                )
                checked += 1
    assert checked > 30


@pytest.mark.parametrize(
    ("refused", "remedy"), [("out.csv", "open in Excel"), (".part", "that you can write to")]
)
def test_an_output_that_windows_refuses_is_named_before_the_fit(
    refused, remedy, tmp_path, monkeypatch, capsys
):
    def refusing(path, mode="r", *more, **options):
        if refused in path.name and mode not in ("r", "rb"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return usual(path, mode, *more, **options)

    usual, output = Path.open, tmp_path / "out.csv"
    if refused == output.name:
        output.write_text("earlier")
    before = list(tmp_path.iterdir())
    monkeypatch.setattr(Path, "open", refusing)
    monkeypatch.setattr(sl, "count", None)
    monkeypatch.setattr(sys, "argv", ["sgnslab", "documents", "tiny", "-o", str(output)])
    with pytest.raises(SystemExit, match="2"):
        cli.main()
    assert remedy in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == before


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("word_vectors", lambda a: a * np.nan, "word vectors hold NaN"),
        ("context_vectors", lambda a: a + np.inf, "context vectors hold NaN or infinity"),
        ("word_vectors", lambda a: a[:-1], r"words, but word vectors of shape"),
        ("context_vectors", lambda a: a[:, :1], r"words, but context vectors of shape"),
        ("word_vectors", lambda a: a[0], "no table of word vectors"),
        ("word_vectors", lambda a: a.astype(str), "not numbers"),
        ("history", lambda a: a[:, :2], "history"),
    ],
)
def test_a_model_file_with_wrong_arrays_is_refused(tiny_model, tmp_path, name, damage, cause):
    with np.load(io.BytesIO(tiny_model.to_bytes())) as archive:
        arrays = dict(archive)
    np.savez(tmp_path / "m.npz", **arrays | {name: damage(arrays[name])})
    with pytest.raises(sl.InputError, match=cause):
        sl.load_model(tmp_path / "m.npz")
