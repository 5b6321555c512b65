"""A Jupyter kernel for one student's code, held to limits on time and memory."""

import os
import time
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from queue import Empty
from subprocess import DEVNULL
from threading import Event
from typing import Any

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

MOST_BYTES = min(4e9, psutil.virtual_memory().total / 3)  # of memory, and again of new files
POLL, TO_OBEY, TO_START = 0.2, 3, 300  # seconds

_PREPARE = """
import io, os, sys

class Discard(io.TextIOWrapper):
    # IPython keeps all that is printed, by replacing `write`. This one cannot be replaced.
    write = property(lambda self: len, lambda self, replacement: None)

sys.stdout = sys.stderr = Discard(open(os.devnull, "wb"), encoding="utf-8")
# Handed-in files come last, so that one student's numpy.py is not everyone's NumPy.
sys.path.sort(key=lambda entry: entry == "")
# No cell should be charged for writing a long traceback, or for loading what `check` needs.
import IPython, sgnslab.homework
IPython.get_ipython().run_line_magic("xmode", "Minimal")
sgnslab.count(sgnslab.load_sample("tiny"))
"""


class KernelLost(Exception):
    """The kernel cannot go on. The message says what the code did."""


class Kernel:
    """Nothing listens to its outputs, so they are dropped. Setting `stop` ends any wait."""

    def __init__(self, scratch: Path, stop: Event) -> None:
        self._scratch, self._stop = scratch, stop
        # This very Python, whichever kernel the notebook names.
        self._manager = KernelManager(
            kernel_name="python3",
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=str(scratch / "connection.json"),
        )
        self._client: Any = None

    def start(self, folder: Path, env: dict[str, str]) -> None:
        """Start in `folder`, without the settings and history of the marker's own IPython."""
        self._handed_in_bytes = _size(self._scratch)
        env = os.environ | env | {"IPYTHONDIR": str(self._scratch / "ipython")}
        self._manager.start_kernel(cwd=str(folder), env=env, stdout=DEVNULL, stderr=DEVNULL)
        self._client = self._manager.client()
        self._client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        if self.run(f"exec({_PREPARE!r}, {{}})", time.monotonic() + TO_START):
            raise KernelLost("could not load sgnslab")

    def run(self, code: str, deadline: float) -> str | None:
        """The name of the error that `code` raised, if any. Past `deadline`, a TimeoutError."""
        self._client.execute(code, store_history=False, allow_stdin=False, stop_on_error=False)
        reply = self._reply(deadline)
        if any(each.get("source") == "ask_exit" for each in reply.get("payload", [])):
            raise KernelLost("ended Python")
        return reply.get("ename")

    def interrupt(self) -> bool:
        """Whether the running code stopped when asked. A long call into C does not."""
        self._manager.interrupt_kernel()
        try:
            self._reply(time.monotonic() + TO_OBEY)
        except (TimeoutError, KernelLost):
            return False
        return True

    def close(self) -> None:
        """End the kernel, and every process that it started."""
        if self._client is not None:
            self._client.stop_channels()
        if self._manager.has_kernel:
            for process in self._processes():
                with suppress(psutil.Error):
                    process.kill()
            self._manager.shutdown_kernel(now=True)

    def _reply(self, deadline: float) -> dict[str, Any]:
        while not self._stop.is_set():
            with suppress(Empty):
                return self._client.get_shell_msg(timeout=POLL)["content"]
            if not self._manager.is_alive():
                raise KernelLost("ended Python")
            if self._memory() > MOST_BYTES:
                raise KernelLost(f"took over {MOST_BYTES / 1e9:.2g} GB of memory")
            if _size(self._scratch) - self._handed_in_bytes > MOST_BYTES:
                raise KernelLost(f"wrote over {MOST_BYTES / 1e9:.2g} GB of files")
            if time.monotonic() > deadline:
                raise TimeoutError
        raise CancelledError

    def _processes(self) -> list[psutil.Process]:
        provisioner: Any = self._manager.provisioner
        try:
            kernel = psutil.Process(provisioner.pid)
            return [kernel, *kernel.children(recursive=True)]
        except psutil.Error:
            return []

    def _memory(self) -> int:
        total = 0
        for process in self._processes():
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total


def _size(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):  # running code may delete it meanwhile
                total += Path(parent, name).lstat().st_size
    return total
