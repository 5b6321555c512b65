"""Cells as coins: a bar whose length is the weight and whose blue share is the response."""

from collections.abc import Sequence

import plotly.graph_objects as go

from sgnslab.diagnostics.trace import Cell
from sgnslab.figures import style
from sgnslab.views import palette


def coin_bars(cells: Sequence[Cell], *, height: int = 240) -> go.Figure:
    """One bar for each cell."""
    names = [style.plain(f"{cell.word}, {cell.context}") for cell in cells]
    bar = {"y": names, "orientation": "h", "hovertemplate": "%{y}: %{x:.4g}"}
    figure = style.new_figure()
    figure.add_bar(x=[c.n_wc for c in cells], name="real pairs", marker_color=palette.BLUE, **bar)
    figure.add_bar(
        x=[cell.negatives for cell in cells],
        name="negatives",
        marker_color=palette.ORANGE,
        text=[f"weight {_digits(cell.weight)}<br>x = {cell.response:.3g}" for cell in cells],
        textposition="outside",
        cliponaxis=False,
        constraintext="none",
        **bar,
    )
    reach = 1.45 * max(cell.weight for cell in cells)
    figure.update_xaxes(title="trials", range=[0, reach])
    figure.update_yaxes(type="category", autorange="reversed", showgrid=False)
    figure.update_layout(barmode="stack", legend_traceorder="normal")
    return style.styled(figure, height=height)


def _digits(weight: float) -> str:
    return f"{weight:,.0f}" if weight >= 1000 else f"{weight:.4g}"
