"""What a chart, or a heatmap of given values, is sent. `js/chart_drawing.js` draws the marks."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from sgnslab.views import palette
from sgnslab.views.data import Data, view
from sgnslab.views.matrices import scale_data
from sgnslab.views.scales import Scale

SHARES = Scale("share", palette.RESPONSE_SCALE, 0, 1)
LOG_ODDS = Scale("log odds", palette.SIGNED_SCALE, -7, 7)


def numbers(values: ArrayLike) -> list[Any]:
    """An array as lists, to six digits. JSON has no infinity, so what is not finite is None."""
    shorten = np.frompyfunc(lambda x: float(f"{x:.6g}") if np.isfinite(x) else None, 1, 1)
    return shorten(np.asarray(values, np.float64)).tolist()


def shades(colors: Sequence[str], places: ArrayLike) -> list[str]:
    """The colours at these places on a scale that runs from 0 to 1."""
    stops = np.array([list(bytes.fromhex(color[1:])) for color in colors])
    along = np.linspace(0, 1, len(stops))
    channels = [np.interp(np.ravel(places), along, channel) for channel in stops.T]
    return ["#" + bytes(map(round, rgb)).hex() for rgb in zip(*channels, strict=True)]


def axis(values: ArrayLike, label: str = "", *, margin: float = 0.06) -> Data:
    """An axis that holds these values."""
    low, high = np.min(values), np.max(values)
    room = margin * (high - low) if high - low > 1e-6 else 1
    return {"range": numbers([low - room, high + room]), "label": label}


def rows(names: Sequence[str]) -> Data:
    """An axis with a row for each name, from the top down."""
    return {"range": [len(names) - 0.5, -0.5], "names": list(enumerate(names))}


def mark(kind: str, color: str, *columns: ArrayLike, **look: Any) -> Data:
    """A "line", "dots", "bars" or "arrows", with a column for each number of a row."""
    at = np.column_stack(np.broadcast_arrays(*map(np.atleast_1d, columns)))
    return {"type": kind, "color": color, "at": numbers(at), **look}


def chart(name: str, title: str, x: Data, y: Data, marks: Sequence[Data] = (), **look: Any) -> Data:
    return {"name": name, "title": title, "x": x, "y": y, "marks": list(marks), **look}


def matrix(name: str, title: str, scale: Scale, values: ArrayLike = (), **look: Any) -> Data:
    """A heatmap whose values Python gives."""
    plain = {"quantity": name, "title": title, "formula": "", "note": ""}
    return plain | {"scale": scale_data(scale), "values": numbers(np.ravel(values)), **look}


def figures(
    layout: str,
    *,
    charts: Sequence[Data] = (),
    matrices: Sequence[Data] = (),
    words: Sequence[str] = (),
    contexts: Sequence[str] = (),
) -> Data:
    """A view of charts, after heatmaps of `words` with `contexts`, or else with each other."""
    shown = view(layout) | {"charts": list(charts), "matrices": list(matrices)}
    unknown = {"n_wc": {}, "n_w": {}, "noise": {}, "given": {}, "example": [0, 0]}
    cells = {"words": list(words), "contexts": list(contexts or words), **unknown}
    return shown | ({"cells": cells} if words else {})
