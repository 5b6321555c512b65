"""A kernel's cached machine code is never stale."""

import ast
import shutil
import sys
from importlib import import_module
from pathlib import Path

import pytest

from processes import python
from sgnslab._kernels.compiling import kernel_files


@pytest.mark.slow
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
