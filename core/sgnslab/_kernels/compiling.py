"""How a function becomes a compiled kernel, whose cached machine code is never stale."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(**options: Any) -> Callable[[Function], Function]:
    """`numba.njit` with these options, cached on disk, and free of the GIL.

    Numba notices a change to a kernel's own file, but not to a function that it calls in
    another. It names cache files after the function, so the name gets a digest of every
    file that holds compiled code.

    A kernel must not return a named tuple: Numba crashes if Ctrl-C arrives while it builds one.
    """

    def compiled(function: Function) -> Function:
        function.__qualname__ += f"_{_digest()}"
        return numba.njit(nogil=True, cache=True, **options)(function)

    return compiled


def kernel_files() -> list[Path]:
    """The files that hold compiled code. A kernel may use constants from these files only."""
    marks = b"import numba", b"from numba", b"import kernel"
    paths = sorted(Path(__file__).parents[1].rglob("*.py"))
    sources = {path: path.read_bytes() for path in paths}
    return [path for path, source in sources.items() if any(mark in source for mark in marks)]


@cache
def _digest() -> str:
    return hashlib.sha256(b"".join(map(Path.read_bytes, kernel_files()))).hexdigest()[:8]
