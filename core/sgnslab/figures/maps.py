"""The word map: coloured points, as many labels as fit, chosen words and analogy arrows."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.colors import make_colorscale

from sgnslab.errors import InputError
from sgnslab.figures import style
from sgnslab.figures.labels import SIDES, Canvas, text_size
from sgnslab.figures.viewport import viewport
from sgnslab.text.function_words import uninformative_among
from sgnslab.views import palette
from sgnslab.views.coloring import Coloring

Spec = dict[str, Any]

SVG_POINTS = 3000  # beyond this WebGL is worth one of the browser's few contexts
FONT, LEGEND_ROW, MARGIN = 13, 21, 8
UNDER: Spec = {"orientation": "h", "y": 0, "yanchor": "top", "maxheight": 200}


def word_map(
    layout: pd.DataFrame,
    *,
    groups: pd.Series | None = None,
    shades: Coloring | None = None,
    focus: Iterable[str] = (),
    related: Iterable[str] = (),
    arrows: Iterable[tuple[str, str]] = (),
    n_labels: int = 120,
    width: int = 1000,
    height: int = 560,
) -> go.Figure:
    """Draw a layout from `project`, in two or three dimensions.

    `groups` names each word's colour, unless `shades` gives it. Words in `focus` and `related`,
    and both ends of each of `arrows`, are always labelled.
    Up to `n_labels` others are, where they fit, earlier rows first.
    The figure fills its container: `width` says roughly how wide that is, for placing labels (in
    3D, for the opening view). Each point's `customdata` is its word.
    """
    points = _coordinates(layout)
    words: list[str] = layout.index.tolist()
    row = {word: i for i, word in enumerate(words)}
    pairs = [_rows(row, pair) for pair in arrows]
    colors = dict.fromkeys(_rows(row, focus), palette.RED)
    for i in _rows(row, related) + [end for pair in pairs for end in pair]:
        colors.setdefault(i, palette.SLATE)

    members = _members(groups, layout.index)
    n_entries = len(members) if shades is None else max(len(shades.labels) + 2, 6)
    has_key = groups is not None or shades is not None
    under = LEGEND_ROW * (n_entries // 2) + MARGIN if has_key else 0
    canvas = Canvas(max(width - 2 * MARGIN, 120), max(height - 2 * MARGIN, 120))
    pixels, axes = viewport(points, canvas.width, canvas.height)

    dot = float(np.clip(0.36 * np.sqrt(canvas.width * canvas.height / len(words)), 3.5, 11))
    if shades is None:
        traces = list(_dots(points, words, members, dot, faded=bool(colors)))
    else:
        traces = list(_shaded_dots(points, words, shades, dot))
    for i in colors:
        canvas.reserve(pixels[i, 0], pixels[i, 1], 10, 10)
    notes: list[Spec] = []
    for pair in pairs:
        for x, y in np.linspace(pixels[pair[0]], pixels[pair[1]], 60).tolist():
            canvas.reserve(x, y, 4, 4)
        (notes if points.shape[1] == 2 else traces).append(_arrow(points[pair]))
    for i, color in colors.items():
        size = FONT + 3 if color == palette.RED else FONT
        notes.append(_callout(words[i], points[i], pixels[i], color, size, canvas))
    others = [row[w] for w in sorted(words, key=uninformative_among(words)) if row[w] not in colors]
    traces.append(_labels(points, words, pixels, others, n_labels, FONT, canvas))
    if colors:
        marker = {"color": [*colors.values()], "size": 10, "line": {"color": "white", "width": 1.5}}
        traces.append(_markers(points, words, [*colors], marker) | {"showlegend": False})

    axes.get("scene", axes)["annotations"] = notes[::-1]  # near labels cover far ones' lines
    frame = {
        "template": {"layout": {}},
        "height": height + under,
        "margin": {"l": MARGIN, "r": MARGIN, "t": MARGIN, "b": MARGIN + under},
        "paper_bgcolor": style.CLEAR,
        "plot_bgcolor": style.CLEAR,
        "hovermode": "closest",
        "showlegend": has_key,
        "legend": UNDER | {"itemsizing": "constant", "font": {"size": FONT}},
    }
    # Checking each property would take longer than all the rest, so the tests do it instead.
    return go.Figure({"data": traces, "layout": frame | axes}, _validate=False)


def _coordinates(layout: pd.DataFrame) -> np.ndarray:
    if not {"x", "y"} <= set(layout.columns) or layout.empty or not layout.index.is_unique:
        raise InputError("A map needs columns x and y and a row for each word. Use project().")
    points = layout[[axis for axis in "xyz" if axis in layout]].to_numpy(dtype=np.float64)
    if not np.isfinite(points).all():
        raise InputError("The layout has missing or infinite coordinates. Drop those rows.")
    return points


def _rows(row: dict[str, int], words: Iterable[str]) -> list[int]:
    try:
        return [row[word] for word in ([words] if isinstance(words, str) else words)]
    except KeyError as error:
        raise InputError(f"{error} is not on the map. Add it with project(keep=...).") from None


def _members(groups: pd.Series | None, words: pd.Index) -> dict[str, np.ndarray]:
    """Each group's rows, in the order of its categories. Words in no group come under ""."""
    if groups is None:
        return {"words": np.arange(len(words))}
    named = pd.Categorical(groups.reindex(words))
    members = {str(g): np.flatnonzero(named.codes == i) for i, g in enumerate(named.categories)}
    return members | {"": np.flatnonzero(named.codes < 0)}


def _trace(points: np.ndarray, rows: Sequence[int] | np.ndarray) -> Spec:
    flat = "scatter" if len(points) <= SVG_POINTS else "scattergl"
    kind = "scatter3d" if points.shape[1] == 3 else flat
    return {"type": kind, **dict(zip("xyz", points[rows].T.tolist(), strict=False))}


def _markers(
    points: np.ndarray, words: list[str], rows: Sequence[int] | np.ndarray, marker: Spec
) -> Spec:
    return _trace(points, rows) | {
        "mode": "markers",
        "marker": marker | {"size": marker["size"] * (0.6 if points.shape[1] == 3 else 1)},
        "customdata": [words[i] for i in rows],
        "hovertext": [style.plain(words[i]) for i in rows],
        "hoverinfo": "text",
    }


def _dots(
    points: np.ndarray,
    words: list[str],
    members: dict[str, np.ndarray],
    size: float,
    *,
    faded: bool,
) -> Iterator[Spec]:
    """A trace a group."""
    for (name, rows), color in zip(members.items(), cycle(palette.CATEGORIES)):
        if len(rows):
            fill, opacity = color if name else palette.GREY, 0.42 if faded else 0.55
            marker = {"color": fill, "opacity": opacity, "size": size}
            yield _markers(points, words, rows, marker) | {"name": style.plain(name) or "other"}


def _shaded_dots(
    points: np.ndarray, words: list[str], shades: Coloring, size: float
) -> Iterator[Spec]:
    """A trace for the blanks, and one for each category or for the whole scale."""
    codes, marker, title = shades.codes, {"opacity": 0.85, "size": size}, style.plain(shades.title)
    named = [] if shades.is_scale else zip(shades.labels, shades.colors, strict=True)
    for code, (name, color) in enumerate([("blank", palette.BLANK), *named], -1):
        if len(rows := np.flatnonzero(codes == code)):
            yield _markers(points, words, rows, marker | {"color": color}) | {
                "name": style.plain(name)
            }
    if shades.is_scale:
        rows, last = np.flatnonzero(codes >= 0), len(shades.colors) - 1
        bar = {"orientation": "h", "y": 0, "yanchor": "top", "len": 0.55, "thickness": 10}
        ticks = {"tickvals": [0, last], "ticktext": shades.labels, "outlinewidth": 0}
        scale = {"color": codes[rows].tolist(), "cmin": 0, "cmax": last}
        look = {
            "colorscale": make_colorscale(shades.colors),
            "colorbar": bar | ticks | {"title": {"text": title, "side": "top"}},
        }
        yield _markers(points, words, rows, marker | scale | look) | {"showlegend": False}


def _labels(
    points: np.ndarray,
    words: list[str],
    pixels: np.ndarray,
    candidates: list[int],
    n: int,
    font: int,
    canvas: Canvas,
) -> Spec:
    """The first `n` candidates that fit."""
    # In 3D, Plotly keeps to these sizes only for text above its point.
    choices = list(SIDES) if points.shape[1] == 2 else ["top center"]
    n = max(n, 0)
    sides = dict(islice(canvas.place(words, pixels, font, candidates[: 6 * n], choices), n))
    return _trace(points, list(sides)) | {
        "mode": "text",
        "text": [style.plain(words[i]) for i in sides],
        "textposition": list(sides.values()),
        "textfont": {"size": font},
        "hoverinfo": "skip",
        "showlegend": False,
    }


def _callout(
    word: str, point: np.ndarray, pixel: np.ndarray, color: str, font: int, canvas: Canvas
) -> Spec:
    """A filled label on a leader line: neighbours crowd together, so theirs must stand off."""
    width, height = text_size(word, font)
    x, y = pixel.tolist()
    dx, dy = canvas.nearby(x, y, width + 10, height + 8)
    return dict(zip("xyz", point.tolist(), strict=False)) | {
        "text": style.plain(word),
        "font": {"size": font, "color": "white"},
        "bgcolor": color,
        "borderpad": 2,
        "ax": dx,
        "ay": -dy,
        "arrowcolor": palette.GREY,
        "arrowwidth": 1,
        "arrowhead": 0,
        "standoff": 5,
    }


def _arrow(ends: np.ndarray) -> Spec:
    """From one point to another: an annotation in 2D, a line with a diamond head in 3D."""
    if ends.shape[1] == 3:
        path = ends[0] + np.outer([0, 0.9, 1], ends[1] - ends[0])
        return _trace(path, [0, 1, 2]) | {
            "mode": "lines+markers",
            "line": {"color": palette.RED, "width": 6},
            "marker": {"color": palette.RED, "symbol": "diamond", "size": [0, 14, 0], "opacity": 1},
            "hoverinfo": "skip",
            "showlegend": False,
        }
    (ax, ay), (x, y) = ends.tolist()
    tail = {"ax": ax, "ay": ay, "axref": "x", "ayref": "y"}
    look = {"arrowcolor": palette.RED, "arrowwidth": 2.5, "arrowhead": 2, "standoff": 5}
    return {"x": x, "y": y, "text": ""} | tail | look
