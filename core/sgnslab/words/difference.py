"""Whether groups use a word differently, and by how much. docs/mathematics.md derives both.

One vector is fitted to all the uses. Each unit then pulls it some way. If the groups use the
word alike, a unit's pull was as likely to point the other way, so its sign may be flipped.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from scipy.special import stdtrit

from sgnslab._arrays import Floats, Integers
from sgnslab.errors import InputError
from sgnslab.words import wording
from sgnslab.words.bags import Text
from sgnslab.words.design import Design
from sgnslab.words.placing import LEAST_USES
from sgnslab.words.regression import Regression
from sgnslab.words.units import LEAST_UNITS

LEAST_IN_GROUP = 2
MOST_UNITS = 256  # more are merged, which keeps them independent and the flips quick
FLIPS = 1000  # in one batch


@dataclass(frozen=True, eq=False)
class Difference:
    """The units' pulls on a word's pooled vector, in the groups that have enough of its uses."""

    groups: Integers  # their numbers in the design
    uses: Integers  # in each
    n_units: dict[Any, int]  # that use the word, by label, in every group
    pairs: Floats  # (units, groups)
    pulls: Floats  # (units, groups, dim), times L⁻¹ for H = L Lᵀ, so that |u|² is uᵀH⁻¹u
    information: float  # Σ_c weight σ(θ)(1 − σ(θ))

    @classmethod
    def of(
        cls, regression: Regression, design: Design, text: Text, w: int, start: Floats | None
    ) -> "Difference":
        bags = text.bags(w, design.parts)
        (group, unit), pairs = design.split(bags.parts), bags.n.sum(axis=1)
        size, has_pairs = len(design.labels), pairs > 0
        uses = np.bincount(group, bags.uses, size).astype(int)
        is_enough = (uses >= LEAST_USES) & (np.bincount(group, has_pairs, size) >= LEAST_IN_GROUP)
        rows = np.flatnonzero(is_enough[group] & has_pairs)
        _, first, unit = np.unique(unit[rows], return_index=True, return_inverse=True)
        n_units = design.n_units(bags.parts[has_pairs])
        if is_enough.sum() < 2 or len(first) < LEAST_UNITS:
            raise InputError(
                f"There are too few to tell whether the groups differ in “{text.words[w]}”. "
                f"{wording.evidence(design.units, n_units)} A test takes {LEAST_UNITS} units in "
                f"all, and two groups that each use it {LEAST_USES} times, in {LEAST_IN_GROUP} "
                "units. Use more text or fewer groups, or name another unit (cluster)."
            )
        groups, group = np.unique(group[rows], return_inverse=True)
        n = bags.n[rows]
        v = regression.solve(pooled := n.sum(axis=0), start)
        whiten = np.linalg.inv(np.linalg.cholesky(regression.hessian(pooled, v)))
        # Units are numbered group by group, so merging leaves every group several.
        at = np.argsort(np.argsort(first))[unit] % MOST_UNITS, group
        shape = min(len(first), MOST_UNITS), len(groups)
        np.add.at(in_unit := np.zeros(shape), at, pairs[rows])
        np.add.at(pulls := np.zeros((*shape, len(v))), at, regression.pulls(n, v) @ whiten.T)
        _, p = regression.at(pooled, v)
        information = float(regression.weights(pooled) @ (p * (1 - p)))
        return cls(groups, uses[groups], n_units, in_unit, pulls, information)

    def terms(self) -> Floats:
        """A row for each unit. The statistic T is the squared length of their sum."""
        h = self.pairs / self.pairs.sum()
        s = self.pulls - h[..., None] * self.pulls.sum(axis=(0, 1))
        # Centring makes the pulls oppose each other, which with few units would pass for a
        # difference. One more coordinate gives each its share of the lost sum's length.
        # T ignores it.
        lost = np.sqrt((s.sum(axis=1) ** 2).sum(axis=1) @ (1 / (1 - h.sum(axis=1))))
        s = np.concatenate([s, lost * h[..., None]], axis=2)
        share = h.sum(axis=0)[:, None]
        terms = ((s - share * s.sum(axis=1, keepdims=True)) / np.sqrt(share)).reshape(len(s), -1)
        if len(share) == 2:  # each group's half mirrors the other's
            terms = terms[:, : s.shape[2]]
        if terms.shape[1] > len(terms):  # the same lengths and angles, in fewer columns
            terms = np.linalg.qr(terms.T).R.T
        return (terms / max(np.abs(terms).max(), 1e-300)).astype(np.float32)

    def size(self) -> tuple[float, float, float]:
        """The root mean square gap between two groups' log odds θ, less noise, and its interval."""
        total = self.pairs.sum(axis=0)
        share, h = total / total.sum(), (self.pairs / total)[..., None]
        means = self.pulls.sum(axis=0) / total[:, None]
        residuals = self.pulls / total[:, None] - h * means
        scale = 2 / (1 - share @ share) * total.sum() ** 2 / self.information

        def spread(x: Floats) -> Floats:
            """The mean squared distance between two groups' rows."""
            return scale * ((x - (share @ x)[..., None, :]) ** 2).sum(axis=-1) @ share

        noise = spread(residuals / np.sqrt(1 - h))
        square = spread(means) - noise.sum()
        without_each = spread(means - residuals / (1 - h))  # the jackknife
        error = np.sqrt(len(h) * without_each.var())
        freedom = max(noise.sum() ** 2 / max(noise @ noise, 1e-300) - 1, 1)
        margin = stdtrit(freedom, 0.975) * error
        size, low, high = np.sqrt(np.maximum([square, square - margin, square + margin], 0))
        return float(size), float(low), float(high)


def flips_as_large(terms: Floats, batches: range, seed: int) -> int:
    """How many random choices of the units' signs give a T at least as large as the real one."""
    least = (1 - 1e-4) * (terms.sum(axis=0) ** 2).sum()  # with a margin for rounding
    hits = 0
    for batch in batches:
        sums = _signs(seed, batch)[: len(terms)].T.astype(np.float32) @ terms
        hits += int((np.einsum("ij,ij->i", sums, sums) >= least).sum())
    return hits


def p_value(hits: Any, flips: Any) -> Any:
    """The real signs count as one more choice, so that it is never 0."""
    return (hits + 1) / (flips + 1)


@lru_cache(maxsize=100)
def _signs(seed: int, batch: int) -> Integers:
    rng = np.random.default_rng([seed, batch])
    return 2 * rng.integers(2, size=(MOST_UNITS, FLIPS), dtype=np.int8) - 1
