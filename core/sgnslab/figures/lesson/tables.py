"""word2vec's two tables of vectors, and the question that they answer."""

import numpy as np
import plotly.graph_objects as go
from scipy.special import expit

from sgnslab.cells import Cells
from sgnslab.figures import style
from sgnslab.model import Model

MOST_DIMENSIONS = 12
PANELS = {
    "word vectors v<sub>w</sub>": [0, 0.21],
    "context vectors v<sub>c</sub>": [0.36, 0.57],
    "σ(v<sub>w</sub> · v<sub>c</sub>): a real pair?": [0.6, 1],
}


def two_tables(
    model: Model, cells: Cells, word: str, words: list[str], *, height: int
) -> go.Figure:
    """W with one word's row outlined, C, and the chance that the model gives each of its pairs."""
    rows, w = model.index.rows(words), model.index.rows(word)
    chances = expit(model.fitted(w, rows)[0])
    seen = cells.block(w, rows).n_wc[0] > 0
    figure = style.new_figure()
    for axis, factor in enumerate(model.factors, 1):
        z = factor[rows, :MOST_DIMENSIONS]
        look = {"colorscale": style.SIGNED_SCALE, "zmid": 0, "xgap": 2, "ygap": 2}
        figure.add_heatmap(z=z, xaxis=f"x{axis}", yaxis=f"y{axis}", showscale=False, **look)
    figure.update_traces(hovertemplate="%{z:.2f}<extra></extra>")
    for name, chosen, color in (("seen with", seen, style.BLUE), ("never with", ~seen, style.GREY)):
        figure.add_bar(
            x=chances[chosen],
            y=np.flatnonzero(chosen),
            name=f"{name} “{style.plain(word)}”",
            marker_color=color,
            text=[f"{chance:.2f}" for chance in chances[chosen]],
            textposition="outside",
            hoverinfo="skip",
            orientation="h",
            width=0.75,
            xaxis="x3",
            yaxis="y2",
        )
    labels = {"tickvals": list(range(len(words))), "ticktext": [style.plain(w) for w in words]}
    labels |= {"range": [len(words) - 0.5, -0.5], "tickfont_size": 15, "showgrid": False}
    layout = {f"yaxis{i}": labels | {"anchor": f"x{i}", "zeroline": False} for i in (1, 2)}
    for axis, (title, domain) in enumerate(PANELS.items(), 1):
        layout[f"xaxis{axis}"] = {"domain": domain, "visible": False}
        place = {"x": domain[0], "y": 1, "xref": "paper", "yref": "paper", "showarrow": False}
        figure.add_annotation(text=title, xanchor="left", yanchor="bottom", font_size=16, **place)
    layout["xaxis3"]["range"] = [0, 1.15]
    if word in words:
        y, right = words.index(word), min(model.word_vectors.shape[1], MOST_DIMENSIONS) - 0.5
        figure.add_shape(x0=-0.5, x1=right, y0=y - 0.5, y1=y + 0.5, line_color=style.RED)
    style.styled(figure.update_layout(layout), height=height)
    legend = {"y": 0, "yanchor": "top", "x": 1, "xanchor": "right"}
    return figure.update_layout(margin={"t": 34}, legend=legend, barmode="overlay", showlegend=True)
