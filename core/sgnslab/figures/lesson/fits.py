"""One word's regression, errors by weight, and two solvers at work."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from scipy.special import expit

from sgnslab.arrays import Floats
from sgnslab.cells import Cells
from sgnslab.figures import style
from sgnslab.figures.animation import animated
from sgnslab.figures.labels import Canvas, text_size
from sgnslab.lesson.fits import Path

MOST_POINTS, FRAMES = 400, 30


def regression(cells: Cells, word: str, theta: Floats, *, width: int, height: int) -> go.Figure:
    """One word's responses against their fitted logits, sized by weight, under the sigmoid."""
    row = cells.block(cells.counts.index.rows(word))
    shown = np.argsort(-row.weights[0], kind="stable")[:MOST_POINTS]
    x, y, weight = theta[shown], row.responses[0][shown], row.weights[0][shown]
    words = [cells.words[c] for c in shown]
    curve = np.linspace(x.min() - 0.7, max(x.max() + 0.7, 2), 100)
    sizes = 5 + 30 * np.sqrt(weight / weight.max())

    canvas, sides = Canvas(width - 80, height - 70), {}
    for i in np.argsort(-y, kind="stable")[:40]:
        across = (x[i] - curve[0]) / np.ptp(curve) * canvas.width
        if side := canvas.beside(
            across, (y[i] + 0.1) / 1.15 * canvas.height, *text_size(words[i], 17)
        ):
            sides[i] = side
    figure = style.new_figure()
    figure.add_scatter(
        x=curve, y=expit(curve), line={"color": style.BLUE, "width": 4}, hoverinfo="skip"
    )
    figure.add_scatter(
        x=x,
        y=y,
        mode="markers+text",
        marker={"size": sizes, "color": style.ORANGE, "opacity": 0.65},
        text=[style.plain(word) * (i in sides) for i, word in enumerate(words)],
        textposition=[sides.get(i, "top center") for i in range(len(words))],
        textfont_size=16,
        hovertext=[style.plain(word) for word in words],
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


def training(paths: Mapping[str, Path], words: list[str], *, height: int) -> go.Figure:
    """Each solver's word vectors side by side above both losses, a frame for each part of the way."""
    colors = dict(zip(paths, (style.ORANGE, style.BLUE), strict=True))
    reach = 1.25 * max(np.abs(path.vectors).max() for path in paths.values())
    losses = np.concatenate([path.losses for path in paths.values()])

    def frame(part: float) -> dict[str, Any]:
        data = []
        for path in paths.values():
            last = len(path.losses) - 1
            step = round(part * last)
            x, y = path.vectors[step].T.round(3).tolist()
            so_far = {"x": (100 * np.arange(step + 1) / last).tolist()}
            data += [{"x": x, "y": y}, so_far | {"y": path.losses[: step + 1].tolist()}]
        return {"data": data}

    figure, first = style.new_figure(), iter(frame(0)["data"])
    sides = ["top center", "bottom center", "middle right", "middle left"]
    for i, (name, color) in enumerate(colors.items(), 1):
        figure.add_scatter(
            **next(first),
            xaxis=f"x{i}", yaxis=f"y{i}", showlegend=False, cliponaxis=False,
            mode="markers+text",
            marker={"color": color, "size": 10},
            text=[style.plain(word) for word in words],
            textposition=[sides[w % 4] for w in range(len(words))],
            hoverinfo="text",
        )
        line = {"color": color, "width": 3}
        figure.add_scatter(
            **next(first), xaxis="x3", yaxis="y3", name=name, mode="lines", line=line
        )
        square = {"range": [-reach, reach], "showticklabels": False, "showgrid": False}
        square |= {"showline": True, "mirror": True, "linecolor": color}
        x_axis = square | {"domain": [0.51 * (i - 1), 0.51 * i - 0.02], "anchor": f"y{i}"}
        y_axis = square | {"domain": [0.3, 1], "anchor": f"x{i}"}
        figure.update_layout({f"xaxis{i}": x_axis, f"yaxis{i}": y_axis})
    floor, span = losses.min(), np.ptp(losses)
    figure.update_layout(
        xaxis3={"range": [0, 100], "anchor": "y3", "showticklabels": False},
        yaxis3={
            "range": [floor - 0.1 * span, floor + 1.05 * span],
            "domain": [0, 0.26],
            "title": "loss",
        },
    )
    # The early steps move the most, so they get the most frames.
    frames = {f"{part:.1%}": frame(part) for part in np.linspace(0, 1, FRAMES + 1) ** 2}
    return animated(
        style.styled(figure, height=height), frames, prefix="training: ", milliseconds=250
    )
