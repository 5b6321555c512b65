"""A map of documents."""

import math
from collections.abc import Iterator

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sgnslab.documents.groups import BLANK
from sgnslab.figures import style
from sgnslab.figures.labels import Canvas, text_size
from sgnslab.figures.viewport import viewport
from sgnslab.text.metadata import abridged, days, is_date, is_whole, without_shared_folder
from sgnslab.views import palette

MOST_NAMED = 50  # documents or groups: up to this many, a name may stand far off on its line
FONT, LONGEST_LINE, BOX_MARGIN = 13, 260, 6  # pixels
LINE = {"arrowcolor": palette.GREY, "arrowwidth": 1, "arrowhead": 0, "font": {"size": FONT}}
BOX = {"bgcolor": "white", "opacity": 0.92, "font": {"size": FONT, "color": "black"}}


def document_map(
    layout: pd.DataFrame,
    colors: pd.Series | None = None,
    *,
    chosen: int | None = None,
    width: int = 640,
    height: int = 520,
) -> go.Figure:
    """Draw a layout from `project`, whose index names the documents.

    Numbers and dates in `colors` get a scale. Other values get a colour each: the commonest get a
    legend, and where there are too many for that, each is named at its documents' middle.
    """
    points, names = layout[["x", "y"]].to_numpy(), layout.index.map(style.plain).to_numpy(object)
    figure, size = style.new_figure(), float(np.clip(170 / np.sqrt(len(points)), 4, 16))

    def draw(rows: np.ndarray, name: str, **marker: object) -> None:
        look = {
            "mode": "markers",
            "hoverinfo": "text",
            "marker": {"size": size, "opacity": 0.85} | marker,
        }
        x, y = points[rows].T
        figure.add_scatter(x=x, y=y, name=name, hovertext=names[rows], customdata=rows, **look)

    everything, groups, has_legend, bar_room = np.arange(len(points)), None, False, 0
    if colors is None:
        draw(everything, "", color=palette.BLUE)
    elif pd.api.types.is_numeric_dtype(colors) or is_date(colors):
        (shades, bar), blank = _scale(colors), colors.isna().to_numpy()
        draw(everything[~blank], "", color=shades[~blank], colorscale="Viridis", colorbar=bar)
        if blank.any():
            draw(everything[blank], BLANK, color=palette.GREY)
        bar_room = 70 if len(str(colors.max())) < 7 else 100
    else:
        values = (
            without_shared_folder(colors).astype("string").fillna("").replace("", BLANK).to_numpy()
        )
        kinds = pd.unique(values)
        has_legend = len(kinds) <= len(palette.CATEGORIES)
        if has_legend:
            for kind in kinds:
                draw(np.flatnonzero(values == kind), style.plain(kind))
        else:
            cycled = np.array(palette.CATEGORIES)[pd.factorize(values)[0] % len(palette.CATEGORIES)]
            draw(everything, "", color=cycled)
            groups = pd.DataFrame(points).groupby(values, sort=False).median()
    legend_room = _legend_height(list(kinds), width - 16) if has_legend else 0
    canvas = Canvas(width - 16 - bar_room, height - 16 - legend_room)
    if groups is not None:
        _name_groups(figure, groups, points, canvas)
    elif len(points) <= MOST_NAMED:
        _name_documents(figure, layout[["x", "y"]], 0.7 * size, canvas)
    if chosen is not None:
        ring = {"size": size + 12, "symbol": "circle-open", "color": palette.RED, "line_width": 3}
        x, y = points[[chosen]].T
        figure.add_scatter(
            x=x, y=y, mode="markers", marker=ring, showlegend=False, hoverinfo="skip"
        )
    figure.update_xaxes(visible=False).update_yaxes(visible=False)
    return style.styled(figure.update_layout(showlegend=has_legend), height=height)


def _legend_height(names: list[str], width: int) -> int:
    """About its pixels. Plotly wraps a long legend into columns as wide as its widest entry."""
    entries = [text_size(name, 15)[0] + 40 for name in names]
    columns = len(names) if sum(entries) <= width else max(1, int(width // max(entries)))
    return 6 + 24 * math.ceil(len(names) / columns)


def _scale(colors: pd.Series) -> tuple[np.ndarray, dict[str, object]]:
    """Each number's place on a colour bar, and the bar. Dates are spaced as time passes."""
    bar: dict[str, object] = {"thickness": 10, "outlinewidth": 0}
    if (in_days := days(colors)) is None:
        bar["tickformat"] = "~f" if is_whole(colors) else "~g"
        return colors.astype(float).to_numpy(), bar
    ticks = np.unique(np.linspace(in_days.min(), in_days.max(), 5).astype(int))
    bar |= {"tickvals": ticks, "ticktext": ticks.astype("datetime64[D]").astype(str)}
    return in_days.to_numpy(float), bar


def _name_documents(figure: go.Figure, places: pd.DataFrame, room: float, canvas: Canvas) -> None:
    """Write each document's name, and keep the names off `room` pixels round every point."""
    pixels, axes = viewport(places.to_numpy(), canvas.width, canvas.height)
    for across, up in pixels:
        canvas.reserve(across, up, room, room)
    notes = [note | {"standoff": room / 2} for _, note in _notes(places, pixels, canvas, 0)]
    figure.update_layout(axes, annotations=notes)


def _name_groups(
    figure: go.Figure, middles: pd.DataFrame, points: np.ndarray, canvas: Canvas
) -> None:
    """Write each group's name over its points, in a box of their colour."""
    pixels, axes = viewport(np.vstack([middles, points]), canvas.width, canvas.height)
    notes = []
    for i, note in _notes(middles, pixels, canvas, BOX_MARGIN):
        color = palette.CATEGORIES[i % len(palette.CATEGORIES)]
        notes.append(note | BOX | {"bordercolor": color, "arrowcolor": color})
    figure.update_layout(axes, annotations=notes)


def _notes(
    places: pd.DataFrame, pixels: np.ndarray, canvas: Canvas, margin: float
) -> Iterator[tuple[int, dict[str, object]]]:
    """Each name that finds room, with its row, as an annotation on a short line from its place."""
    reach = LONGEST_LINE if len(places) <= MOST_NAMED else 20
    for i, (name, x, y) in enumerate(places.itertuples(name=None)):
        text = abridged(str(name), 24)
        (across, up), (width, height) = pixels[i], text_size(text, FONT)
        if offset := canvas.within(across, up, width + margin, height + margin, reach):
            ends = {"x": x, "y": y, "ax": offset[0], "ay": -offset[1]}
            yield i, LINE | ends | {"text": style.plain(text)}
