"""How sure a fit is: neighbours with their intervals, and ellipses on a map."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sgnslab._arrays import Floats
from sgnslab.figures import maps, style
from sgnslab.views import palette
from sgnslab.words.intervals import FIRM

FILL = "rgba(213, 94, 0, 0.12)"  # palette.RED, faintly


def neighbor_intervals(table: pd.DataFrame, *, height: int) -> go.Figure:
    """A row for each neighbour: its cosine, its interval, and how often it stays on the list."""
    figure, rows = style.new_figure(), np.arange(len(table))
    is_firm = (table["share"] >= FIRM).to_numpy()
    for chosen, color in (is_firm, palette.BLUE), (~is_firm, palette.GREY):
        part = table[chosen]
        above, below = part["high"] - part["cosine"], part["cosine"] - part["low"]
        figure.add_scatter(
            x=part["cosine"],
            y=rows[chosen],
            error_x={"array": above, "arrayminus": below, "color": color, "thickness": 3},
            mode="markers",
            marker={"color": color, "size": 11},
            customdata=part[["low", "high"]],
            hovertemplate="%{x:.3f}, from %{customdata[0]:.3f} to %{customdata[1]:.3f}"
            "<extra></extra>",
        )
    beside = {"xref": "paper", "x": 1, "xanchor": "left", "xshift": 8, "showarrow": False}
    notes = [beside | {"y": y, "text": f"{share:.0%}"} for y, share in enumerate(table["share"])]
    figure.layout.annotations = [*notes, beside | {"y": -1, "text": f"in top {len(table)}"}]
    # The scale always shows 0 to 1, so that one word's intervals can be compared with another's.
    span = [min(table["low"].min(), 0) - 0.02, 1.02]
    figure.update_xaxes(title="cosine, with its 95% interval", range=span)
    labels = [style.plain(style.shortened(word, 30)) for word in table.index]
    figure.update_yaxes(tickvals=rows, ticktext=labels, range=[len(table) - 0.5, -1.5])
    figure = style.styled(figure, height=height)
    return figure.update_layout(showlegend=False, margin_r=84, yaxis_zeroline=False)


def ellipse_map(
    layout: pd.DataFrame, outlines: Mapping[str, Floats], *, width: int, height: int
) -> go.Figure:
    """The word map, with an outline around some of its words."""
    focus = [word for word in outlines if word in layout.index]
    drawn = maps.word_map(layout, focus=focus, width=width, height=height)
    figure = go.Figure(drawn.data, drawn.layout.to_plotly_json())
    for outline in outlines.values():
        figure.add_scatter(
            x=outline[:, 0],
            y=outline[:, 1],
            mode="lines",
            line={"color": palette.RED, "width": 2},
            fill="toself",
            fillcolor=FILL,
            hoverinfo="skip",
        )
        for axis, values in zip((figure.layout.xaxis, figure.layout.yaxis), outline.T, strict=True):
            pad = 0.02 * np.ptp(values)
            axis.range = (
                min(axis.range[0], values.min() - pad),
                max(axis.range[1], values.max() + pad),
            )
    return figure
