"""An ICA rotation of the principal components, whose axes read as topics (Yamagiwa et al. 2023).

A principal component mixes many subjects, since it is chosen for its variance alone. Once the
components are whitened, every rotation has the same variance. ICA takes the one whose scores are
least like a bell curve: a few words score high on an axis, and the rest lie near zero.
"""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sgnslab._checks import whole_number
from sgnslab.cells import Cells
from sgnslab.model import Model
from sgnslab.projection.components import principal_components

KEPT = 0.99  # of the variance: whitening would make the nearly empty components as loud as any
WEAKEST = 0.25  # of an axis's top value: a word below that does not describe the axis


@dataclass(frozen=True, eq=False)
class IndependentComponents:
    """Axes numbered from 1, most skewed first, each with its long tail on the positive side.

    Scores are uncorrelated with variance 1. `scores @ loadings.T` is the part of centred θ that
    the rotated principal components hold.
    """

    scores: pd.DataFrame  # words × axes
    loadings: pd.DataFrame  # contexts × axes
    skewness: pd.Series  # by axis

    def summary(self, n: int = 5) -> pd.DataFrame:
        """A row an axis: its skewness, and up to `n` top words and top contexts."""
        n = whole_number("n", n)
        words, contexts = (
            pd.Series([_top(table[axis], n) for axis in table], table.columns)
            for table in (self.scores, self.loadings)
        )
        return pd.DataFrame({"skewness": self.skewness, "words": words, "contexts": contexts})


def _top(values: pd.Series, n: int) -> str:
    best = values.nlargest(n)
    return ", ".join(best.index[best >= WEAKEST * best.iloc[0]])


def independent_components(model: Model, cells: Cells, *, seed: int = 0) -> IndependentComponents:
    """Whiten the principal components that hold 99% of the variance, and rotate them by FastICA."""
    from sklearn.decomposition import FastICA  # slow to import
    from sklearn.exceptions import ConvergenceWarning

    random = np.random.default_rng(whole_number("seed", seed, least=0))
    principal = principal_components(model, cells)
    n_axes = int(np.searchsorted(principal.share.cumsum(), KEPT)) + 1
    scores = principal.scores.to_numpy()[:, :n_axes]
    loadings = principal.loadings.to_numpy()[:, :n_axes]

    start = random.normal(size=(n_axes, n_axes))
    ica = FastICA(whiten="unit-variance", w_init=start, max_iter=500)
    # Among bell-shaped directions no rotation is best, so FastICA never settles those axes.
    # Their low skewness shows it.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        skewness = (ica.fit_transform(scores) ** 3).mean(axis=0)
    order = np.argsort(-np.abs(skewness), kind="stable")
    sign = np.where(skewness < 0, -1, 1)
    scores, loadings = scores @ ica.components_.T * sign, loadings @ ica.mixing_ * sign

    axes = pd.RangeIndex(1, n_axes + 1, name="axis")
    return IndependentComponents(
        scores=pd.DataFrame(scores[:, order], principal.scores.index, axes),
        loadings=pd.DataFrame(loadings[:, order], principal.loadings.index, axes),
        skewness=pd.Series(np.abs(skewness)[order], axes, name="skewness"),
    )
