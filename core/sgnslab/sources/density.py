"""A limit on counts that would be too dense, checked from a few of their rows."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from sgnslab._arrays import Integers
from sgnslab.errors import InputError

SAMPLE_ROWS, AT_ONCE = 256, 8


def check_density(
    rows_of: Callable[[Integers], sparse.csr_array], size: int, most: int, remedy: str
) -> None:
    """Refuse a square matrix whose evenly spaced rows show that it has over `most` seen cells."""
    if size**2 <= most:
        return
    rows = ((np.arange(SAMPLE_ROWS) + 0.5) * size / SAMPLE_ROWS).astype(np.int64)
    cells = 0.0
    for some in rows.reshape(-1, AT_ONCE):
        cells += rows_of(some).nnz * size / SAMPLE_ROWS
        if cells > most:
            raise InputError(
                f"These counts would be too dense: above the limit of {most:,} seen cells. "
                + remedy
            )
