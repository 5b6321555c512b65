"""Deviance explained by dimension, with biases and without."""

import pandas as pd
import plotly.graph_objects as go

from sgnslab.figures import style
from sgnslab.views import palette


def bias_bars(shares: pd.DataFrame, *, height: int = 380) -> go.Figure:
    """A pair of bars for each dimension. The columns are without biases, and then with them."""
    figure = style.new_figure()
    dims = [str(dim or "0 (no vectors)") for dim in shares.index]
    for name, color in zip(shares, (palette.GREY, palette.BLUE), strict=True):
        figure.add_bar(x=dims, y=shares[name], name=name, marker_color=color)
    figure.update_traces(
        texttemplate="%{y:.1%}", textposition="outside", cliponaxis=False, yhoverformat=".2%"
    )
    figure.update_xaxes(title="dimensions", type="category")
    figure.update_yaxes(title="deviance explained by SGNS", tickformat=".0%")
    return style.styled(figure.update_layout(showlegend=True), height=height)
