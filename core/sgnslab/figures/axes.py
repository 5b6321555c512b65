"""Figures of what a fit's axes mean: top words, loadings, and a biplot of chosen words."""

from collections.abc import Iterable, Sequence

import pandas as pd
import plotly.graph_objects as go

from sgnslab._checks import whole_number
from sgnslab.errors import InputError
from sgnslab.figures import biplots, style
from sgnslab.figures.labels import text_size
from sgnslab.figures.tables import names_of
from sgnslab.model import Model
from sgnslab.projection import IndependentComponents, PrincipalComponents
from sgnslab.text.vocabulary import WordIndex
from sgnslab.views import palette
from sgnslab.views.nouns import plural

ROW, FONT = 27, 15  # pixels


def axis_bars(found: IndependentComponents, *, with_contexts: bool, width: int) -> go.Figure:
    """A bar for each axis, as long as its skewness, under as many of its top words as fit."""
    choices = [_named(found.summary(n), with_contexts=with_contexts) for n in (8, 6, 4, 3, 2, 1)]
    names = [
        next((name for name in each if text_size(name, FONT)[0] < width - 70), each[-1])
        for each in zip(*choices, strict=True)
    ]
    axes, figure = list(found.skewness.index), style.new_figure()
    hover = "axis %{y}: skewness %{x:.2f}<extra></extra>"
    bars = {"color": palette.SKY, "opacity": 0.35}
    figure.add_bar(x=found.skewness, y=axes, orientation="h", marker=bars, hovertemplate=hover)
    look = {"mode": "text", "textposition": "middle right", "textfont_size": FONT}
    texts = ["\u00a0" + style.plain(name) for name in names]
    figure.add_scatter(x=[0] * len(axes), y=axes, text=texts, hoverinfo="skip", **look)
    longest = max(found.skewness.max(), 1)
    figure.update_xaxes(title="skewness", side="top", range=[0, 1.02 * longest], showgrid=False)
    figure.update_yaxes(range=[len(axes) + 0.5, 0.5], tickvals=axes, showgrid=False)
    return style.styled(figure.update_layout(showlegend=False), height=70 + ROW * len(axes))


def _named(summary: pd.DataFrame, *, with_contexts: bool) -> pd.Series:
    return summary["words"] + "  →  " + summary["contexts"] if with_contexts else summary["words"]


def loading_bars(found: PrincipalComponents, component: int, *, height: int) -> go.Figure:
    """The loadings of the contexts that bring most variance to each end of a component."""
    ends = found.top_contexts(component, n=min(max((height - 60) // 40, 3), 10))
    loadings = found.loadings.loc[at_either_end(ends), component].sort_values()
    places, names = list(range(len(loadings))), [*map(style.plain, names_of(loadings.index))]
    figure = style.new_figure().add_bar(
        x=loadings,
        y=places,
        orientation="h",
        marker_color=[palette.BLUE if value > 0 else palette.PURPLE for value in loadings],
        hovertext=names,
        hovertemplate="%{hovertext}: %{x:.2f}<extra></extra>",
    )
    figure.update_xaxes(title=f"loading on component {component}")
    figure.update_yaxes(tickvals=places, ticktext=names, showgrid=False)
    return style.styled(figure, height=height)


def at_either_end(ends: pd.DataFrame) -> list[str]:
    """The labels in a table from `top_words` or `top_contexts`."""
    return [label for label in ends.to_numpy().ravel() if label]


def biplot_tables(
    model: Model,
    found: PrincipalComponents,
    words: Iterable[str] | None,
    contexts: Iterable[str] | None,
    components: Sequence[int] | None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Scores and loadings on two components. None takes the labels at the components' ends."""
    most = len(found.share)
    if components is None:
        components = range(1, min(most, 2) + 1)
    elif not isinstance(components, Sequence) or len(components) != 2:
        raise InputError("components must be two numbers, such as (1, 2).")
    pair = [whole_number("components", each, most=most) for each in components]
    if words is None:
        words = [word for each in pair for word in at_either_end(found.top_words(each, 4))]
    if contexts is None:
        contexts = [name for each in pair for name in at_either_end(found.top_contexts(each, 2))]
    scores = _chosen(found.scores[pair], model.index, words, biplots.MOST_NAMED)
    loadings = _chosen(found.loadings[pair], model.context_index, contexts, biplots.MOST_ARROWS)
    for table in scores, loadings:
        table.columns = [f"component {each} ({found.share[each]:.0%})" for each in pair]
        if len(pair) == 1:
            table["no second component"] = 0.0
    return scores, loadings


def _chosen(table: pd.DataFrame, index: WordIndex, asked: Iterable[str], most: int) -> pd.DataFrame:
    rows = pd.unique(index.rows(asked))
    if not 1 <= len(rows) <= most:
        sentence = f"A biplot names 1 to {most} {plural(str(table.index.name))}, not {len(rows):,}."
        raise InputError(sentence)
    return table.iloc[rows].copy()
