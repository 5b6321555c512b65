"""A sparse matrix whose blocks of rows stay on the workers."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from typing import Any

import numpy as np
from scipy import sparse

from sgnslab._arrays import Floats
from sgnslab._kernels.tiles import TILE_ROWS, tiles
from sgnslab.cluster.connection import connect, shared

BLOCKS_A_THREAD = 2  # more than one, so that a lost worker's share can be spread

Home = dict[str, Any]  # the options of `submit` that say where a task should run


@dataclass(frozen=True, eq=False)
class RowBlocks:
    """Futures of CSR blocks. Dask knows how each was made, and makes it again if it is lost."""

    client: Any
    rows: list[slice]
    homes: list[Home]
    blocks: list[Any]

    @classmethod
    def sent(cls, client: Any, matrix: sparse.csr_array) -> RowBlocks:
        rows, homes = block_plan(client, matrix.shape[0])
        places = zip(rows, homes, strict=True)
        blocks = [shared(client, matrix[some], **home) for some, home in places]
        return cls(client, rows, homes, blocks)

    def are_on(self, client: Any) -> bool:
        return self.client.scheduler.address == client.scheduler.address

    def map(self, work: Callable[..., Any], *common: Any) -> list[Any]:
        """Futures of `work(block, rows, *common)`. What is common travels once to each worker."""
        sent = shared(self.client, common)
        return [
            self.client.submit(_apply, work, block, rows, sent, pure=False, **home)
            for block, rows, home in zip(self.blocks, self.rows, self.homes, strict=True)
        ]

    def reduce(self, combine: Callable[..., Any], parts: list[Any]) -> Any:
        """`combine(*parts)`, made on a worker, so that only its result comes back."""
        return self.client.submit(combine, *parts, pure=False).result()

    def gather(self) -> sparse.csr_array:
        return sparse.vstack(self.client.gather(self.blocks), format="csr")

    def sum(self, axis: int) -> Floats:
        """The row sums, which for counts are the column sums too."""
        return np.concatenate(self.client.gather(self.map(_row_sums)))

    @cached_property
    def nnz(self) -> int:
        return sum(self.client.gather(self.map(_seen_cells)))


def block_plan(client: Any, size: int) -> tuple[list[slice], list[Home]]:
    """A few blocks for each of the cluster's threads, none too thin for quick products.

    They are dealt out in turn: left to itself, Dask gathers them on the workers that were free.
    """
    threads = [worker for worker, n in connect(client).nthreads().items() for _ in range(n)]
    height = math.ceil(size / (BLOCKS_A_THREAD * len(threads)))
    rows = tiles(size, max(height, TILE_ROWS))
    workers = islice(cycle(threads), len(rows))
    return rows, [{"workers": [each], "allow_other_workers": True} for each in workers]


def _apply(work: Callable[..., Any], block: sparse.csr_array, rows: slice, common: tuple) -> Any:
    return work(block, rows, *common)


def _row_sums(block: sparse.csr_array, rows: slice) -> Floats:
    return block.sum(axis=1)


def _seen_cells(block: sparse.csr_array, rows: slice) -> int:
    return block.nnz
