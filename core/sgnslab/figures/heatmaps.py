"""Heatmaps of the word-context matrix."""

import math
from itertools import repeat
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.colors import make_colorscale

from sgnslab.diagnostics.matrices import Matrix
from sgnslab.figures import style
from sgnslab.views.scales import Scale

COLORBAR_ROOM = 64  # pixels


def heatmap(matrix: Matrix, scale: Scale, *, width: int, height: int) -> go.Figure:
    """Draw a matrix for about `width` × `height` pixels. A small one shows its numbers."""
    size, values = max(matrix.values.shape), matrix.values
    rows, columns = (
        [style.shortened(w, 16) for w in each] for each in (matrix.words, matrix.contexts)
    )
    longest = max(map(len, [*rows, *columns]))
    pitch = min((width - 80) / len(columns), (height - 140) / len(rows))
    font = int(np.clip(pitch + 0.6, 8, 17))
    room = int(0.47 * font * longest) + 14
    with np.errstate(divide="ignore"):
        z = np.where(values > 0, np.log10(values), np.nan) if scale.log else values

    colors = {
        "type": "heatmap",
        "z": z.astype(np.float32).tolist(),
        "zmin": scale.low,
        "zmax": scale.high,
        "colorscale": make_colorscale(scale.colors),
        "colorbar": _colorbar(scale, height - room - COLORBAR_ROOM),
        "hovertext": _hover(matrix, style.plain(scale.label)),
        "hoverinfo": "text",
    }
    if pitch >= 20 and size <= 20:
        text = [[_short(value) for value in row] for row in values.tolist()]
        colors |= {"text": text, "texttemplate": "%{text}", "xgap": 1, "ygap": 1}
        colors["textfont"] = {"size": int(min(0.42 * pitch, 17))}
    axis = {
        "tickfont": {"size": font},
        "fixedrange": True,
        "showgrid": False,
        "zeroline": False,
        "automargin": True,  # measured margins stack, so a title goes above the labels
        "ticklabeloverflow": "allow",  # or the browser measures every label
        "ticks": "",
        "ticklabelstandoff": 3,
    }
    layout = {
        "template": {"layout": {}},
        "height": height,
        "margin": {"l": room, "r": 6, "t": 8, "b": COLORBAR_ROOM, "pad": 0},
        "xaxis": axis
        | _ticks(columns)
        | {"range": [-0.5, len(columns) - 0.5], "side": "top", "tickangle": -90},
        "yaxis": axis | _ticks(rows) | {"range": [len(rows) - 0.5, -0.5]},
        "paper_bgcolor": style.CLEAR,
        "plot_bgcolor": style.NO_VALUE,
        "hovermode": "closest",
    }
    return go.Figure({"data": [colors], "layout": layout}, _validate=False)


def _ticks(labels: list[str]) -> dict[str, Any]:
    return {"tickvals": list(range(len(labels))), "ticktext": [*map(style.plain, labels)]}


def _colorbar(scale: Scale, plot_height: int) -> dict[str, Any]:
    bar = {
        "orientation": "h",
        "x": 0.5,
        "y": -6 / plot_height,
        "yanchor": "top",
        "ypad": 0,
        "thickness": 10,
    }
    bar |= {"outlinewidth": 0, "tickfont": {"size": 12}, "tickangle": 0}
    bar["title"] = {"text": style.plain(scale.label), "side": "top"}
    if scale.log:
        powers = np.arange(np.ceil(scale.low), scale.high + 1e-9)
        if len(powers) < 2:
            powers = np.array([scale.low, scale.high])
        bar |= {"tickvals": powers.tolist(), "ticktext": [_short(10**power) for power in powers]}
    return bar


def _short(value: float) -> str:
    """A value in about four characters."""
    if np.isnan(value):
        return ""
    for unit, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= 0.9995 * unit:
            return f"{value / unit:.3g}{suffix}"
    decimals = 0 if abs(value) >= 10 else 1 if abs(value) >= 1 else 2
    return f"{round(value, decimals) + 0:g}".replace("-", "−")


def _hover(matrix: Matrix, label: str) -> np.ndarray:
    words, contexts = ([*map(style.plain, each)] for each in (matrix.words, matrix.contexts))

    def text(word: str, context: str, value: float) -> str:
        said = "never seen" if math.isnan(value) else f"{label}: {value:,.5g}"
        return f"{word}, {context}<br>{said}"

    rows = zip(words, matrix.values.tolist(), strict=True)
    return np.array([[*map(text, repeat(word), contexts, row)] for word, row in rows], dtype=object)
