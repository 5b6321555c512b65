"""The program that `umap_worker` runs: requests on standard input, layouts on standard output.

Each message is a pickle. Heavy imports wait until the priority has been lowered.
"""

import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

UNUSED_MODULES = ("pynndescent", "umap.label_prop")


def import_umap() -> None:
    """Import UMAP without compiling the kernels that our layouts never call.

    Numba compiles a kernel with a signature as soon as it is defined, and UMAP's import defines
    dozens: a minute's work on a fresh install. Without its signature a kernel waits for its first
    call, which never comes: we bring our own neighbours and start, and use the serial optimiser.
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


def warm() -> None:
    """Import and compile all that a layout needs, giving way to the server meanwhile."""
    if sys.platform != "win32":
        os.nice(10)  # on Linux this lowers only the calling thread, so layouts run at full speed
    import_umap()
    import numpy as np

    from sgnslab.projection import project
    from sgnslab.projection.vectors import Vectors

    project(Vectors(list("abcdefgh"), np.random.default_rng(0).normal(size=(8, 4))))


def listen(requests: queue.SimpleQueue[bytes]) -> None:
    """Pass requests on. The pipe closes however the server ends, and then so does this process."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that a stray print cannot corrupt a reply

    def reply(message: object) -> None:
        replies.write(pickle.dumps(message))
        replies.flush()

    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=listen, args=(requests,), daemon=True).start()
    try:
        with ThreadPoolExecutor(1) as thread:
            thread.submit(warm).result()
        from sgnslab.projection import project

        reply("warm")
        while True:
            vectors, options = pickle.loads(requests.get())
            try:
                reply(project(vectors, **options))
            except Exception as error:
                reply(error)
    except Exception:
        sys.excepthook(*sys.exc_info())
        os._exit(1)  # an ordinary exit would wait on the listener's hold of standard input


if __name__ == "__main__":
    main()
