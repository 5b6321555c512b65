"""The independent observations behind a table, which its checks leave out or draw again.

They are usually its pairs. But one basket makes many pairs, and so does one edge of a graph.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from scipy import sparse

from sgnslab._arrays import Floats


@dataclass(frozen=True, eq=False)
class Observations:
    noun: str
    amounts: Floats  # of each distinct observation
    unit: float  # the amount that stands for one
    per_row: Floats  # how many of them each row takes part in
    pairs: Callable[[Floats], sparse.csr_array]  # those that some amounts hold
    counted: Callable[[sparse.csr_array], sparse.csr_array] = sparse.csr_array  # n_wc, from those

    @classmethod
    def of_cells(cls, table: sparse.csr_array, unit: float, *, symmetric: bool) -> "Observations":
        """In a symmetric table, a pair and its mirror image are one observation."""
        cells = sparse.triu(table, format="csr") if symmetric else table
        pairs = partial(_in_cells, cells, symmetric)
        return cls("pairs", cells.data.astype(float), unit, table.sum(axis=1) / unit, pairs)

    def table(self, amounts: Floats) -> sparse.csr_array:
        """The counts that other amounts would have given."""
        return self.counted(self.pairs(amounts))


def _in_cells(cells: sparse.csr_array, symmetric: bool, amounts: Floats) -> sparse.csr_array:
    table = sparse.csr_array((amounts, cells.indices, cells.indptr), cells.shape, float, copy=True)
    table.eliminate_zeros()
    return sparse.csr_array(table + sparse.triu(table, 1).T) if symmetric else table
