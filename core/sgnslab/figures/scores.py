"""Scores of several methods, with their intervals."""

from itertools import cycle, islice

import pandas as pd
import plotly.graph_objects as go

from sgnslab.figures import style
from sgnslab.views import palette


def score_lines(scores: pd.DataFrame, x: str, y_title: str, *, height: int = 340) -> go.Figure:
    """A line for each `method`: its `score` against log `x`, with any `low` and `high`."""
    figure = style.new_figure()
    for (name, rows), color in zip(scores.groupby("method", sort=False), cycle(palette.CATEGORIES)):
        figure.add_scatter(
            x=rows[x],
            y=rows["score"],
            error_y=_intervals(rows, color),
            name=style.plain(name),
            mode="lines+markers",
            line={"width": 3, "color": color},
            marker_size=8,
            meta=[style.plain(x)],  # in the template, a name with %{ would be read as a field
            hovertemplate="%{meta[0]} %{x}: %{y:.3f}",
        )
    figure.update_xaxes(title=style.plain(x), type="log", tickvals=scores[x].unique())
    figure.update_layout(yaxis_title=style.plain(y_title), showlegend=True)
    return style.styled(figure, height=height)


def score_bars(scores: pd.DataFrame, y_title: str, *, height: int = 340) -> go.Figure:
    """A bar for each `method`'s `score`, with its interval from `low` to `high`."""
    figure = style.new_figure()
    figure.add_bar(
        x=scores["method"].map(style.plain),
        y=scores["score"],
        error_y=_intervals(scores, palette.GREY),
        marker_color=list(islice(cycle(palette.CATEGORIES), len(scores))),
        hovertemplate="%{x}: %{y:.3f}<extra></extra>",
    )
    figure.update_layout(yaxis_title=style.plain(y_title), xaxis_type="category", bargap=0.45)
    return style.styled(figure, height=height)


def _intervals(rows: pd.DataFrame, color: str) -> dict[str, object] | None:
    if "low" not in rows:
        return None
    above, below = rows["high"] - rows["score"], rows["score"] - rows["low"]
    return {"array": above, "arrayminus": below, "color": color, "thickness": 1.2, "width": 3}
