"""One word's regression, and a fit's errors by weight."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from scipy.special import expit

from sgnslab._arrays import Floats
from sgnslab.cells import Cells
from sgnslab.figures import style
from sgnslab.figures.labels import Canvas, trace_text

MOST_POINTS = 400


def regression(cells: Cells, word: str, theta: Floats, *, width: int, height: int) -> go.Figure:
    """One word's responses against their fitted logits, sized by weight, under the sigmoid."""
    row = cells.block(cells.counts.index.rows(word))
    shown = np.argsort(-row.weights[0], kind="stable")[:MOST_POINTS]
    x, y, weight = theta[shown], row.responses[0][shown], row.weights[0][shown]
    words = [cells.words[c] for c in shown]
    curve = np.linspace(x.min() - 0.7, max(x.max() + 0.7, 2), 100)
    sizes = 5 + 30 * np.sqrt(weight / weight.max())

    places = np.column_stack([(x - curve[0]) / np.ptp(curve), (y + 0.1) / 1.15])
    highest = np.argsort(-y, kind="stable")[:40]
    room = np.array([width - 80, height - 70])
    # Placed as if the type were larger, because large dots push their labels outward.
    placed = Canvas(*room).place(words, places * room, 26, highest)
    figure = style.new_figure()
    figure.add_scatter(
        x=curve, y=expit(curve), line={"color": style.BLUE, "width": 4}, hoverinfo="skip"
    )
    figure.add_scatter(
        x=x,
        y=y,
        mode="markers+text",
        marker={"size": sizes, "color": style.ORANGE, "opacity": 0.65},
        **trace_text(words, placed),
        textfont_size=16,
        hovertext=[*map(style.plain, words)],
        hovertemplate="%{hovertext}: x = %{y:.2f}<extra></extra>",
    )
    figure.update_xaxes(title="θ = v<sub>w</sub> · v<sub>c</sub>", range=curve[[0, -1]])
    figure.update_yaxes(title="response x", range=[-0.1, 1.05])
    return style.styled(figure.update_layout(showlegend=False), height=height)


def error_bars(errors: pd.DataFrame, *, height: int) -> go.Figure:
    """The table from `errors_by_weight`."""
    figure = style.new_figure()
    for name, color in zip(errors, (style.ORANGE, style.GREY), strict=True):
        look = {"marker_color": color, "texttemplate": "%{x:.2f}", "hoverinfo": "skip"}
        figure.add_bar(y=errors.index, x=errors[name], name=name, orientation="h", **look)
    figure.update_xaxes(title="mean distance of θ from PMI − log k")
    figure.update_yaxes(autorange="reversed", showgrid=False, tickfont_size=15)
    return style.styled(figure, height=height)
