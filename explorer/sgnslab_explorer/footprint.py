"""Roughly the memory that a job keeps alive, through its arguments and its result."""

import dataclasses
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

OVERHEAD = 4096  # of a job itself, so that many tiny results are bounded too
LARGE = 1024


def footprint(work: object, result: object = None) -> dict[int, int]:
    """Bytes by the `id` of each large part, which other jobs may share. The rest go to `work`."""
    sizes = {id(part): size for part, size in _parts((work, result))}
    large = {part: size for part, size in sizes.items() if size >= LARGE}
    return large | {id(work): OVERHEAD + sum(sizes.values()) - sum(large.values())}


def _parts(value: Any) -> Iterator[tuple[object, int]]:
    if isinstance(value, np.ndarray):
        yield value, value.nbytes
    elif sparse.issparse(value):
        yield value, value.data.nbytes + value.indices.nbytes
    elif isinstance(value, pd.DataFrame | pd.Series):
        yield value, int(np.sum(value.memory_usage(deep=True)))
    elif isinstance(value, list) and value and isinstance(value[0], str):  # a vocabulary
        yield value, sum(map(sys.getsizeof, value))
    elif dataclasses.is_dataclass(value):
        yield from _parts(tuple(getattr(value, part.name) for part in dataclasses.fields(value)))
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _parts(item)
    else:
        yield value, sys.getsizeof(value)
