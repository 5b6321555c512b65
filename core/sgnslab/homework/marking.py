"""Points for handed-in notebooks. Each is run afresh, so this runs the students' code."""

import os
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import pandas as pd

from sgnslab.errors import InputError
from sgnslab.homework.exercises import HINTS, RECORD

ANSWER = "**Your answer:**"
MOST_TIMEOUTS = 3  # of cells in one notebook, after which it is given up
# Notebooks of release 0.1.0 import a file that lay beside them.
_OLDER = "from sgnslab.homework import check\n"


def handed_in(folder: Path) -> list[Path]:
    """The notebooks in a folder and below it, without the copies that Jupyter and macOS hide."""
    paths = sorted(folder.rglob("*.ipynb")) if folder.is_dir() else []
    found = [p for p in paths if not any(part[0] == "." for part in p.relative_to(folder).parts)]
    if not found:
        raise InputError(
            f"There are no notebooks in {str(folder)!r}. Give a folder of .ipynb files."
        )
    return found


def mark(
    folder: Path, *, seconds: int, at_once: int, on_done: Callable[[], object] = lambda: None
) -> pd.DataFrame:
    """A row for each notebook: its points, each exercise's, its written answer and any fault."""
    try:
        import ipykernel  # noqa: F401
        import nbclient  # noqa: F401
    except ImportError:
        raise InputError(
            "Marking needs Jupyter's kernel. Install sgnslab with its extra, notebooks: "
            "in a clone, begin the command with `uv run --extra notebooks`."
        ) from None

    def row(path: Path) -> dict[str, Any]:
        marked = _mark_one(path, seconds)
        on_done()
        return {"file": path.relative_to(folder).as_posix()} | marked

    pool = ThreadPoolExecutor(at_once)
    try:
        table = pd.DataFrame(pool.map(row, handed_in(folder))).set_index("file")
    finally:
        pool.shutdown(cancel_futures=True)
    exercises = [name for name in HINTS if name in table]
    numbers = ["points", "out of", *exercises]
    table = table.reindex(columns=[*numbers, "interpretation", "faults"])
    return table.astype(dict.fromkeys(numbers, "Int64")).fillna({"interpretation": ""})


def _mark_one(path: Path, seconds: int) -> dict[str, Any]:
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        sources = [(cell.cell_type, cell.source) for cell in notebook.cells]
    except Exception:  # nbformat raises many kinds
        return {"points": 0, "faults": "It is not a notebook that can be read."}
    code = "\n".join(source for kind, source in sources if kind == "code")
    # A student who deletes an exercise still loses its point.
    numbers = set(re.findall(r"""check\(\s*["'](\d)\.\d""", code))
    marks = {name: 0 for name in HINTS if name[0] in numbers}
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        (record := Path(scratch, "marks")).touch()
        Path(scratch, "exercises.py").write_text(_OLDER)
        faults = _run(notebook, scratch, os.environ | {RECORD: str(record)}, seconds)
        verdicts = re.findall(r"(?m)^(\S+) ([01])$", record.read_text() if record.exists() else "")
    marks |= {name: int(verdict) for name, verdict in verdicts if name in marks}
    answers = [text.partition(ANSWER)[2].strip() for kind, text in sources if kind == "markdown"]
    return marks | {
        "points": sum(marks.values()),
        "out of": len(marks),
        "interpretation": " ".join(filter(None, answers)).strip("… "),
        "faults": " ".join(faults if marks else ["It has none of the exercises."]),
    }


def _run(notebook: Any, folder: str, env: dict[str, str], seconds: int) -> list[str]:
    """Run every cell, even after one that fails or is interrupted. Returns what went wrong."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient

    faults: list[str] = []

    def note(cell_index: int, execute_reply: dict[str, Any], **_: object) -> None:
        if name := execute_reply["content"].get("ename"):
            fault = f"ran for over {seconds} s" if name == "Timeout" else f"raised {name}"
            faults.append(f"Cell {cell_index + 1} {fault}.")
        if sum("ran for" in each for each in faults) == MOST_TIMEOUTS:
            raise TimeoutError

    # This very Python, whichever kernel the notebook names.
    specs = KernelSpecManager(kernel_dirs=[])
    kernel = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=specs)
    client = NotebookClient(
        notebook,
        km=kernel,
        timeout=seconds,
        allow_errors=True,
        interrupt_on_timeout=True,
        error_on_timeout={"ename": "Timeout", "evalue": "", "traceback": []},
        on_cell_executed=note,
        shutdown_kernel="immediate",
        store_widget_state=False,
    )
    try:
        client.execute(cwd=folder, env=env, cleanup_kc=True)
    except Exception:  # the kernel died, or the notebook is malformed
        faults.append("It stopped before its end.")
    return faults
