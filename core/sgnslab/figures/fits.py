"""Figures of a fit: its loss, its fitted values and its components."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sgnslab.figures import style
from sgnslab.views import palette


def loss_curves(
    histories: Mapping[str, pd.DataFrame],
    *,
    x: str = "step",
    y: str = "loss",
    height: int = 380,
) -> go.Figure:
    """A line for each named history."""
    figure = style.new_figure()
    for name, history in histories.items():
        mode = "lines+markers" if len(history) <= 40 else "lines"
        figure.add_scatter(
            x=history[x], y=history[y], mode=mode, name=style.plain(name), line_width=3
        )
    figure.update_layout(xaxis_title=x, yaxis_title=y, showlegend=len(histories) > 1)
    figure.update_xaxes(rangemode="tozero")
    return style.styled(figure, height=height)


def share_curves(
    curves: Mapping[str, pd.DataFrame],
    title: str,
    optima: Mapping[str, float],
    *,
    x: str = "step",
    height: int = 380,
) -> go.Figure:
    """A line for each curve's `share`, with the null model and each named optimum marked."""
    figure = loss_curves(curves, x=x, y="share", height=height)
    marks = {"null model": 0.0, **optima}
    for i, (name, level) in enumerate(marks.items()):
        figure.add_hline(
            level,
            line={"color": palette.GREY, "dash": "dash", "width": 1.5},
            layer="below",
            annotation_text=style.plain(name),
            annotation_position="top left" if i % 2 else "top right",  # two optima may be close
        )
    # A random start is far below the null model, and would squeeze all else into a line.
    low = min(*marks.values(), *(curve["share"].iloc[-1] for curve in curves.values()))
    high = max(*marks.values(), *(curve["share"].max() for curve in curves.values()))
    room = 0.1 * (high - low) or 0.1
    figure.update_yaxes(title_text=title, tickformat=".3~%", range=[low - room, high + room])
    return figure.update_traces(yhoverformat=".2%")


def fitted_scatter(points: pd.DataFrame, target_name: str, *, height: int = 380) -> go.Figure:
    """The table from `fitted_against_target`, with heavier cells larger, darker and on top."""
    points = points.sort_values("weight")
    heaviness = np.log10(points["weight"].to_numpy())
    span = np.ptp(heaviness)
    heaviness = (heaviness - heaviness.min()) / span if span else np.full(len(points), 0.5)
    values = points[["target", "fitted"]].to_numpy()
    # A few barely seen cells have very low targets, and would squeeze the rest into a corner.
    low, high = np.quantile(values, 0.005 if len(points) > 500 else 0), values.max()
    ends = np.array([low, high]) + np.array([-1, 1]) * (0.05 * (high - low) + 1e-3)

    figure = style.new_figure()
    figure.add_scatter(
        x=points["target"],
        y=points["fitted"],
        mode="markers",
        marker={
            "size": (3 if len(points) > 500 else 7) + 15 * heaviness**2,
            "color": heaviness,
            "colorscale": palette.WEIGHT_SCALE[1:-1],
            "cmin": 0,
            "cmax": 1,
            "opacity": 0.75,
            "line": {"width": 0},
        },
        hovertext=(points["word"] + ", " + points["context"]).map(style.plain),
        customdata=points["weight"],
        hovertemplate="<b>%{hovertext}</b><br>target %{x:.3g}, fitted %{y:.3g}"
        "<br>weight %{customdata:,.4r}<extra></extra>",
    )
    line = {"color": palette.GREY, "dash": "dash", "width": 1.5}
    figure.add_scatter(x=ends, y=ends, mode="lines", line=line, hoverinfo="skip")
    figure.update_xaxes(title=target_name, range=ends)
    figure.update_yaxes(title="fitted θ", range=ends)
    return style.styled(figure.update_layout(showlegend=False), height=height)


def scree_plot(share: pd.Series, *, height: int = 320) -> go.Figure:
    """Each component's share of the variance, in order."""
    figure = style.new_figure()
    hover = "component %{x}: %{y:.1%}<extra></extra>"
    figure.add_bar(x=share.index, y=share, marker_color=palette.BLUE, hovertemplate=hover)
    figure.update_xaxes(title="component", dtick=1 if len(share) <= 15 else None)
    figure.update_yaxes(title="share of variance", tickformat=".0%")
    return style.styled(figure, height=height)
