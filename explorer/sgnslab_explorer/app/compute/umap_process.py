"""What runs inside UMAP's own process. Heavy imports wait until its priority has been lowered."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import psutil

UNUSED_MODULES = ("pynndescent", "umap.label_prop")


def import_umap() -> None:
    """Import UMAP without compiling the kernels that our layouts never call.

    Numba compiles a kernel with a signature as soon as it is defined, and UMAP's import defines
    dozens: a minute's work on a fresh install. Without its signature a kernel waits for its first
    call, which never comes: we bring our own neighbours and start, and use the serial optimiser.

    UMAP has no setting for this, and `NUMBA_DISABLE_JIT` would also turn off the one kernel that we
    need. So `numba.njit` is replaced, in this process alone and only during the import.
    """
    import numba

    njit = numba.njit

    def deferring(*args: Any, **options: Any) -> Any:
        def decorate(kernel: Callable[..., Any]) -> Any:
            unused = options.get("parallel") or kernel.__module__.startswith(UNUSED_MODULES)
            return njit(*(() if unused else args), **options)(kernel)

        is_kernel = bool(args) and hasattr(args[0], "__code__")
        return njit(*args, **options) if is_kernel else decorate

    numba.njit = deferring
    try:
        import umap  # noqa: F401
    finally:
        numba.njit = njit


def follow_server(pid: int) -> None:
    """End when the server ends, even if it is killed."""

    def watch() -> None:
        try:
            psutil.Process(pid).wait()
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    threading.Thread(target=watch, daemon=True).start()


def warm() -> None:
    """Import and compile all that a layout needs, giving way to the server meanwhile."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(_first_layout).result()


def _first_layout() -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)  # on Linux this lowers only the calling thread, so layouts run at full speed
    import_umap()
    import numpy as np

    from sgnslab.projection import project
    from sgnslab.projection.vectors import Vectors

    project(Vectors(list("abcdefgh"), np.random.default_rng(0).normal(size=(8, 4))))
