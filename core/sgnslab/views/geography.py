"""Where a map's rows really are, if their table has a latitude and a longitude."""

import numpy as np
import pandas as pd
from scipy.linalg import orthogonal_procrustes

from sgnslab.model import Model
from sgnslab.projection.vectors import directions, nearest
from sgnslab.text.metadata import is_numeric

NEIGHBORS = 5  # from which a place is guessed


def columns(table: pd.DataFrame) -> list[str]:
    """The names of the longitude and the latitude, or nothing."""
    named = {str(name).strip().lower(): name for name in table if is_numeric(table[name])}
    found = [named[name] for name in ("longitude", "latitude") if name in named]
    return found if len(found) == 2 else []


def located(table: pd.DataFrame) -> pd.DataFrame:
    """The longitude and latitude of the rows that have both; of none, if they make no map."""
    degrees = table[columns(table)].astype(float).replace([np.inf, -np.inf], np.nan).dropna()
    return degrees if columns(table) and degrees.nunique().min() > 2 else degrees.iloc[:0]


def flattened(degrees: pd.DataFrame) -> pd.DataFrame:
    """East and north, with equal distances equal at the middle latitude."""
    return degrees * [np.cos(np.radians(degrees.iloc[:, 1].median())), 1]


def turned(layout: pd.DataFrame, degrees: pd.DataFrame) -> pd.DataFrame:
    """A flat layout, turned or mirrored to face as the real map does. No distance changes."""
    if degrees.empty or layout.shape[1] != 2:
        return layout
    fitted, real = layout.loc[degrees.index], flattened(degrees)
    rotation = orthogonal_procrustes(fitted - fitted.mean(), real - real.mean())[0]
    return (layout @ rotation).set_axis(layout.columns, axis=1)


def agreement(model: Model, degrees: pd.DataFrame) -> list[float]:
    """The R² of longitude and of latitude, when each row is put at the mean of its neighbours."""
    unit, real = directions(model.word_vectors[model.index.rows(degrees.index)]), degrees.to_numpy()
    near = nearest(unit, unit, NEIGHBORS + 1)[0]
    others = [row[row != own][:NEIGHBORS] for own, row in enumerate(near)]
    errors = real - real[np.array(others)].mean(axis=1)
    return (1 - (errors**2).mean(axis=0) / real.var(axis=0)).tolist()


def caption(model: Model, degrees: pd.DataFrame) -> str:
    if len(degrees) <= 2 * NEIGHBORS:
        return ""
    longitude, latitude = (f"{r2:.2f}".replace("-", "−") for r2 in agreement(model, degrees))
    return (
        f"The fit saw no coordinates. Guessing a word's place from the {NEIGHBORS} words most like "
        f"it gives R² = {longitude} for longitude and {latitude} for latitude."
    )
