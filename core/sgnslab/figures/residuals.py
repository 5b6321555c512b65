"""Figures of a fit's residuals: as a matrix, against the fitted values, and in a QQ plot."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sgnslab.cells import Cells
from sgnslab.diagnostics import matrices
from sgnslab.diagnostics.residuals import residuals
from sgnslab.figures import style
from sgnslab.figures.heatmaps import heatmap
from sgnslab.model import Model
from sgnslab.views import palette, scales

TITLES = {"deviance": "deviance residual", "pearson": "Pearson residual"}
BAND = "rgba(138, 145, 158, 0.35)"


def beside_responses(
    cells: Cells,
    model: Model,
    words: list[str],
    contexts: list[str],
    kind: str,
    *,
    width: int,
    height: int,
) -> go.Figure:
    """Two heatmaps that share their rows: the responses, and the residuals."""
    values = residuals(cells, model, kind=kind, words=words, contexts=contexts).to_numpy()
    responses = matrices.for_words("responses", cells, words, contexts=contexts)
    missed = matrices.Matrix("residuals", responses.words, values, responses.contexts)
    # At least 3, so that a good fit looks pale.
    reach = float(np.abs(values).max(initial=3, where=np.isfinite(values)))
    scale = scales.Scale(TITLES[kind], palette.SIGNED_SCALE, -reach, reach)
    size = {"width": width // 2 + 40, "height": height}
    left = heatmap(responses, scales.scale_for(responses, cells), **size).to_plotly_json()
    right = heatmap(missed, scale, **size).to_plotly_json()

    data, layout = left["data"] + right["data"], left["layout"]
    layout["xaxis2"] = layout["xaxis"] | {"domain": [0.52, 1], "anchor": "y"}
    layout["xaxis"]["domain"], data[1]["xaxis"] = [0, 0.48], "x2"
    for trace, middle in zip(data, (0.24, 0.76), strict=True):
        trace["colorbar"] |= {"x": middle, "len": 0.46}
    return go.Figure({"data": data, "layout": layout}, _validate=False)


def against_fitted(
    sample: pd.DataFrame, worst: pd.DataFrame, kind: str, *, height: int = 380
) -> go.Figure:
    """Cells from `sampled_cells` and `worst_cells`. A point's `customdata` is its two labels."""
    rest = sample[~sample.index.isin(worst.index)]
    groups = (
        ("unseen", rest[rest["count"] == 0], palette.GREY, 5),
        ("seen", rest[rest["count"] > 0], palette.BLUE, 5),
        (f"the {len(worst)} worst", worst, palette.RED, 9),
    )
    figure = style.new_figure()
    for name, table, color, size in groups:
        figure.add_scatter(
            x=table["fitted"],
            y=table["residual"],
            name=name,
            mode="markers",
            marker={"color": color, "size": size, "opacity": 0.7},
            unselected_marker_opacity=0.5,
            customdata=[*map(list, table.index)],
            hovertext=[style.plain(", ".join(pair)) for pair in table.index],
            hovertemplate="<b>%{hovertext}</b><br>θ %{x:.3g}, residual %{y:.3g}<extra></extra>",
        )
    figure.update_layout(xaxis_title="fitted θ", yaxis_title=TITLES[kind])
    return style.styled(figure, height=height)


def qq_plot(envelope: pd.DataFrame, kind: str, *, height: int = 380) -> go.Figure:
    """The table from `residual_envelope`. A true model's points lie in the band."""
    x, observed = envelope["simulated"], envelope["observed"]
    figure = style.new_figure()
    edge = {"x": x, "mode": "lines", "line_width": 0, "hoverinfo": "skip"}
    figure.add_scatter(y=envelope["low"], showlegend=False, **edge)
    figure.add_scatter(y=envelope["high"], fill="tonexty", fillcolor=BAND, name="envelope", **edge)
    inside = observed.between(envelope["low"], envelope["high"])
    for name, chosen, color in ("inside", inside, palette.BLUE), ("outside", ~inside, palette.RED):
        figure.add_scatter(
            x=x[chosen],
            y=observed[chosen],
            name=name,
            mode="markers",
            marker={"color": color, "size": 6},
            hovertemplate="observed %{y:.3g}, simulated %{x:.3g}<extra></extra>",
        )
    figure.update_layout(
        xaxis_title="quantile in tables simulated from the fit", yaxis_title=TITLES[kind]
    )
    return style.styled(figure, height=height)
