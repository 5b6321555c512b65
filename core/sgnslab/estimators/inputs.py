"""A user's matrix and weights as two dense arrays, in which a missing cell has weight 0."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils import check_array

from sgnslab._arrays import Floats
from sgnslab.errors import InputError


@contextmanager
def as_input_error(lead: str) -> Iterator[None]:
    """Raise scikit-learn's complaints about an input as our own."""
    try:
        yield
    except ValueError as error:
        raise InputError(f"{lead}: {error}") from error


def dense_matrix(matrix: Any, name: str) -> Floats:
    """Any table of numbers as float64. The gaps of a sparse matrix are zeros, not missing."""
    with as_input_error(f"{name} must be a matrix of finite numbers, with NaN where missing"):
        array = check_array(
            matrix,
            accept_sparse="csr",
            dtype=np.float64,
            ensure_all_finite="allow-nan",
            input_name=name,
        )
    return array.toarray() if sparse.issparse(array) else array


def values_and_weights(X: Any, weights: Any) -> tuple[Floats, Floats]:
    """The values and the weights, both 0 wherever a value is NaN or its weight is 0."""
    x = dense_matrix(X, "X")
    w = np.ones_like(x) if weights is None else dense_matrix(aligned(weights, X), "weights")
    if w.shape not in (x.shape, (len(x), 1), (1, x.shape[1])):
        raise InputError(
            f"weights has shape {w.shape}, but X has shape {x.shape}. Give a weight for each cell, "
            f"each row {(len(x), 1)} or each column {(1, x.shape[1])}."
        )
    w = np.where(np.isnan(x), 0, w)
    if not (w >= 0).all():
        row, column = np.argwhere(~(w >= 0))[0]
        raise InputError(
            f"weights must be at least 0 wherever X has a value, but row {row}, column {column} "
            f"has {w[row, column]:g}. A weight of 0 leaves a cell out."
        )
    return np.where(w > 0, x, 0), w


def aligned(weights: Any, X: Any) -> Any:
    """The weights in X's order, if both have labels."""
    if not (isinstance(weights, pd.DataFrame) and isinstance(X, pd.DataFrame)):
        return weights
    for axis, kind in enumerate(("row", "column")):
        wanted, given = X.axes[axis], weights.axes[axis]
        if given.equals(wanted):
            continue
        remedy = "Give both the same labels, or give the weights none, to match by position."
        if given.has_duplicates:
            raise InputError(
                f"weights has the {kind} {given[given.duplicated()].tolist()[0]!r} twice. {remedy}"
            )
        if absent := wanted[~wanted.isin(given)].tolist():
            raise InputError(f"weights has no {kind} {absent[0]!r}, which the matrix has. {remedy}")
        weights = weights.reindex(wanted, axis=axis)
    return weights
