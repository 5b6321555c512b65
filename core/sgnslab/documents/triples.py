"""n_wdc: how often context c falls in the window of word w within group d."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from sgnslab._arrays import Floats, Integers
from sgnslab._kernels import windows
from sgnslab._kernels.tiles import map_tiles
from sgnslab.text.corpus import Corpus


@dataclass(frozen=True, eq=False)
class Triples:
    """A row for each pair (w, d) in the text, heaviest first. Only seen triples take memory."""

    n_wdc: sparse.csr_array
    word: Integers
    group: Integers

    @cached_property
    def n_wd(self) -> Floats:
        return self.n_wdc.sum(axis=1)

    def by_group(self, groups: int) -> sparse.csr_array:
        """n_wd as a matrix of shape (groups, words)."""
        shape = (groups, self.n_wdc.shape[1])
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

    # Looking left is looking right in the text read backwards.
    backwards = np.append(stream[-2::-1], np.int32(windows.END))
    views = (stream, places), (backwards, len(stream) - 2 - places)
    by_distance = windows.distance_weights(settings["window"], settings["window_weights"])

    def tile(some: slice) -> sparse.csr_array:
        spans = bounds[some.start : some.stop + 1]
        right, left = (
            sparse.csr_array(
                windows.count_rightward(*view, spans, kept, by_distance),
                shape=(len(spans) - 1, size),
            )
            for view in views
        )
        both = right + left
        both.data = both.data.astype(np.float32)  # `astype` would sort every row first
        return both

    parts = list(map_tiles(tile, len(pairs), threads, size=4096))
    n_wdc = sparse.vstack(parts or [sparse.csr_array((0, size), dtype=np.float32)], format="csr")
    return Triples(n_wdc, pairs[order] % size, pairs[order] // size)
