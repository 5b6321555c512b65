"""Weighted logistic PCA of a labelled table, with every result as a labelled table."""

from dataclasses import dataclass

import pandas as pd

from sgnslab.errors import InputError
from sgnslab.estimators.inputs import aligned
from sgnslab.estimators.pca import WeightedLogisticPCA


@dataclass(frozen=True, eq=False)
class TableFit:
    scores: pd.DataFrame  # rows × components
    loadings: pd.DataFrame  # columns × components
    fitted: pd.DataFrame  # chances, for missing cells too
    deviance_explained: float
    converged: bool


def check_proportions(x: pd.DataFrame, weights: pd.DataFrame | None) -> pd.DataFrame | None:
    """Say what is wrong with a table and its weights. Returns the weights under x's labels."""
    if min(x.shape) < 2:
        raise InputError("The matrix needs at least two rows and two columns of values.")
    outside = (x < 0) | (x > 1)
    if outside.any(axis=None):
        name = outside.any().idxmax()
        raise InputError(
            f"Column {name!r} holds {x[name][outside[name]].iloc[0]:g}, which is not a proportion. "
            "Use values from 0 to 1, percentages with a % sign, or yes and no."
        )
    if weights is None:
        return None
    if weights.shape != x.shape:
        raise InputError(
            f"The weights must have the matrix's {len(x):,} rows and {x.shape[1]:,} columns; "
            f"they have {len(weights):,} rows and {weights.shape[1]:,} columns."
        )
    if any(isinstance(table.index, pd.RangeIndex) for table in (x, weights)):
        weights = weights.set_axis(x.index)
    weights = aligned(weights, x)
    if (weights < 0).any(axis=None):
        raise InputError("A weight is negative. Weights are numbers of trials, so 0 or more.")
    return weights.fillna(0)


def fit_table(x: pd.DataFrame, weights: pd.DataFrame | None, rank: int, ridge: float) -> TableFit:
    """Fit with main effects. `weights` are those that `check_proportions` returned."""
    pca = WeightedLogisticPCA(rank, ridge=ridge)
    scores = pca.fit_transform(
        x.to_numpy(), weights=None if weights is None else weights.to_numpy()
    )
    names = [f"component {i}" for i in range(1, rank + 1)]
    return TableFit(
        pd.DataFrame(scores, x.index, names),
        pd.DataFrame(pca.components_.T, x.columns, names),
        pd.DataFrame(pca.inverse_transform(scores), x.index, x.columns),
        float(pca.deviance_explained_),
        bool(pca.converged_),
    )
