"""Two solvers at work: their word vectors and their losses, as an animation."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import plotly.graph_objects as go

from sgnslab.figures import style
from sgnslab.figures.animation import animated
from sgnslab.figures.labels import Canvas, trace_text
from sgnslab.lesson.race import Trajectory

FRAMES = 30


def training(
    paths: Mapping[str, Trajectory], words: list[str], *, width: int, height: int
) -> go.Figure:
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
        pixels = (paths[name].vectors[-1] - corner) / span * room
        figure.add_scatter(
            **next(first),
            **trace_text(words, Canvas(*room).place(words, pixels, 17)),
            textfont_size=16,
            hovertext=[*map(style.plain, words)],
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
