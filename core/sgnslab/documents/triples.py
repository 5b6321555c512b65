"""n_wdc: how often context c falls in the window of word w within group d."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from sgnslab._arrays import Floats, Integers
from sgnslab._display import progress
from sgnslab._kernels import windows
from sgnslab._kernels.column_tiles import ROWS_A_SAMPLE
from sgnslab._kernels.sparse_rows import Rows, as_matrix
from sgnslab._kernels.tiles import map_threads, tiles
from sgnslab.text.corpus import Corpus

BLOCK_ROWS = 16 * ROWS_A_SAMPLE  # so that no tile lies across two blocks
NEGLIGIBLE = 1e-5  # of a pair. Subsampled windows have long tails of such cells.


@dataclass(frozen=True, eq=False)
class Triples:
    """A row for each pair (w, d) in the text, heaviest first. Only seen triples take memory."""

    blocks: list[Rows]  # of n_wdc, in CSR. Joining them would take twice their memory.
    n_wd: Floats
    n_words: int
    word: Integers
    group: Integers

    @cached_property
    def n_wdc(self) -> sparse.csr_array:
        """The whole matrix, for problems that are small enough to fit exactly."""
        empty = sparse.csr_array((0, self.n_words), dtype=np.float32)
        parts = [
            as_matrix((n, c.astype(np.int32), ends), self.n_words) for n, c, ends in self.blocks
        ]
        return sparse.vstack([empty, *parts], format="csr")

    def rows(self, some: slice) -> Rows:
        """Some rows of one block."""
        block, first = divmod(some.start, BLOCK_ROWS)
        n, columns, bounds = self.blocks[block]
        return n, columns, bounds[first : first + some.stop - some.start + 1]

    def by_group(self, groups: int) -> sparse.csr_array:
        """n_wd as a matrix of shape (groups, words)."""
        shape = (groups, self.n_words)
        return sparse.csr_array((self.n_wd, (self.group, self.word)), shape=shape)


def count_triples(
    corpus: Corpus,
    words: list[str],
    group_of_document: Integers,
    kept: Floats,
    settings: dict[str, Any],
    threads: int | None = None,
) -> Triples:
    """Expected counts by the two-way model's own walk. Summed over groups, they are n_wc."""
    size = len(words)
    stream, _ = windows.token_stream(corpus.encode(words), corpus.offsets, size)
    is_token = stream != windows.END
    documents = np.cumsum(~is_token, dtype=np.int32)[is_token]
    pairs = group_of_document[documents].astype(np.int64) * size + stream[is_token]
    pairs, row_of_token, tokens = np.unique(pairs, return_inverse=True, return_counts=True)

    # Rows of like weight share a tile. The jitter mixes groups, so that each meets many samples.
    jitter = np.random.default_rng(0).uniform(0.8, 1.25, len(pairs))
    order = np.argsort(-tokens * kept[pairs % size] * jitter)
    rows = np.full(len(stream), windows.END, np.int32)
    rows[is_token] = np.argsort(order)[row_of_token]
    bounds = np.concatenate([[0], np.cumsum(tokens[order])])
    places = windows.places_by_word(rows, bounds)
    del rows, row_of_token, documents, is_token

    # Looking left is looking right in the text read backwards.
    backwards = np.append(stream[-2::-1], np.int32(windows.END))
    by_distance = windows.distance_weights(settings["window"], settings["window_weights"])

    def block(some: slice) -> tuple[Rows, Floats]:
        spans = bounds[some.start : some.stop + 1]
        own, spans = places[spans[0] : spans[-1]], spans - spans[0]
        views = (stream, own), (backwards, len(stream) - 2 - own)
        right, left = (
            as_matrix(windows.count_rightward(*view, spans, kept, by_distance), size)
            for view in views
        )
        both = right + left
        both.data[both.data < NEGLIGIBLE] = 0
        both.eliminate_zeros()
        narrow = np.uint16 if size <= 2**16 else np.int32
        cells = both.data.astype(np.float32), both.indices.astype(narrow), both.indptr
        return cells, both.sum(axis=1).astype(np.float32)

    counted = map_threads(block, tiles(len(pairs), BLOCK_ROWS), threads, ahead=1)
    parts = list(progress(counted, "Counting triples", -(-len(pairs) // BLOCK_ROWS)))
    n_wd = np.concatenate([np.zeros(0, np.float32), *(sums for _, sums in parts)])
    return Triples(
        [cells for cells, _ in parts], n_wd, size, pairs[order] % size, pairs[order] // size
    )
