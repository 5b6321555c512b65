"""The slow stages from text to map, as shared jobs. Each call describes work: see `jobs.stage`."""

import math
from collections.abc import Callable
from typing import Any

import pandas as pd

import sgnslab as sl
from sgnslab import projection
from sgnslab.diagnostics import checks, telling_words, trace
from sgnslab.model import history_table
from sgnslab.objectives import OBJECTIVES, Objective, null_model
from sgnslab.solvers import solver_for
from sgnslab.views import maps as views_maps
from sgnslab_explorer.app.compute import maps
from sgnslab_explorer.app.jobs import Work, checkpoint, stage
from sgnslab_explorer.app.jobs.table import Progress
from sgnslab_explorer.app.state.settings import N_WORDS, CountSettings, MapOptions, Settings
from sgnslab_explorer.app.state.uploads import OwnText


@stage("Reading the text")
def corpus(source: str | OwnText) -> sl.Corpus:
    return source.corpus if isinstance(source, OwnText) else sl.load_sample(source)


@stage("Counting pairs", stored=True)
def counts(counting: CountSettings) -> sl.Counts:
    options = dict(vars(counting))
    text = corpus(source := options.pop("corpus")).result()
    checkpoint()
    if saved := Settings.of({"corpus": source}).saved_model:
        same = ("max_vocab", "min_count")
        if all(options[name] == saved.settings[name] for name in same) and not (
            counting.phrases or counting.find_phrases
        ):
            options["vocabulary"] = saved.words
    if phrases := options.pop("phrases"):
        text = text.with_phrases(phrase.replace("_", " ") for phrase in phrases)
    if options.pop("find_phrases"):
        text = text.with_phrases()
    return sl.count(text, **options)


def cells_of(counted: sl.Counts, settings: Settings) -> sl.Cells:
    """Cells take no time to make, so they are never kept."""
    return sl.Cells(counted, k=settings.k, smoothing=settings.smoothing, noise=settings.noise)


def cells(settings: Settings) -> sl.Cells:
    """The cells, for use inside a job: this waits for the counts."""
    return cells_of(counts(settings.counting).result(), settings)


def objective(settings: Settings, fitted: sl.Cells) -> Objective:
    """The objective as the settings' options shape it."""
    return OBJECTIVES[settings.objective].configured(dict(settings.options), fitted)


@stage("Choosing words", stored=True)
def opening_words(counting: CountSettings) -> list[str]:
    return telling_words.telling_words(counts(counting).result(), topic_size=4)


def starts_from_anchor(settings: Settings) -> bool:
    """Whether the fit continues from the same fit at the anchor's k."""
    method = solver_for(settings.objective, settings.solver, settings.counting.max_vocab)[1]
    return method.refits and settings.for_fit != settings.fit_anchor and not settings.saved_model


def model(settings: Settings) -> Work[sl.Model]:
    """The fit, which every k shares if the objective ignores k."""
    return _model(settings.for_fit)


@stage("Fitting", stored=True)
def _model(settings: Settings) -> sl.Model:
    if saved := settings.saved_model:
        return saved
    fitted = cells(settings)
    start = model(settings.fit_anchor).result() if starts_from_anchor(settings) else None
    return fit(fitted, settings, start=start)


def fit(
    fitted: sl.Cells,
    settings: Settings,
    watch: Callable[[sl.Step], object] | None = None,
    **more: Any,
) -> sl.Model:
    """`sgnslab.fit` inside a job: it reports each step, and ends if the job is not wanted."""
    rows = []

    def on_step(step: sl.Step) -> None:
        rows.append((step.step, step.seconds, step.loss))
        if watch is not None:
            watch(step)
        # How many steps it will take is not known, so the bar slows as it fills.
        fraction = 1 - math.exp(-step.step / 8)
        checkpoint(Progress(f"Fitting, step {step.step}", fraction, history_table(rows)))

    checkpoint()
    return sl.fit(
        fitted,
        objective=settings.objective,
        solver=settings.solver,
        dim=settings.dim and min(settings.dim, len(fitted.words)),
        ridge=settings.ridge,
        seed=settings.seed,
        on_step=on_step,
        options=dict(settings.options),
        **more,
    )


@stage("Explaining the fit")
def why_worse_than_null(settings: Settings) -> str:
    return null_model.explanation(model(settings).result(), cells(settings))


@stage("Laying out the map", stored=True)
def layout(settings: Settings, options: MapOptions) -> maps.Layout:
    vectors, anchor = model(settings).result(), settings.map_anchor
    align_to = None if settings == anchor else layout(anchor, options).result().points
    checkpoint()
    return maps.lay_out(vectors, **vars(options), align_to=align_to)


@stage("Grouping words", stored=True)
def groups(anchor: Settings, n_words: int) -> pd.Series:
    return views_maps.groups(model(anchor).result(), n_words)


@stage("Ordering the words by topic")
def topic_order(anchor: Settings) -> list[str]:
    return telling_words.by_topic(model(anchor).result(), N_WORDS)


@stage("Searching the text")
def pair_in_text(counting: CountSettings, word: str, context: str) -> trace.PairInText:
    return trace.pair_in_text(counts(counting).result(), word, context)


@stage("Summing over every cell, twice")
def identity(settings: Settings) -> checks.Identity:
    fitted = model(settings).result()
    checkpoint()
    return checks.identity_check(cells(settings), fitted)


@stage("Scoring the fit")
def deviance_explained(settings: Settings) -> float:
    fitted = model(settings).result()
    is_own_loss = not settings.options and fitted.settings["solver"] != "columns"
    if not is_own_loss:  # the history then holds another loss, or an estimate
        return cells(settings).deviance_explained(*fitted.factors)
    return cells(settings).share_explained(fitted.history["loss"].iloc[-1])


@stage("Drawing cells")
def fitted_points(settings: Settings) -> pd.DataFrame:
    return checks.fitted_against_target(cells(settings), model(settings).result())


@stage("Finding the components")
def components(settings: Settings) -> projection.PrincipalComponents:
    return projection.principal_components(model(settings).result(), cells(settings))
