"""Which columns stand for a tile's unseen cells.

A column that is in the sample with chance π stands for 1/π columns like it, so sums are unbiased.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from sgnslab._arrays import Floats, Integers
from sgnslab._kernels.compiling import kernel

Sample = tuple[Integers, Floats]  # columns, and the P(c) / π that each stands for


def chances(mass: Floats, size: int) -> Floats:
    """min(1, a × mass), with the a that makes them sum to `size`."""
    if np.count_nonzero(mass) <= size:
        return (mass > 0).astype(np.float64)
    falling = np.sort(mass)[::-1]
    # If the j heaviest are certain, the others share what is left.
    a = (size - np.arange(size)) / np.cumsum(falling[::-1])[::-1][:size]
    return np.minimum(1, mass * a[np.argmax(a * falling[:size] <= 1)])


def samples(
    noise: Floats, usual: Floats, least: Iterable[float], random: np.random.Generator
) -> Iterator[Sample]:
    """Columns for one tile after another, with the chances π = max(usual, that tile's `least`).

    The draw is systematic: a column's chances add up down the tiles, and it is taken each time they
    pass a whole number. So every column is met about as often as it is due.
    """
    due = random.random(len(noise))
    return (_next_sample(due, noise, usual, floor) for floor in least)


@kernel()
def _next_sample(due: Floats, noise: Floats, usual: Floats, least: float) -> Sample:
    for c in range(len(due)):
        due[c] += max(usual[c], least)
    columns = np.flatnonzero(due >= 1)
    due[columns] -= 1
    return columns, (noise[columns] / np.maximum(usual[columns], least)).astype(np.float32)
