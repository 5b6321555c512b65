"""A score with its coverage and its bootstrap."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

import numpy as np

from sgnslab._arrays import Floats, Integers

RESAMPLES = 1000
# On fewer items, unrelated vectors often reach a correlation of ±0.45 or more.
FEWEST_ITEMS = 20


@dataclass(frozen=True, eq=False)
class Score:
    """One result. `resampled` holds its value on each bootstrap sample of the test's items."""

    value: float
    coverage: float
    note: str
    resampled: Floats = field(default_factory=lambda: np.empty(0))

    @classmethod
    def missing(cls, why: str) -> Score:
        return cls(math.nan, 0.0, why)

    def unless_few(self, n: int, total: int, items: str, fewest: int = FEWEST_ITEMS) -> Score:
        """This score, if the `n` usable `items` of the test's `total` are enough for one.

        A handful from a large test is no score. A test that is small by design and mostly usable
        keeps its score, which describes those items alone, and so has no interval.
        """
        if n >= fewest:
            return self
        if 2 * n >= total:
            remark = "; too few for an interval" if len(self.resampled) else ""
            return Score(self.value, self.coverage, self.note + remark)
        why = f"Only {n} of the {total:,} {items} can be used, and a score needs {fewest}."
        return Score(math.nan, self.coverage, why)

    @property
    def interval(self) -> tuple[float, float]:
        """The middle 95% of the resampled values, or NaN where there are none."""
        defined = self.resampled[np.isfinite(self.resampled)]
        if len(defined) == 0:
            return math.nan, math.nan
        low, high = np.quantile(defined, [0.025, 0.975])
        return float(low), float(high)

    def __sub__(self, other: Score) -> Score:
        """The paired difference: one test, vocabulary and seed give both the same samples."""
        gaps = self.resampled - other.resampled
        return Score(self.value - other.value, self.coverage, self.note, gaps)


def times_drawn(n_items: int, seed: int) -> Integers:
    """How often each item is in each bootstrap sample: shape (RESAMPLES, n_items)."""
    rng = np.random.default_rng(seed)
    samples = (rng.integers(n_items, size=n_items) for _ in range(RESAMPLES))
    return np.array([np.bincount(sample, minlength=n_items) for sample in samples])


def resampled_means(values: Floats, groups: Integers, seed: int) -> Floats:
    """The mean of `values` on each bootstrap sample. A group is drawn whole or not at all."""
    group = np.unique(groups, return_inverse=True)[1]
    sums, sizes = np.bincount(group, values), np.bincount(group)
    if len(sizes) < 2:
        return np.empty(0)
    drawn = times_drawn(len(sizes), seed)
    return (drawn @ sums) / (drawn @ sizes)
