"""Heatmaps of the word-context matrix.

No colour scale depends on k: one that rescaled would hide the very effect being shown.
"""

import math
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.colors import make_colorscale

from sgnslab.cells import Block, Cells
from sgnslab.figures import style
from sgnslab.figures.formulas import pmi_name
from sgnslab.inspection.matrices import Matrix
from sgnslab.objectives import OBJECTIVES, Objective

LARGEST_K = 50  # the weights' scale holds every k from 1 to this
COLORBAR_ROOM = 44  # pixels
LN_10 = math.log(10)


@dataclass(frozen=True)
class Scale:
    """How values become colours. On a log scale `low` and `high` are powers of ten."""

    label: str
    colors: list[str]
    low: float
    high: float
    log: bool = False


def scale_for(matrix: Matrix, cells: Cells, objective: Objective = OBJECTIVES["sgns"]) -> Scale:
    """The fixed scale of a quantity, given which words are shown."""
    rows = cells.counts.index.rows(matrix.words)
    block = cells.block(rows, rows)
    counts = _log_scale("count", style.COUNT_SCALE, np.maximum(block.n_wc, 0.1), block.n_wc.max())
    if matrix.quantity == "counts":
        return counts
    if matrix.quantity == "weights":
        if not objective.weighting.log_scale:
            return Scale("weight", style.WEIGHT_SCALE, 0, 1)
        chance = block.negatives / cells.k
        least, most = (objective.weights(Block(block.n_wc, k * chance)) for k in (1, LARGEST_K))
        least = least if least.all() else np.maximum(least, 0.1)
        return _log_scale("weight", style.WEIGHT_SCALE, least, most.max())
    if matrix.quantity == "residuals":
        reach = 3 if objective.link(np.zeros(1)) is None else 0.5
        return Scale("residual", style.SIGNED_SCALE, -reach, reach)
    if matrix.quantity == "pmi":
        return Scale(pmi_name("PMI − log k", cells.smoothing), style.SIGNED_SCALE, -7, 7)
    if matrix.quantity == "responses":
        return Scale("response x", style.RESPONSE_SCALE, 0, 1)
    # A target and its fitted values share a scale.
    target = pmi_name(objective.target_name, cells.smoothing)
    label = "fitted θ" if matrix.quantity == "fitted" else target
    return {
        "log odds": Scale(label, style.SIGNED_SCALE, -7, 7),
        "response": Scale(label, style.RESPONSE_SCALE, 0, 1),
        "log count": Scale(label, counts.colors, counts.low * LN_10, counts.high * LN_10),
    }[objective.fits.units]


def heatmap(matrix: Matrix, scale: Scale, *, width: int, height: int) -> go.Figure:
    """Draw a matrix for about `width` × `height` pixels. A small one shows its numbers."""
    size, values = len(matrix.words), matrix.values
    labels = [style.shortened(word, 16) for word in matrix.words]
    longest = max(map(len, labels))
    pitch = min((width - 80) / size, (height - 120) / size)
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
        "tickvals": list(range(size)),
        "ticktext": [style.plain(label) for label in labels],
        "tickfont": {"size": font},
        "fixedrange": True,
        "showgrid": False,
        "zeroline": False,
        "automargin": False,
        "ticklabeloverflow": "allow",  # or the browser measures every label
        "ticks": "",
        "ticklabelstandoff": 3,
    }
    layout = {
        "template": {"layout": {}},
        "height": height,
        "margin": {"l": room, "r": 6, "t": room, "b": COLORBAR_ROOM, "pad": 0},
        "xaxis": axis | {"range": [-0.5, size - 0.5], "side": "top", "tickangle": -90},
        "yaxis": axis | {"range": [size - 0.5, -0.5]},
        "paper_bgcolor": style.CLEAR,
        "plot_bgcolor": style.NO_VALUE,
        "hovermode": "closest",
        "meta": matrix.words,
    }
    return go.Figure({"data": [colors], "layout": layout}, _validate=False)


def _log_scale(label: str, colors: list[str], lows: np.ndarray, high: float) -> Scale:
    low = np.log10(np.min(lows, where=lows > 0, initial=max(high, 1)))
    return Scale(label, colors, low, max(np.log10(max(high, 1)), low + 0.5), log=True)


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
    words = [style.plain(word) for word in matrix.words]

    def text(word: str, context: str, value: float) -> str:
        said = "never seen" if math.isnan(value) else f"{label}: {value:,.5g}"
        return f"{word}, {context}<br>{said}"

    rows = zip(words, matrix.values.tolist(), strict=True)
    return np.array([[*map(text, repeat(word), words, row)] for word, row in rows], dtype=object)
