"""The Fit page's pictures of the axes, each with the sentence that is computed from it."""

from dataclasses import dataclass

import pandas as pd
import plotly.graph_objects as go

from sgnslab import projection
from sgnslab._phrasing import counted
from sgnslab.figures import axes, biplots, fits
from sgnslab.views.nouns import renamed
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.jobs import checkpoint, stage
from sgnslab_explorer.app.state.settings import Settings

SKEWED = 1.0  # the usual mark of a strongly skewed distribution


@dataclass(frozen=True, eq=False)
class Answer:
    figure: go.Figure
    sentence: str  # plain text
    table: pd.DataFrame


@stage("Finding the components")
def components(settings: Settings) -> projection.PrincipalComponents:
    return projection.principal_components(stages.model(settings).result(), stages.cells(settings))


@stage("Rotating the axes", stored=True)
def rotated(settings: Settings) -> projection.IndependentComponents:
    model = stages.model(settings).result()
    checkpoint()
    return projection.independent_components(model, stages.cells(settings))


@stage("Naming the axes")
def topics(settings: Settings, width: int) -> Answer:
    model, found = stages.model(settings).result(), rotated(settings).result()
    summary, skewed = found.summary(8), int((found.skewness >= SKEWED).sum())
    if len(summary) == 1:
        sentence = (
            "One component holds 99% or more of the variance, so ICA has nothing to rotate; "
            "its top words are “{top}”."
        )
    elif skewed:
        sentence = (
            f"After an ICA rotation, {skewed} of the {len(summary)} axes "
            f"{'has' if skewed == 1 else 'have'} a skewness of {SKEWED:g} or more, where a few "
            "words stand far above the rest, such as “{top}” on the first."
        )
    else:
        sentence = (
            f"After an ICA rotation, none of the {len(summary)} axes has a skewness of "
            f"{SKEWED:g}, so no small group of words owns an axis; the first has “{{top}}”."
        )
    sentence = renamed(sentence, model.names).format(top=found.summary(3).loc[1, "words"])
    figure = axes.axis_bars(found, with_contexts=not model.has_one_vocabulary, width=width)
    return Answer(figure, sentence, summary)


@stage("Drawing the biplot")
def biplot(
    settings: Settings,
    words: tuple[str, ...],
    contexts: tuple[str, ...],
    first: int,
    size: tuple[int, int],
) -> Answer:
    """Component `first` against the next, or the last against the one before."""
    model, found = stages.model(settings).result(), components(settings).result()
    most = len(found.share)
    pair = None if most == 1 else (min(first, most - 1), min(first + 1, most))
    scores, loadings = axes.biplot_tables(model, found, words or None, contexts or None, pair)
    theta = (scores @ loadings.T).stack()
    word, context = max(theta.index, key=lambda cell: (cell[0] != cell[1], theta[cell]))
    side = "along" if theta[word, context] > 0 else "away from"
    share = found.share[list(pair or [1])].sum()
    sentence = renamed(
        "This picture holds {share:.0%} of the variance: a word that lies far along a context's "
        "arrow tends to go with it, and here “{a}” lies {side} “{b}”.",
        model.names,
    ).format(share=share, a=word, b=context, side=side)
    figure = biplots.biplot(scores, loadings, width=size[0], height=size[1])
    return Answer(figure, sentence, found.scores)


@stage("Drawing the scree")
def scree(settings: Settings, height: int) -> Answer:
    found, dim = (
        components(settings).result(),
        stages.model(settings).result().word_vectors.shape[1],
    )
    share = found.share.reindex(range(1, dim + 1), fill_value=0)
    needed = int((share.cumsum() < 0.9).sum()) + 1
    sentence = f"It takes {counted(needed, 'component')} of {dim} to hold 90% of the variance"
    if dim == 1:
        sentence = "The only component holds all the variance that centring leaves"
    if found.spends_on_constant and dim == 1:
        sentence += ", but with no biases most of that dimension is spent on the constant"
    elif found.spends_on_constant:
        sentence += (
            f"; the last bar has only {share[dim]:.2%}, because with no biases one dimension is "
            "spent on the constant, which centring removes"
        )
    return Answer(fits.scree_plot(share, height=height), sentence + ".", found.summary())


@stage("Drawing the loadings")
def loadings(settings: Settings, component: int, height: int) -> Answer:
    model, found = stages.model(settings).result(), components(settings).result()
    ends = found.top_contexts(component, 3)
    high, low = (", ".join(filter(None, ends[end])) for end in ends)
    sentence = renamed(
        "Component {n} holds {share:.1%} of the variance, and sets words that go with “{high}” "
        "against those that go with “{low}”.",
        model.names,
    ).format(n=component, share=found.share[component], high=high, low=low)
    return Answer(axes.loading_bars(found, component, height=height), sentence, found.loadings)
