"""Strings as numbers, in flat arrays with an offset for each document."""

import itertools
from array import array
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from sgnslab._arrays import Integers

BATCH = 2**20  # runs that are turned into tokens at once, which bounds the memory


def number(documents: Iterable[Iterable[str]]) -> tuple[list[str], Integers, Integers]:
    """The distinct strings as they first appear, all documents in their numbers, and the bounds."""
    numbers: dict[str, int] = defaultdict(itertools.count().__next__)
    number_of, ids, offsets = numbers.__getitem__, array("i"), array("q", [0])
    for document in documents:
        ids.extend(map(number_of, document))
        offsets.append(len(ids))
    return list(numbers), np.frombuffer(ids, np.int32), np.frombuffer(offsets, np.int64)


def expand(
    runs: Integers, offsets: Integers, tokens: Integers, bounds: Integers
) -> tuple[Integers, Integers]:
    """Replace each run r by tokens[bounds[r]:bounds[r + 1]], and move the offsets to match."""
    ids, moved = array("i"), np.zeros_like(offsets)
    for first in range(0, len(runs), BATCH):
        batch = runs[first : first + BATCH]
        lengths = bounds[batch + 1] - bounds[batch]
        ends = np.cumsum(lengths)
        inside = slice(*np.searchsorted(offsets, [first, first + BATCH], side="right"))
        moved[inside] = len(ids) + ends[offsets[inside] - first - 1]
        places = np.repeat(bounds[batch] - (ends - lengths), lengths) + np.arange(ends[-1])
        ids.frombytes(tokens[places].tobytes())
    return np.frombuffer(ids, np.int32), moved
