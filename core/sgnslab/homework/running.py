"""Running a handed-in notebook in a copy of its folder, to its end whatever its cells do."""

import ast
import os
import shutil
import time
import warnings
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from IPython.core.inputtransformer2 import TransformerManager

from sgnslab.homework.exercises import RECORD
from sgnslab.homework.kernel import Kernel, KernelLost

STARTS = 3  # a start can fail by chance, when another program takes the kernel's port


def statements(source: str) -> list[str]:
    """A code cell's top-level statements. A cell that is not Python stays whole."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(TransformerManager().transform_cell(source))
        return [ast.unparse(statement) for statement in tree.body]
    except Exception:  # the kernel will name the error
        return [source]


class Run:
    """One notebook's `cells`, each a list of statements under its number, and their faults.

    If a statement costs the kernel, its cell is cut short there and the notebook starts again.
    The later cells then have all that was defined before it.
    """

    def __init__(self, cells: dict[int, list[str]], seconds: int, stop: Event) -> None:
        self.cells, self.seconds, self.stop = dict(cells), seconds, stop
        self.faults: dict[int, str] = {}  # by cell; 0 is the notebook as a whole

    def to_the_end(self, submission: Path, within: Path, record: Path) -> None:
        """Run in the folder `within` a copy of `submission`. `check` writes to `record`."""
        failed_starts = 0
        while failed_starts < STARTS:
            with (
                TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
                closing(Kernel(Path(scratch), self.stop)) as kernel,
            ):
                copy = Path(scratch, "files")
                self._copy(submission, copy)
                try:
                    kernel.start(copy / within, {RECORD: str(record)})
                except (KernelLost, TimeoutError):
                    failed_starts += 1
                    continue
                if all(self._survives(kernel, number) for number in self.cells):
                    return
        self.faults[0] = "Python did not start, so the marking is not complete. Mark it again."

    def _survives(self, kernel: Kernel, number: int) -> bool:
        """Run a cell, note any fault, and say whether the kernel can go on."""
        cell, deadline = self.cells[number], time.monotonic() + self.seconds
        for done, statement in enumerate(cell):
            try:
                error = kernel.run(statement, deadline)
            except TimeoutError:
                self.cells[number] = cell[:done]
                self.faults[number] = f"Cell {number} ran for over {self.seconds} s."
                return kernel.interrupt()
            except KernelLost as cause:
                self.cells[number] = cell[:done]
                self.faults[number] = f"Cell {number} {cause}."
                return False
            if error:
                fault = "asked for input" if "StdinNotImplemented" in error else f"raised {error}"
                self.faults[number] = f"Cell {number} {fault}."
                break
        return True

    def _copy(self, source: Path, target: Path) -> None:
        """Contents only, so that no link leads back and no copy is read-only."""
        for parent, folders, names in os.walk(source):
            folders[:] = [name for name in folders if _is_students_work(Path(parent, name))]
            (copy := target / Path(parent).relative_to(source)).mkdir()
            for name in names:
                if self.stop.is_set():
                    return
                try:
                    shutil.copyfile(Path(parent, name), copy / name)
                except OSError:
                    self.faults[0] = f"The file {name!r} beside it could not be copied."


def _is_students_work(folder: Path) -> bool:
    is_environment = any(folder.glob("pyvenv.cfg"))
    return not (folder.name.startswith(".") or folder.name == "__pycache__" or is_environment)
