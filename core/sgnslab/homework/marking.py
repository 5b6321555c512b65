"""Points for handed-in notebooks. Each is run afresh, so this runs the students' code."""

import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

import nbformat
import pandas as pd

from sgnslab.errors import InputError
from sgnslab.homework.answers import written_answer
from sgnslab.homework.exercises import HINTS

Row = dict[str, Any]


def handed_in(folder: Path) -> list[Path]:
    """The notebooks in a folder and below it, without the copies that Jupyter and macOS hide."""
    paths = sorted(filter(Path.is_file, folder.rglob("*.ipynb"))) if folder.is_dir() else []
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
    if find_spec("ipykernel") is None:
        raise InputError(
            "Marking needs Jupyter's kernel. Install sgnslab with its extra, notebooks: "
            "in a clone, begin the command with `uv run --extra notebooks`."
        )
    names = [path.relative_to(folder) for path in handed_in(folder)]
    pool, stop = ThreadPoolExecutor(at_once), Event()
    try:
        rows = [pool.submit(_marker(folder, name, seconds, stop)) for name in names]
        waiting = set(rows)
        while waiting:
            done, waiting = wait(waiting, timeout=0.2)  # on Windows, Ctrl-C cannot end a wait
            for _ in done:
                on_done()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
    files = pd.Index([_encodable(name.as_posix()) for name in names], name="file")
    table = pd.DataFrame([row.result() for row in rows], index=files)
    numbers = ["points", "out of", *(name for name in HINTS if name in table)]
    table = table.reindex(columns=[*numbers, "interpretation", "faults"])
    return table.astype(dict.fromkeys(numbers, "Int64"))


def _marker(folder: Path, name: Path, seconds: int, stop: Event) -> Callable[[], Row]:
    """Read a notebook now, and return the slow part of its marking for a thread to call."""
    from sgnslab.homework.running import Run, statements

    try:
        notebook = nbformat.reads((folder / name).read_text(encoding="utf-8-sig"), as_version=4)
        cells = [(cell.cell_type, _encodable(cell.source)) for cell in notebook.cells]
    except Exception:  # nbformat raises many kinds
        fault = "It is not a notebook that can be read."
        return lambda: {"points": 0, "interpretation": "", "faults": fault}
    code = {number: text for number, (kind, text) in enumerate(cells, 1) if kind == "code"}
    run = Run({number: statements(text) for number, text in code.items()}, seconds, stop)
    answer = written_answer(cells)
    # A student's own folder is copied whole, because a notebook may read `../data.csv`.
    submission = folder.joinpath(*name.parent.parts[:1])

    def marked() -> Row:
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            record = Path(scratch, "marks")
            try:
                run.to_the_end(submission, Path(*name.parent.parts[1:]), record)
            except Exception as error:  # the other notebooks' marks must outlive any failure
                run.faults[0] = f"Its marking stopped early, with {error!r}. Mark it again."
            verdicts = record.read_text("utf-8", "replace") if record.exists() else ""
        marks = _marks("\n".join(code.values()), verdicts)
        faults = [fault for _, fault in sorted(run.faults.items())]
        if not marks:
            faults.append("It has none of the exercises.")
        if answer == "":
            faults.append("It has no written answer.")
        return marks | {
            "points": sum(marks.values()),
            "out of": len(marks),
            "interpretation": answer or "",
            "faults": _encodable(" ".join(faults)),
        }

    return marked


def _marks(code: str, verdicts: str) -> dict[str, int]:
    """A point for each exercise that was ever right. One that was deleted still counts, as 0."""
    lines = set(verdicts.splitlines())
    notebooks = {*re.findall(r"""check\(\s*["'](\d+)\.\d""", code)}
    notebooks |= {line.partition(".")[0] for line in lines}
    asked = (name for name in HINTS if name.partition(".")[0] in notebooks)
    return {name: int(f"{name} 1" in lines) for name in asked}


def _encodable(text: str) -> str:
    """JSON and file names can hold half a character, and then the table could not be saved."""
    return text.encode(errors="replace").decode()
