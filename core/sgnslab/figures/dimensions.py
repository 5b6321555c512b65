"""The score on left-out data against the number of dimensions."""

import pandas as pd
import plotly.graph_objects as go

from sgnslab.figures import style
from sgnslab.views import palette


def left_out_scores(
    table: pd.DataFrame, *, present: int | None = None, height: int = 340
) -> go.Figure:
    """Draw `cross_validate`'s table. A dotted line marks the dimension of a `present` fit."""
    figure, dims = style.new_figure(), table.index.tolist()
    figure.add_scatter(
        x=dims + dims[::-1],
        y=[*table["high"], *table["low"].iloc[::-1]],
        name="95% interval",
        mode="lines",
        fill="toself",
        fillcolor=style.NO_VALUE,
        line_width=0,
        hoverinfo="skip",
    )
    figure.add_scatter(
        x=dims,
        y=table["score"],
        customdata=table[["low", "high"]],
        name="score",
        mode="lines+markers",
        line={"width": 3, "color": palette.BLUE},
        marker_size=8,
        hovertemplate="dimension %{x}: %{y:.4f} (%{customdata[0]:.4f} to %{customdata[1]:.4f})"
        "<extra></extra>",
    )
    tied = table.attrs.get("tied", [])
    for name, chosen, symbol in ("best", tied[:1], "circle"), ("tied", tied[1:], "circle-open"):
        if len(scores := table["score"][table.index.isin(chosen)]):
            marker = {"size": 15, "color": palette.GREEN, "symbol": symbol}
            figure.add_scatter(
                x=scores.index, y=scores, name=name, mode="markers", marker=marker, hoverinfo="skip"
            )
    if present is not None:
        figure.add_scatter(
            x=[present, present],
            y=[table["low"].min(), table["high"].max()],
            name=f"this fit ({present})",
            mode="lines",
            line={"dash": "dot", "color": palette.RED},
            hoverinfo="skip",
        )
    figure.update_xaxes(title="dimensions", type="log", tickvals=dims)
    # In two lines, since the name is longer than a slide's figure is high.
    title = table.attrs.get("measure", "left-out score").replace(" per ", "<br>per ")
    figure.update_layout(yaxis_title=title, showlegend=True, legend_traceorder="normal")
    return style.styled(figure, height=height)
