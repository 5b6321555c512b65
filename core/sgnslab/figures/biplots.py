"""A biplot of a labelled matrix's first two components."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sgnslab.figures import style
from sgnslab.figures.labels import Canvas, text_size
from sgnslab.figures.tables import names_of, thinned
from sgnslab.views import palette

MOST_POINTS, MOST_NAMED, MOST_ARROWS, FONT = 3000, 40, 20, 13


def biplot(
    scores: pd.DataFrame, loadings: pd.DataFrame, *, width: int = 640, height: int = 520
) -> go.Figure:
    """Rows as points and the strongest columns as arrows, each with its name.

    A row lies far along an arrow if its chance in that column is high. If one level of the rows'
    labels has only a few values, it colours the points.
    """
    scores = thinned(scores, MOST_POINTS).iloc[:, :2]
    strongest = loadings.iloc[np.argsort(-np.hypot(*loadings.to_numpy().T[:2]))[:MOST_ARROWS], :2]
    figure, points = _dots(scores), scores.to_numpy()
    canvas = Canvas(max(width - 70, 120), max(height - 80, 120))
    half = np.array([canvas.width, canvas.height]) / 2
    # A unit is as long on one axis as on the other, or the angles between arrows would mislead.
    unit = 0.85 / (np.abs(points / half).max() or 1)
    tips = strongest.to_numpy() * 0.8 / (np.abs(strongest.to_numpy() / half).max() + 1e-12) / unit

    for x, y in tips:
        tail = {"ax": 0, "ay": 0, "axref": "x", "ayref": "y", "arrowwidth": 1.5}
        figure.add_annotation(x=x, y=y, text="", arrowcolor=palette.RED, arrowhead=2, **tail)
        for across, up in np.linspace(half, half + unit * np.array([x, y]), 40):
            canvas.reserve(across, up, 2, 2)
    named = [(strongest.index, tips, {"color": palette.RED})]
    if len(points) <= MOST_NAMED:
        named.append((scores.index, points, {}))
        for across, up in half + unit * points:
            canvas.reserve(across, up, 8, 8)
    line = {"arrowcolor": palette.GREY, "arrowwidth": 0.7, "arrowhead": 0, "borderpad": 0}
    for labels, places, ink in named:
        for name, (x, y) in zip(names_of(labels), places, strict=True):
            (across, up), (long, tall) = half + unit * np.array([x, y]), text_size(name, FONT)
            dx, dy = canvas.nearby(across, up, long + 4, tall)
            look = {"text": style.plain(name), "font": {"size": FONT} | ink}
            figure.add_annotation(x=x, y=y, ax=dx, ay=-dy, **line, **look)
    across, up = half / unit
    figure.update_xaxes(title=scores.columns[0], range=[-across, across])
    figure.update_yaxes(title=scores.columns[1], range=[-up, up], scaleanchor="x")
    return style.styled(figure, height=height)


def _dots(scores: pd.DataFrame) -> go.Figure:
    figure, points = style.new_figure(), scores.to_numpy()
    hover = np.array([*map(style.plain, names_of(scores.index))], dtype=object)
    levels = [scores.index.get_level_values(i) for i in range(scores.index.nlevels)]
    most = min(len(palette.CATEGORIES), len(scores) // 2)
    groups = next((level for level in levels if 1 < level.nunique() <= most), None)
    for group in [None] if groups is None else groups.unique():
        chosen = np.full(len(points), True) if groups is None else groups == group
        x, y = points[chosen].T
        look = {"mode": "markers", "marker": {"size": 9, "opacity": 0.6}, "hoverinfo": "text"}
        figure.add_scatter(x=x, y=y, hovertext=hover[chosen], name=style.plain(str(group)), **look)
    return figure.update_layout(showlegend=groups is not None)
