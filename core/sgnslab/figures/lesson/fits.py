"""One word's regression, errors by weight, and two solvers at work."""

from collections.abc import Iterable, Mapping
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

    places = np.column_stack([(x - curve[0]) / np.ptp(curve), (y + 0.1) / 1.15])
    highest = np.argsort(-y, kind="stable")[:40]
    labels = _labels(words, places, np.array([width - 80, height - 70]), highest, size=26)
    figure = style.new_figure()
    figure.add_scatter(
        x=curve, y=expit(curve), line={"color": style.BLUE, "width": 4}, hoverinfo="skip"
    )
    figure.add_scatter(
        x=x,
        y=y,
        mode="markers+text",
        marker={"size": sizes, "color": style.ORANGE, "opacity": 0.65},
        **labels,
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


def training(paths: Mapping[str, Path], words: list[str], *, width: int, height: int) -> go.Figure:
    """Each solver's word vectors, side by side above both losses, as training goes on."""
    colors = dict(zip(paths, (style.ORANGE, style.BLUE), strict=True))
    ends = np.concatenate([path.vectors[[0, -1]] for path in paths.values()]).reshape(-1, 2)
    span = 1.35 * np.ptp(ends, axis=0).max()
    corner = (ends.min(axis=0) + ends.max(axis=0) - span) / 2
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
    for i, (name, color) in enumerate(colors.items(), 1):
        room = np.array([width / 2 - 40, 0.7 * (height - 120)])
        labels = _labels(words, (paths[name].vectors[-1] - corner) / span, room, range(len(words)))
        figure.add_scatter(
            **next(first),
            **labels,
            xaxis=f"x{i}",
            yaxis=f"y{i}",
            showlegend=False,
            cliponaxis=False,
            mode="markers+text",
            marker={"color": color, "size": 10},
            hoverinfo="text",
        )
        line = {"color": color, "width": 3}
        figure.add_scatter(
            **next(first), xaxis="x3", yaxis="y3", name=name, mode="lines", line=line
        )
        square: dict[str, Any] = {"showticklabels": False, "showgrid": False}
        square |= {"showline": True, "mirror": True, "linecolor": color}
        x_axis = square | {"domain": [0.51 * (i - 1), 0.51 * i - 0.02], "anchor": f"y{i}"}
        y_axis = square | {"domain": [0.3, 1], "anchor": f"x{i}"}
        x_axis["range"], y_axis["range"] = np.column_stack([corner, corner + span])
        figure.update_layout({f"xaxis{i}": x_axis, f"yaxis{i}": y_axis})
    floor, fall = losses.min(), np.ptp(losses)
    figure.update_layout(
        xaxis3={"range": [0, 100], "anchor": "y3", "showticklabels": False},
        yaxis3={
            "range": [floor - 0.1 * fall, floor + 1.05 * fall],
            "domain": [0, 0.26],
            "title": "loss",
        },
    )
    # The early steps move the most, so they get the most frames.
    frames = {f"{part:.1%}": frame(part) for part in np.linspace(0, 1, FRAMES + 1) ** 2}
    return animated(
        style.styled(figure, height=height), frames, prefix="training: ", milliseconds=250
    )


def _labels(
    words: list[str], places: Floats, room: Floats, order: Iterable[int], size: int = 17
) -> dict[str, Any]:
    """Label as many points as fit, in `order`. `places` run from 0 to 1 across `room` pixels."""
    canvas, sides = Canvas(*room), {}
    for i in order:
        x, y = (places[i] * room).tolist()
        if side := canvas.beside(x, y, *text_size(words[i], size)):
            sides[i] = side
    return {
        "text": [style.plain(word) * (i in sides) for i, word in enumerate(words)],
        "textposition": [sides.get(i, "top center") for i in range(len(words))],
        "textfont_size": 16,
        "hovertext": [style.plain(word) for word in words],
    }
