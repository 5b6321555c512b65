"""The rows of max(PMI − log k, 0) as word vectors, with no reduction (Levy and Goldberg 2014)."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from sgnslab._arrays import Floats, Integers
from sgnslab._embedding import Embedding
from sgnslab.cells import Cells
from sgnslab.errors import InputError
from sgnslab.objectives.svd import sppmi_matrix
from sgnslab.text.vocabulary import Labelled


@dataclass(frozen=True, eq=False, repr=False)
class SparseRows(Labelled, Embedding):
    """A sparse vector for each word, with a dimension for each context."""

    words: list[str]
    matrix: sparse.csr_array
    settings: dict[str, Any]
    own_contexts: list[str] | None = None

    def __repr__(self) -> str:
        return f"SparseRows(SPPMI, {self.size_in_words}, {self.matrix.nnz:,} positive cells)"

    def cosines(self, rows: Integers) -> Floats:
        return (self._unit_rows @ self._unit_rows[rows].toarray().T).T

    def fitted(self, rows: Integers | slice, columns: Integers | slice = slice(None)) -> Floats:
        """SPPMI for some cells, dense and in float64."""
        return self.matrix[rows].toarray()[:, columns].astype(np.float64)

    @cached_property
    def _unit_rows(self) -> sparse.csr_array:
        rows = self.matrix.astype(np.float64)
        rows.data /= np.repeat(np.sqrt(rows.power(2).sum(axis=1)), np.diff(rows.indptr))
        return rows


def sppmi(cells: Cells) -> SparseRows:
    """Each word's row of max(PMI − log k, 0), as an embedding that needs no fit."""
    if not isinstance(cells, Cells):
        raise InputError("sppmi takes Cells; make them with Cells(count(corpus)).")
    settings = cells.settings | {"objective": "sppmi"}
    return SparseRows(list(cells.words), sppmi_matrix(cells), settings, cells.counts.own_contexts)
