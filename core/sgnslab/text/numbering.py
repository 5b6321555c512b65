"""Strings as numbers, in flat arrays with an offset for each document."""

import itertools
from array import array
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from sgnslab._arrays import Integers

BATCH = 2**16  # runs that are turned into tokens at once, which bounds the memory


class Numbered(NamedTuple):
    """Document d is `spellings[i] for i in ids[offsets[d]:offsets[d + 1]]`."""

    spellings: list[str]
    ids: Integers
    offsets: Integers

    def select(self, chosen: Integers) -> "Numbered":
        """The documents at these positions."""
        offsets = np.concatenate([[0], np.cumsum(self.offsets[chosen + 1] - self.offsets[chosen])])
        return Numbered(self.spellings, parts_of(self.ids, self.offsets, chosen), offsets)


def parts_of(values: Integers, offsets: Integers, chosen: Integers) -> Integers:
    """The values of the chosen documents, end to end."""
    parts = map(slice, offsets[chosen], offsets[chosen + 1])
    return np.concatenate([values[:0], *(values[part] for part in parts)])


def number(documents: Iterable[Iterable[str]]) -> Numbered:
    """The distinct strings as they first appear, all documents in their numbers, and the bounds."""
    numbers: dict[str, int] = defaultdict(itertools.count().__next__)
    number_of, ids, offsets = numbers.__getitem__, array("i"), array("q", [0])
    for document in documents:
        ids.extend(map(number_of, document))
        offsets.append(len(ids))
    return Numbered(list(numbers), np.frombuffer(ids, np.int32), np.frombuffer(offsets, np.int64))


def expand(runs: Numbered, parts: Numbered) -> Numbered:
    """Replace each run r by document r of `parts`."""
    offsets, starts, sizes = runs.offsets, parts.offsets, np.diff(parts.offsets)
    ids, moved = array(parts.ids.dtype.char), np.zeros_like(offsets)
    for first in range(0, len(runs.ids), BATCH):
        batch = runs.ids[first : first + BATCH]
        lengths = sizes.take(batch)
        ends = np.cumsum(lengths)
        inside = slice(*np.searchsorted(offsets, [first, first + BATCH], side="right"))
        moved[inside] = len(ids) + ends[offsets[inside] - first - 1]
        places = np.repeat(starts.take(batch) - (ends - lengths), lengths) + np.arange(ends[-1])
        ids.frombytes(parts.ids.take(places).tobytes())
    return Numbered(parts.spellings, np.frombuffer(ids, parts.ids.dtype), moved)
