"""A heatmap of any labelled matrix."""

import math

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sgnslab.figures import style
from sgnslab.views import palette

MOST_ROWS, MOST_COLUMNS = 400, 100


def table_heatmap(table: pd.DataFrame, *, weights: bool = False, height: int = 420) -> go.Figure:
    """Proportions, or `weights` on a log scale. A large table is thinned evenly."""
    table = thinned(thinned(table, MOST_ROWS).T, MOST_COLUMNS).T
    values, bar = table.to_numpy(), {"thickness": 10, "outlinewidth": 0}
    look = {
        "z": values,
        "colorscale": palette.RESPONSE_SCALE,
        "zmin": 0,
        "zmax": 1,
        "colorbar": bar,
    }
    if weights:
        z = np.log10(values, out=np.full_like(values, np.nan), where=values > 0)
        ticks = np.unique(np.nanquantile(z, [0, 1]))
        marks = {"tickvals": ticks, "ticktext": [f"{10**tick:,.4g}" for tick in ticks]}
        look = {"z": z, "colorscale": palette.WEIGHT_SCALE, "colorbar": bar | marks}
    rows, columns = ([*map(style.plain, names_of(labels))] for labels in table.axes)
    hover = [[f"{row}<br>{column}" for column in columns] for row in rows]
    figure = style.new_figure().add_heatmap(
        **look,
        customdata=values,
        hovertext=hover,
        hovertemplate="%{hovertext}<br>%{customdata:.3g}<extra></extra>",
        hoverongaps=False,
    )
    axis = {"showgrid": False, "zeroline": False, "tickfont_size": 12, "fixedrange": True}
    for update, names in (figure.update_xaxes, columns), (figure.update_yaxes, rows):
        shown = names if len(names) <= 30 else []
        update(**axis, tickvals=list(range(len(shown))), ticktext=shown)
    figure.update_xaxes(side="top", tickangle=-90).update_yaxes(autorange="reversed")
    return style.styled(figure, height=height).update_layout(plot_bgcolor=style.NO_VALUE)


def thinned(table: pd.DataFrame, most: int) -> pd.DataFrame:
    """At most `most` rows, evenly spaced."""
    return table.iloc[:: math.ceil(len(table) / most)]


def names_of(labels: pd.Index) -> list[str]:
    names = (", ".join(map(str, each)) if isinstance(each, tuple) else str(each) for each in labels)
    return [style.shortened(name, 24) for name in names]
