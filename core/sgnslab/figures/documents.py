"""A map of documents."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sgnslab.figures import style
from sgnslab.figures.labels import Canvas, text_size


def document_map(
    layout: pd.DataFrame,
    colors: pd.Series | None = None,
    *,
    chosen: int | None = None,
    width: int = 640,
    height: int = 520,
) -> go.Figure:
    """Draw a layout from `project`, whose index names the documents.

    Numbers in `colors` get a scale. Other values get a colour each: the commonest get a legend,
    and where there are too many for that, each is named at its documents' middle.
    """
    points, names = layout[["x", "y"]].to_numpy(), layout.index.map(style.plain).to_numpy(object)
    figure, size = style.new_figure(), float(np.clip(170 / np.sqrt(len(points)), 4, 16))
    labels = pd.DataFrame(points, index=layout.index) if len(points) <= 50 else None

    def draw(rows: np.ndarray, name: str, **marker: object) -> None:
        look = {
            "mode": "markers",
            "hoverinfo": "text",
            "marker": {"size": size, "opacity": 0.85} | marker,
        }
        x, y = points[rows].T
        figure.add_scatter(x=x, y=y, name=name, hovertext=names[rows], customdata=rows, **look)

    everything, has_legend = np.arange(len(points)), False
    if colors is None:
        draw(everything, "", color=style.BLUE)
    elif pd.api.types.is_numeric_dtype(colors):
        bar = {"thickness": 10, "outlinewidth": 0, "tickformat": "~g"}
        draw(everything, "", color=colors.to_numpy(float), colorscale="Viridis", colorbar=bar)
    else:
        values = colors.astype("str").fillna("").to_numpy()
        kinds = pd.unique(values)
        has_legend = len(kinds) <= len(style.CATEGORIES)
        if has_legend:
            for kind in kinds:
                draw(np.flatnonzero(values == kind), style.plain(kind))
        else:
            cycled = np.array(style.CATEGORIES)[pd.factorize(values)[0] % len(style.CATEGORIES)]
            draw(everything, "", color=cycled)
            labels = pd.DataFrame(points).groupby(values, sort=False).median()
    if labels is not None:
        _label(figure, labels, points, Canvas(width - 60, height - 40))
    if chosen is not None:
        ring = {"size": size + 12, "symbol": "circle-open", "color": style.RED, "line_width": 3}
        x, y = points[[chosen]].T
        figure.add_scatter(
            x=x, y=y, mode="markers", marker=ring, showlegend=False, hoverinfo="skip"
        )
    figure.update_xaxes(visible=False).update_yaxes(visible=False)
    return style.styled(figure.update_layout(showlegend=has_legend), height=height)


def _label(figure: go.Figure, labels: pd.DataFrame, points: np.ndarray, canvas: Canvas) -> None:
    places = (labels.to_numpy() - points.min(axis=0)) / (np.ptp(points, axis=0) + 1e-12)
    pixels = (0.05 + 0.9 * places) * [canvas.width, canvas.height]
    texts = [str(name)[:24] for name in labels.index]
    spots = zip(pixels.tolist(), texts, strict=True)
    sides = [canvas.beside(x, y, *text_size(text, 17)) for (x, y), text in spots]
    figure.add_scatter(
        x=labels[0],
        y=labels[1],
        mode="markers+text",
        marker={"size": 16, "opacity": 0},  # holds the text clear of the points
        text=[style.plain(t) if side else "" for t, side in zip(texts, sides, strict=True)],
        textposition=[side or "top center" for side in sides],
        textfont_size=13,
        showlegend=False,
        hoverinfo="skip",
    )
