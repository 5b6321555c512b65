"""Figures in one call each, sized for a notebook and for print. Each returns a Plotly figure."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd
import plotly.graph_objects as go
import plotly.io

from sgnslab._checks import one_of
from sgnslab.cells import Cells
from sgnslab.diagnostics import checks, convergence, matrices, trace
from sgnslab.diagnostics.envelope import residual_envelope
from sgnslab.diagnostics.residuals import labels_of, sampled_cells, worst_cells
from sgnslab.diagnostics.telling_words import telling_contexts, telling_words
from sgnslab.errors import InputError
from sgnslab.figures import (
    axes,
    biplots,
    coins,
    documents,
    fits,
    heatmaps,
    intervals,
    maps,
    residuals,
    scores,
)
from sgnslab.figures.dimensions import left_out_scores
from sgnslab.figures.style import plain
from sgnslab.model import Model
from sgnslab.projection import independent_components, principal_components
from sgnslab.text.vocabulary import label_list
from sgnslab.views import coloring, scales
from sgnslab.views.notation import pmi_name
from sgnslab.words.intervals import Bootstrap

# In pixels. Printed 8.5 cm wide, as in a journal's column, type of 13 pixels is then 6 points.
WIDTH = 520
MOST_WORDS = 200
# A title that is added later makes room for itself, above the labels and the legend.
TITLE = {"automargin": True, "yref": "container", "y": 1, "yanchor": "top", "pad": {"t": 10}}

# Kaleido fetches MathJax for every export unless it is given another script. Its own way to turn
# that off, mathjax=False, does not get through Plotly's write_image.
if plotly.io.defaults.mathjax is None:
    plotly.io.defaults.mathjax = Path(__file__).with_name("no_mathjax.js").as_uri()


def heatmap(
    cells: Cells,
    quantity: str = "responses",
    *,
    words: Iterable[str] | None = None,
    contexts: Iterable[str] | None = None,
    model: Model | None = None,
) -> go.Figure:
    """Draw "counts", "responses", "weights" or "pmi"; with a model, "fitted" or "residuals" too.

    `words` are the rows; None picks about 30 that show a few topics. `contexts` are the columns;
    None takes the same words, or for two vocabularies ones that go with them. With a model, the
    weights are those of its objective. The colour scale does not move with k.
    """
    matrices.check_model(cells, *([] if model is None else [model]))
    rows = _few("words", telling_words(cells.counts) if words is None else words)
    columns = _few("contexts", telling_contexts(cells, rows) if contexts is None else contexts)
    matrix = matrices.for_words(quantity, cells, rows, model, contexts=columns)
    scale = scales.scale_for(matrix, cells, matrices.objective_for(model))
    return _on_paper(heatmaps.heatmap(matrix, scale, width=WIDTH, height=WIDTH + 20))


def _few(name: str, labels: Iterable[str]) -> list[str]:
    chosen = label_list(name, labels)
    if not 1 <= len(chosen) <= MOST_WORDS:
        raise InputError(f"A heatmap shows 1 to {MOST_WORDS} {name}, not {len(chosen):,}.")
    return chosen


def coin_bars(cells: Cells, pairs: Iterable[tuple[str, str]]) -> go.Figure:
    """A bar for each (word, context): its length is the weight, its blue share the response."""
    matrices.check_model(cells)
    listed = list(pairs)
    if not listed or any(isinstance(pair, str) or len(pair) != 2 for pair in listed):
        raise InputError('pairs must be a list of (word, context), such as [("cat", "sat")].')
    chosen = [trace.one_cell(cells, word, context) for word, context in listed]
    return _on_paper(coins.coin_bars(chosen, height=110 + 45 * len(chosen)))


def word_map(
    layout: pd.DataFrame,
    *,
    groups: pd.Series | None = None,
    colors: coloring.Colors | None = None,
    focus: Iterable[str] = (),
    related: Iterable[str] = (),
    arrows: Iterable[tuple[str, str]] = (),
    n_labels: int = 100,
) -> go.Figure:
    """A layout from `project`, coloured by `groups`, with up to `n_labels` labels that fit.

    `colors` replaces `groups` by a Series or a dict by word: numbers get a scale, other values a
    legend, and blanks are grey. Of a table, the longitude or else the first column is used.
    Words in `focus` and `related`, and both ends of each of `arrows`, are always labelled.
    """
    if not isinstance(layout, pd.DataFrame):
        raise InputError("word_map takes the table that project(model) returns.")
    layout, shades = layout.rename(index=str), None
    if colors is not None:
        table = coloring.for_words(coloring.as_table(colors), list(layout.index))
        shades = coloring.coloring(table, coloring.first_choice(table))
    figure = maps.word_map(
        layout,
        shades=shades,
        groups=None if groups is None else groups.rename(index=str),
        focus=focus,
        related=related,
        arrows=arrows,
        n_labels=n_labels,
        width=WIDTH,
        height=500,
    )
    return _on_paper(figure)


def document_map(layout: pd.DataFrame, colors: pd.Series | None = None) -> go.Figure:
    """Draw `project(docs.as_model())`, coloured by a column of `docs.metadata`."""
    if not isinstance(layout, pd.DataFrame) or not {"x", "y"} <= set(layout.columns):
        raise InputError("document_map takes the table that project(docs.as_model()) returns.")
    colors = None if colors is None else _in_order(colors, layout)
    return _on_paper(documents.document_map(layout, colors, width=WIDTH, height=440))


def _in_order(colors: pd.Series, layout: pd.DataFrame) -> pd.Series:
    """A colour for each row of a layout: by name if the names are there, and else by position."""
    series, names = pd.Series(colors), layout.index.map(str)
    one_each = len(series) == len(layout)  # project may leave documents out
    if one_each and not isinstance(colors, pd.Series | Mapping):
        return series
    named = series.rename(index=str)
    if named.index.is_unique and names.isin(named.index).all():
        return named.loc[names]
    if not one_each:
        raise InputError("colors needs a value for each document: use docs.metadata[column].")
    return series


def loss_curves(
    models: Model | Mapping[str, Model], *, x: str = "step", cells: Cells | None = None
) -> go.Figure:
    """The progress of a model, or of several by name, against "step" or "seconds".

    Given their `cells`, it draws deviance explained, and marks the null model and the optimum,
    which it finds by fitting on. A model alone knows only its raw loss.
    """
    named = models if isinstance(models, Mapping) else {"loss": models}
    if not named or not all(isinstance(model, Model) for model in named.values()):
        raise InputError("loss_curves takes a fitted model, or a dict of them by name.")
    named, x = {str(n): model for n, model in named.items()}, one_of("x", x, ("step", "seconds"))
    if cells is None:
        return _on_paper(fits.loss_curves({n: model.history for n, model in named.items()}, x=x))
    scale = convergence.common_scale(cells, named.values())
    curves = {name: convergence.curve(cells, model, scale) for name, model in named.items()}
    marks = {name: float(scale.share(at)) for name, at in convergence.optima(cells, named).items()}
    return _on_paper(fits.share_curves(curves, scale.name, marks, x=x))


def fitted_against_target(cells: Cells, model: Model) -> go.Figure:
    """A sample of seen cells, fitted value against the objective's target, sized by weight."""
    matrices.check_model(cells, model)
    target = pmi_name(matrices.objective_for(model).target_name, cells.smoothing)
    return _on_paper(fits.fitted_scatter(checks.fitted_against_target(cells, model), plain(target)))


def residual_heatmap(
    cells: Cells,
    model: Model,
    *,
    kind: str = "deviance",
    words: Iterable[str] | None = None,
    contexts: Iterable[str] | None = None,
) -> go.Figure:
    """Residuals beside the responses. With no `words`, of the worst cells' rows and columns."""
    matrices.check_model(cells, model)
    if words is None:
        words, their_contexts = labels_of(worst_cells(cells, model, n=20, kind=kind))
        contexts = their_contexts if contexts is None else contexts
    rows = _few("words", words)
    columns = _few("contexts", telling_contexts(cells, rows) if contexts is None else contexts)
    both = residuals.beside_responses(
        cells, model, rows, columns, kind, width=2 * WIDTH, height=560
    )
    return _on_paper(both).update_layout(width=2 * WIDTH)


def residuals_against_fitted(cells: Cells, model: Model, *, kind: str = "deviance") -> go.Figure:
    """The residuals of a sample of cells, and of the ten worst, against θ."""
    sample, worst = sampled_cells(cells, model, kind=kind), worst_cells(cells, model, kind=kind)
    return _on_paper(residuals.against_fitted(sample, worst, kind))


def residual_qq(cells: Cells, model: Model, *, kind: str = "deviance", seed: int = 0) -> go.Figure:
    """The residuals' quantiles, in the envelope of 19 tables that are simulated and fitted."""
    envelope = residual_envelope(cells, model, kind=kind, seed=seed)
    return _on_paper(residuals.qq_plot(envelope, kind))


def scree(cells: Cells, model: Model) -> go.Figure:
    """Each principal component's share of the variance of the fitted matrix."""
    matrices.check_model(cells, model)
    return _on_paper(fits.scree_plot(principal_components(model, cells).share))


def biplot(
    cells: Cells,
    model: Model,
    *,
    words: Iterable[str] | None = None,
    contexts: Iterable[str] | None = None,
    components: tuple[int, int] | None = None,
) -> go.Figure:
    """Up to 40 words as points and 20 contexts as arrows, on two principal components.

    By default these are the first two, with the words and contexts at their ends.
    """
    matrices.check_model(cells, model)
    found = principal_components(model, cells)
    tables = axes.biplot_tables(model, found, words, contexts, components)
    return _on_paper(biplots.biplot(*tables, width=WIDTH, height=WIDTH))


def loadings(cells: Cells, model: Model, *, component: int = 1) -> go.Figure:
    """The loadings of the contexts at each end of a principal component."""
    matrices.check_model(cells, model)
    return _on_paper(axes.loading_bars(principal_components(model, cells), component, height=460))


def ica_axes(cells: Cells, model: Model, *, seed: int = 0) -> go.Figure:
    """The axes of an ICA rotation, most skewed first, each with its top words."""
    matrices.check_model(cells, model)
    found = independent_components(model, cells, seed=seed)
    return _on_paper(axes.axis_bars(found, with_contexts=not model.has_one_vocabulary, width=WIDTH))


def neighbor_intervals(bootstrap: Bootstrap, word: str, *, n: int = 10) -> go.Figure:
    """A word's neighbours with their intervals. Those that often leave the list are grey."""
    table = _checked(bootstrap).neighbors(word, n)
    return _on_paper(intervals.neighbor_intervals(table, height=110 + 28 * len(table)))


def ellipse_map(bootstrap: Bootstrap, layout: pd.DataFrame, words: Iterable[str]) -> go.Figure:
    """A layout from `project(model, method="pca")`, with a 95% ellipse around each of `words`."""
    outlines = _checked(bootstrap).ellipses(layout, words)
    return _on_paper(intervals.ellipse_map(layout, outlines, width=WIDTH, height=500))


def _checked(bootstrap: Bootstrap) -> Bootstrap:
    if not isinstance(bootstrap, Bootstrap):
        raise InputError("This figure takes what bootstrap(cells, model) returns.")
    return bootstrap


def dimension_curve(table: pd.DataFrame) -> go.Figure:
    """The scores from `cross_validate` against dimension, with the best and its ties marked."""
    _check_columns(table, "score", "low", "high")
    return _on_paper(left_out_scores(table))


def score_bars(table: pd.DataFrame, title: str = "score") -> go.Figure:
    """A bar a row, from the columns `method`, `score` and, if present, `low` and `high`."""
    _check_columns(table, "method", "score")
    return _on_paper(scores.score_bars(table, title))


def score_lines(table: pd.DataFrame, x: str, title: str = "score") -> go.Figure:
    """As `score_bars`, but a line for each method against the column `x`, on a log axis."""
    _check_columns(table, "method", "score", x)
    return _on_paper(scores.score_lines(table, x, title))


def _check_columns(table: pd.DataFrame, *names: str) -> None:
    if not isinstance(table, pd.DataFrame) or not set(names) <= set(table.columns):
        raise InputError(f"The scores must be a DataFrame with the columns {', '.join(names)}.")


def _on_paper(figure: go.Figure) -> go.Figure:
    """A notebook gives a figure no theme, so its dark text needs a white ground of its own."""
    # Some figures are built unchecked, for speed. Only a checked one takes short forms: title="…".
    figure = go.Figure(figure.data, figure.layout.to_plotly_json())
    figure.layout.template = {"layout": {"title": TITLE}}
    return figure.update_layout(width=WIDTH, paper_bgcolor="white")
