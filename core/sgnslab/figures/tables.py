"""Figures of any labelled matrix: a heatmap, and a biplot of its first two components."""

import math

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sgnslab.figures import style
from sgnslab.figures.labels import Canvas, trace_text
from sgnslab.views import palette

MOST_ROWS, MOST_COLUMNS, MOST_POINTS, MOST_ARROWS = 400, 100, 3000, 20


def table_heatmap(table: pd.DataFrame, *, weights: bool = False, height: int = 420) -> go.Figure:
    """Proportions, or `weights` on a log scale. A large table is thinned evenly."""
    table = _thinned(_thinned(table, MOST_ROWS).T, MOST_COLUMNS).T
    values, bar = table.to_numpy(), {"thickness": 10, "outlinewidth": 0}
    look = {
        "z": values,
        "colorscale": palette.RESPONSE_SCALE,
        "zmin": 0,
        "zmax": 1,
        "colorbar": bar,
    }
    if weights:
        z = np.log10(values, out=np.full_like(values, np.nan), where=values > 0)
        ticks = np.unique(np.nanquantile(z, [0, 1]))
        marks = {"tickvals": ticks, "ticktext": [f"{10**tick:,.4g}" for tick in ticks]}
        look = {"z": z, "colorscale": palette.WEIGHT_SCALE, "colorbar": bar | marks}
    rows, columns = ([*map(style.plain, _names(labels))] for labels in table.axes)
    hover = [[f"{row}<br>{column}" for column in columns] for row in rows]
    figure = style.new_figure().add_heatmap(
        **look,
        customdata=values,
        hovertext=hover,
        hovertemplate="%{hovertext}<br>%{customdata:.3g}<extra></extra>",
        hoverongaps=False,
    )
    axis = {"showgrid": False, "zeroline": False, "tickfont_size": 12, "fixedrange": True}
    for update, names in (figure.update_xaxes, columns), (figure.update_yaxes, rows):
        shown = names if len(names) <= 30 else []
        update(**axis, tickvals=list(range(len(shown))), ticktext=shown)
    figure.update_xaxes(side="top", tickangle=-90).update_yaxes(autorange="reversed")
    return style.styled(figure, height=height).update_layout(plot_bgcolor=style.NO_VALUE)


def biplot(
    scores: pd.DataFrame, loadings: pd.DataFrame, *, width: int = 900, height: int = 520
) -> go.Figure:
    """Rows as points and the strongest columns as arrows.

    A row lies far along an arrow if its chance in that column is high. If one level of the rows'
    labels has only a few values, it colours the points.
    """
    scores = _thinned(scores, MOST_POINTS).iloc[:, :2]
    points, names = scores.to_numpy(), _names(scores.index)
    hover = np.array([*map(style.plain, names)], dtype=object)
    strongest = loadings.iloc[np.argsort(-np.hypot(*loadings.to_numpy().T[:2]))[:MOST_ARROWS], :2]
    reach = np.abs(points).max(axis=0) + 1e-9
    tips = strongest.to_numpy() * 0.9 * np.min(reach / (strongest.abs().max().to_numpy() + 1e-12))
    reach *= 1.3

    figure = style.new_figure()
    levels = [scores.index.get_level_values(i) for i in range(scores.index.nlevels)]
    most = min(len(palette.CATEGORIES), len(scores) // 2)
    groups = next((level for level in levels if 1 < level.nunique() <= most), None)
    for group in [None] if groups is None else groups.unique():
        chosen = np.full(len(points), True) if groups is None else groups == group
        x, y = points[chosen].T
        look = {"mode": "markers", "marker": {"size": 9, "opacity": 0.6}, "hoverinfo": "text"}
        figure.add_scatter(x=x, y=y, hovertext=hover[chosen], name=style.plain(str(group)), **look)

    canvas = Canvas(width - 70, height - 80)
    # A unit is as long on one axis as on the other, or the angles between arrows would mislead.
    reach = np.max(reach / [canvas.width, canvas.height]) * np.array([canvas.width, canvas.height])

    def label(places: np.ndarray, texts: list[str], color: str | None = None) -> None:
        pixels = (places / reach + 1) / 2 * [canvas.width, canvas.height]
        figure.add_scatter(
            x=places[:, 0],
            y=places[:, 1],
            mode="text",
            **trace_text(texts, canvas.place(texts, pixels, 15)),
            textfont={"size": 14, "color": color},
            hovertext=[*map(style.plain, texts)],
            hoverinfo="text",
            showlegend=False,
        )

    label(tips, _names(strongest.index), palette.RED)
    if len(points) <= 40:
        label(points, names)
    for x, y in tips:
        tail = {"ax": 0, "ay": 0, "axref": "x", "ayref": "y"}
        figure.add_annotation(x=x, y=y, text="", arrowcolor=palette.RED, arrowhead=2, **tail)
    figure.update_xaxes(title=scores.columns[0], range=[-reach[0], reach[0]])
    figure.update_yaxes(title=scores.columns[1], range=[-reach[1], reach[1]], scaleanchor="x")
    return style.styled(figure.update_layout(showlegend=groups is not None), height=height)


def _thinned(table: pd.DataFrame, most: int) -> pd.DataFrame:
    """At most `most` rows, evenly spaced."""
    return table.iloc[:: math.ceil(len(table) / most)]


def _names(labels: pd.Index) -> list[str]:
    names = (", ".join(map(str, each)) if isinstance(each, tuple) else str(each) for each in labels)
    return [style.shortened(name, 24) for name in names]
