"""The window sliding, negatives piling up, and one cell's loss."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sgnslab.figures import style
from sgnslab.figures.animation import CONTROLS_ROOM, animated
from sgnslab.figures.heatmaps import COLORBAR_ROOM, Scale, heatmap, outline
from sgnslab.inspection.matrices import Matrix
from sgnslab.inspection.trace import Cell
from sgnslab.lesson.pairs import Stop, loss_parts

SENTENCE_ROOM = 44  # pixels
AXIS_ROOM = 50
OFF_THE_PLOT = -2  # a column


def sliding_window(words: list[str], stops: list[Stop], *, width: int, height: int) -> go.Figure:
    """A sentence with its window above the count matrix, one frame a token."""
    last = stops[-1].n_wc
    scale = Scale("count", style.COUNT_SCALE, 0, max(last.max(), 2))
    # The controls take the place of the colour bar.
    room = height - SENTENCE_ROOM - CONTROLS_ROOM + COLORBAR_ROOM
    figure = heatmap(Matrix("counts", words, last), scale, width=width, height=room)
    top, widest = figure.layout.margin.t, max(len(stop.reach) for stop in stops)
    letters = max(len(" ".join(stop.tokens[j] for j in _shown(stop))) for stop in stops)
    font = int(np.clip(1.7 * (width - 120) / letters, 12, 24))

    def frame(stop: Stop) -> dict[str, Any]:
        text = [[f"{n:g}" if n else "" for n in row] for row in stop.n_wc.tolist()]
        cells = {"z": stop.n_wc.astype(np.uint8), "text": text, "texttemplate": "%{text}"}
        y = words.index(stop.tokens[stop.center])
        columns = [words.index(stop.tokens[j]) for j in stop.reach if j != stop.center]
        # A frame leaves alone the shapes that it does not list, so each lists the same number.
        boxes = [outline(x, y) for x in islice(cycle(columns or [OFF_THE_PLOT]), widest)]
        above = {"xref": "paper", "yref": "paper", "x": 0.5, "y": 1, "yanchor": "bottom"}
        note = above | {"text": _sentence(stop), "yshift": top, "showarrow": False}
        layout = {"shapes": boxes, "annotations": [note | {"font": {"size": font}}]}
        return {"data": [cells | {"type": "heatmap"}], "layout": layout}

    frames = {f"{i} of {len(stops)}": frame(stop) for i, stop in enumerate(stops, 1)}
    first, spec = frame(stops[0]), figure.to_dict()
    spec["data"][0] |= first["data"][0] | {"showscale": False, "hoverinfo": "skip"}
    spec["data"][0]["textfont"] = {"size": 15}
    spec["layout"] |= first["layout"] | {"height": height, "meta": None}
    spec["layout"]["margin"]["t"] += SENTENCE_ROOM
    return animated(go.Figure(spec, _validate=False), frames, prefix="token ", milliseconds=650)


def _shown(stop: Stop) -> range:
    """A short sentence whole; of a long one, the window and a token on each side."""
    if len(stop.tokens) <= 9:
        return range(len(stop.tokens))
    return range(max(stop.reach.start - 1, 0), min(stop.reach.stop + 1, len(stop.tokens)))


def _sentence(stop: Stop) -> str:
    def spell(j: int) -> str:
        word = style.plain(stop.tokens[j])
        if j == stop.center:
            return f'<b><span style="color:{style.RED}">{word}</span></b>'
        return word if j in stop.reach else f'<span style="color:{style.GREY}">{word}</span>'

    return "  ".join(
        "[ " * (j == stop.reach[0]) + spell(j) + " ]" * (j == stop.reach[-1]) for j in _shown(stop)
    )


def negative_tally(tally: pd.DataFrame, expected: np.ndarray, *, height: int) -> go.Figure:
    """The table from `draw_negatives` as bars, which settle on the `expected` marks."""
    names = [style.plain(word) for word in tally.columns]
    figure = style.new_figure()
    figure.add_bar(x=names, y=tally.iloc[0].tolist(), name="drawn", marker_color=style.ORANGE)
    mark = {"symbol": "line-ew", "size": 26, "line": {"width": 4, "color": style.BLUE}}
    figure.add_scatter(
        x=names, y=expected, mode="markers", marker=mark, name="k n<sub>w</sub> P(c)"
    )
    figure.update_xaxes(type="category", tickangle=-45, tickfont_size=16)
    top = 1.08 * max(tally.to_numpy().max(), expected.max(), 1e-9)
    figure.update_yaxes(title="negatives in one pass, on average", range=[0, top])
    frames = {
        f"{passes:,}": {"data": [{"type": "bar", "y": row.tolist()}], "traces": [0]}
        for passes, row in tally.iterrows()
    }
    figure = style.styled(figure, height=height)
    return animated(figure, frames, prefix="passes over the text: ", milliseconds=600, axis_room=70)


def cell_loss(by_k: Sequence[Cell], active: int, *, height: int) -> go.Figure:
    """One cell's loss against θ with its lowest point marked, one frame for each k."""
    theta = np.linspace(by_k[-1].shifted_pmi - 2.5, by_k[0].shifted_pmi + 2.5, 120)

    def frame(cell: Cell) -> dict[str, Any]:
        real, noise = loss_parts(cell, theta)
        lowest = float(np.sum(loss_parts(cell, np.array(cell.shifted_pmi))))
        note = {"x": cell.shifted_pmi, "y": lowest, "ax": 0, "ay": -60, "arrowcolor": style.RED}
        text = f"<b>PMI − log {cell.k:g} = {cell.shifted_pmi:.2f}</b>".replace("-", "−")
        note |= {"text": text, "font": {"size": 18, "color": style.RED}, "standoff": 8}
        curves = [{"y": y.round(4).tolist()} for y in (real, noise, real + noise)]
        dot = {"x": [cell.shifted_pmi], "y": [lowest]}
        return {"data": [*curves, dot], "layout": {"annotations": [note]}}

    frames = {f"{cell.k:g}": frame(cell) for cell in by_k}
    now = frame(by_k[active])
    looks: list[dict[str, Any]] = [
        {"name": "real pairs pull θ up", "line": {"color": style.BLUE, "dash": "dot"}},
        {"name": "negatives push it down", "line": {"color": style.ORANGE, "dash": "dot"}},
        {"name": "the cell's loss", "line": {"color": style.GREEN, "width": 4}},
        {"mode": "markers", "marker": {"size": 14, "color": style.RED}, "showlegend": False},
    ]
    figure = style.new_figure()
    for look, values in zip(looks, now["data"], strict=True):
        figure.add_scatter(**{"x": theta, "mode": "lines", "hoverinfo": "skip"} | look | values)
    top = 1.8 * frame(by_k[-1])["data"][-1]["y"][0]
    figure.update_layout(now["layout"], yaxis={"title": "loss", "range": [0, top]})
    figure.update_xaxes(title="θ, the dot product", range=theta[[0, -1]])
    figure = style.styled(figure, height=height)
    return animated(figure, frames, prefix="k = ", active=active, axis_room=AXIS_ROOM)
