"""How sure a cosine, a list of neighbours or a place on a map is, from refits to resamples.

An interval is for the cosine that fits to fresh samples of the same size give on average. Noise
shrinks a cosine toward 0, and shrinks a resample's once more, so percentiles of the resamples would
miss it. Only their spread is used, around the fit's own cosine.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from scipy.linalg import orthogonal_procrustes
from scipy.special import fdtri, stdtrit

from sgnslab._arrays import Floats, Integers
from sgnslab._embedding import unit_rows
from sgnslab.cells import Cells
from sgnslab.errors import InputError
from sgnslab.model import Model
from sgnslab.text.vocabulary import Label, label_list
from sgnslab.words.resampling import Refits, refit

LEVEL = 0.95
FIRM = 0.8  # the share of resamples in which a firm neighbour stays
OUTLINE = 60  # points on an ellipse

# Each model's last refits, so that asking about a second pair costs nothing.
_LAST: WeakKeyDictionary[Model, tuple[object, Refits]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap:
    """What `bootstrap` returns. Its refits serve for any number of words."""

    model: Model
    refits: Refits

    def __repr__(self) -> str:
        return f"Bootstrap({len(self)} resamples of {self.refits.resampled})"

    def __len__(self) -> int:
        return len(self.refits.directions)

    def interval(self, a: Label, b: Label) -> tuple[float, float]:
        """The 95% interval of two words' cosine. It is (−1, 1) if either rests on one unit."""
        cosine = np.array([self.model.similarity(a, b)])
        w, other = self.model.index.row(a), self.model.index.row(b)
        if w == other:
            return 1.0, 1.0
        low, high = self._bounds(w, np.array([other]), cosine)
        return low.item(), high.item()

    def neighbors(self, word: Label, n: int = 10) -> pd.DataFrame:
        """The nearest words' `cosine`, from `low` to `high`, and the `share` that keeps each.

        That is the share of the resamples in which it is among the `n` nearest. Words reach the
        list partly by luck, so `low` is lower than for a pair that was chosen beforehand. The
        table's `attrs["summary"]` gives the answer in words.
        """
        found, w = self.model.neighbors(word, n), self.model.index.row(word)
        rows, z = self.model.index.rows(found.index), self._z(w, slice(None))
        z[w] = np.nan
        is_near = z.rank(axis=1, ascending=False, method="first") <= n
        # Efron's optimism: by how many standard errors a resample's own nearest are overrated.
        overrated = ((z - z.mean()) / z.std()).to_numpy()[is_near & (z.std() > 0)]
        optimism = max(overrated.mean(), 0) if overrated.size else 0
        low, high = self._bounds(w, rows, found.to_numpy(), optimism)
        table = found.to_frame().assign(low=low, high=high, share=is_near.mean().to_numpy()[rows])
        table.attrs["summary"] = self._in_words(self.model.words[w], table)
        return table

    def ellipses(self, layout: pd.DataFrame, words: Iterable[Label]) -> dict[str, Floats]:
        """The outline, as rows of (x, y), of each word's 95% ellipse on a PCA map."""
        unit = unit_rows(self.model.word_vectors.astype(np.float64))
        if not isinstance(layout, pd.DataFrame) or list(layout.columns) != ["x", "y"]:
            raise InputError('Ellipses need the flat map that project(method="pca") returns.')
        mapped, points = unit[self.model.index.rows(layout.index)], layout.to_numpy()
        centre, origin = mapped.mean(axis=0), points.mean(axis=0)
        axes = np.linalg.lstsq(mapped - centre, points - origin, rcond=1e-8)[0]
        if not np.allclose((mapped - centre) @ axes, points - origin, atol=1e-5):
            raise InputError('Ellipses need a PCA map of this model: project(method="pca").')
        rows = self.model.index.rows(label_list("words", words))
        # A fit fixes its vectors only up to a rotation, so each is first turned to match the model.
        turned = [d[rows] @ orthogonal_procrustes(d, unit)[0] for d in self.refits.directions]
        angles = np.linspace(0, 2 * np.pi, OUTLINE)
        circle, outlines = np.column_stack([np.cos(angles), np.sin(angles)]), {}
        for w, draws in zip(rows, np.stack(turned, axis=1), strict=True):
            places = draws[draws.any(axis=1)] @ axes
            if (m := len(places)) < 3 or self.refits.n_units[w] <= 1:
                raise InputError(f"{self.model.words[w]!r} is too rare to have an ellipse.")
            hotelling = 2 * (m - 1) / (m - 2) * fdtri(2, m - 2, LEVEL)
            _, lengths, directions = np.linalg.svd(places - places.mean(axis=0), False)
            outline = circle * lengths * np.sqrt(hotelling / (m - 1)) @ directions
            outlines[self.model.words[w]] = origin + (unit[w] - centre) @ axes + outline
        return outlines

    def _z(self, w: int, rows: Integers | slice) -> pd.DataFrame:
        """A row of cosines for each resample, as z, with a blank where it lacks either word."""
        own, others = self.refits.directions[:, w], self.refits.directions[:, rows]
        z = _fisher_z(np.einsum("rd,rwd->rw", own, others, dtype=np.float64))
        has_both = own.any(axis=1, keepdims=True) & others.any(axis=2)
        return pd.DataFrame(np.where(has_both, z, np.nan))

    def _bounds(
        self, w: int, rows: Integers, cosines: Floats, optimism: float = 0
    ) -> tuple[Floats, Floats]:
        """z ± t × its standard error. The resamples or the units, if fewer, give t's freedom."""
        z, n_units = self._z(w, rows), self.refits.n_units
        sizes = np.minimum(z.count().to_numpy(), np.minimum(n_units[w], n_units[rows]))
        t, error = stdtrit(np.maximum(sizes - 1, 1), (1 + LEVEL) / 2), z.std().to_numpy()
        low = np.minimum(np.tanh(_fisher_z(cosines) - (t + optimism) * error), cosines)
        high = np.maximum(np.tanh(_fisher_z(cosines) + t * error), cosines)
        return np.where(sizes > 1, low, -1.0), np.where(sizes > 1, high, 1.0)

    def _in_words(self, word: str, table: pd.DataFrame) -> str:
        if table.empty:
            return f"“{word}” has no neighbours."
        first, firm = table.iloc[0], int((table["share"] >= FIRM).sum())
        digits = 2 if first["high"] - first["low"] > 0.02 else 3
        cosine, low, high = (f"{first[name]:.{digits}f}" for name in ("cosine", "low", "high"))
        return (
            f"“{word}” is nearest to “{first.name}”, at {cosine} (95% interval {low} to {high}), "
            f"and {firm} of its {len(table)} neighbours stay{'s' * (firm == 1)} on the list in at "
            f"least {FIRM:.0%} of {len(self)} refits to resamples of the {self.refits.resampled}."
        )


def _fisher_z(cosines: Floats) -> Floats:
    """A scale on which a cosine's spread depends little on its size."""
    return np.arctanh(np.clip(cosines, -1 + 1e-7, 1 - 1e-7))


def bootstrap(
    cells: Cells,
    model: Model,
    *,
    cluster: str | None = None,
    resamples: int | None = None,
    seed: int = 0,
    on_progress: Callable[[float], object] | None = None,
) -> Bootstrap:
    """Refit the model to resamples of its text's independent units, or its table's observations.

    Args:
        cluster: the independent unit of a text, as in `word_use`.
        resamples: None is 20, or 10 above a million cells. Each takes as long as the fit did.
            Fewer make the intervals wider, and the shares rougher.
        on_progress: called with the share of the work that is done.
    """
    asked = cells, cluster, resamples, seed
    last = _LAST.get(model) if isinstance(model, Model) else None
    if last is None or last[0] != asked:
        last = _LAST[model] = asked, refit(cells, model, cluster, resamples, seed, on_progress)
    return Bootstrap(model, last[1])


def similarity_interval(
    cells: Cells,
    model: Model,
    a: Label,
    b: Label,
    *,
    cluster: str | None = None,
    resamples: int | None = None,
    seed: int = 0,
) -> tuple[float, float]:
    """The 95% interval (low, high) of two words' cosine. The options are those of `bootstrap`.

    It is for the cosine that fits to fresh samples of the same size would give on average.
    """
    if isinstance(model, Model):
        model.similarity(a, b)  # which refuses an unknown word before the slow work
    return bootstrap(cells, model, cluster=cluster, resamples=resamples, seed=seed).interval(a, b)
