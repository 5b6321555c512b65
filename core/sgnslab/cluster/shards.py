"""Counting as a map over shards of the text and a sum."""

import os
from collections import Counter
from dataclasses import dataclass
from operator import getitem
from pathlib import Path
from typing import Any

from scipy import sparse

from sgnslab._arrays import Floats
from sgnslab._kernels import windows
from sgnslab.cluster.blocks import RowBlocks, block_plan
from sgnslab.cluster.connection import shared
from sgnslab.errors import InputError
from sgnslab.formats.corpora.file_metadata import document_paths
from sgnslab.formats.corpora.reader import NoWords, read_corpus
from sgnslab.formats.files import expanded, paths_in
from sgnslab.text.corpus import Corpus

SHARDS_A_THREAD = 2


@dataclass(frozen=True, eq=False)
class Shards:
    """Futures of corpora that together are the text."""

    client: Any
    corpora: list[Any]

    @classmethod
    def of(cls, client: Any, source: Any, reading: dict[str, Any]) -> "Shards":
        """Send out a corpus's documents, or have the workers read files, a file being whole."""
        most = SHARDS_A_THREAD * sum(client.nthreads().values())
        if isinstance(source, Corpus):
            firsts = range(min(most, len(source)))
            return cls(
                client, [shared(client, source.select(slice(i, None, most))) for i in firsts]
            )
        places = [source] if isinstance(source, str | os.PathLike) else source
        if not isinstance(places, list | tuple) or not all(
            isinstance(p, str | os.PathLike) for p in places
        ):
            raise InputError("With a client, count takes a Corpus, a path or a list of paths.")
        paths = [path.resolve() for place in places for path in paths_in(expanded(place))]
        paths = document_paths(paths, reading)
        shares = [paths[i::most] for i in range(min(most, len(paths)))]
        return cls(client, [client.submit(_read, share, reading, pure=False) for share in shares])

    def tally(self) -> Counter[str]:
        """How often each token occurs."""
        return sum(self.client.gather(self.client.map(_tally, self.corpora, pure=False)), Counter())

    def expected_counts(self, words: list[str], kept: Floats, by_distance: Floats) -> RowBlocks:
        """Each shard counts all of its pairs; each block sums its rows from every shard."""
        client, (rows, homes) = self.client, block_plan(self.client, len(words))
        common = shared(client, (words, kept, by_distance))
        whole = [client.submit(_count, corpus, common, pure=False) for corpus in self.corpora]
        parts = [
            [client.submit(getitem, each, some, pure=False) for each in whole] for some in rows
        ]
        places = zip(parts, homes, strict=True)
        blocks = [client.submit(_sum, *part, pure=False, **home) for part, home in places]
        return RowBlocks(client, rows, homes, blocks)


def _read(paths: list[Path], reading: dict[str, Any]) -> Corpus:
    try:
        return read_corpus(paths, **reading)
    except NoWords:  # the other shards may have some
        return Corpus.from_tokens([])


def _tally(corpus: Corpus) -> Counter[str]:
    return Counter(corpus.tally())


def _count(corpus: Corpus, common: tuple[list[str], Floats, Floats]) -> sparse.csr_array:
    words, kept, by_distance = common
    stream, frequencies = windows.token_stream(corpus.encode(words), corpus.offsets, len(words))
    return windows.expected_counts(stream, frequencies, kept, by_distance, threads=1)


def _sum(*parts: sparse.csr_array) -> sparse.csr_array:
    return sum(parts[1:], parts[0])
