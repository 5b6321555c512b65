"""The slow stages from text to map, as shared jobs. Each call describes work: see `jobs.stage`."""

import math
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar

import sgnslab as sl
from sgnslab.diagnostics import checks
from sgnslab.model import history_table
from sgnslab.views import refits
from sgnslab_explorer.app.compute import umap_worker
from sgnslab_explorer.app.jobs import Work, checkpoint, stage
from sgnslab_explorer.app.jobs.table import Progress
from sgnslab_explorer.app.state.settings import CountSettings, Settings, VectorSettings
from sgnslab_explorer.app.state.uploads import OwnText

T = TypeVar("T")


@stage("Reading the text")
def corpus(source: str | OwnText) -> Any:
    """A Corpus, or the Counts of a table of pairs."""
    return source.corpus if isinstance(source, OwnText) else sl.load_sample(source)


@stage("Counting pairs", stored=True)
def counts(counting: CountSettings) -> sl.Counts:
    options = dict(vars(counting))
    text = corpus(source := options.pop("corpus")).result()
    if isinstance(text, sl.Counts):
        return text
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


class SharedRefitter(refits.Refitter):
    """The library's refitter, with each result a job. `wait` turns the work into its result."""

    def __init__(self, wait: Callable[[Work[Any]], Any]) -> None:
        super().__init__(None, {}, umap_worker.project)
        self._wait = wait

    def get(self, make: Callable[..., T], *arguments: Any) -> T:
        return self._wait(_STAGES[make](*arguments))

    def counts(self, settings: Settings | VectorSettings) -> sl.Counts | None:
        return self._wait(counts(settings.counting)) if isinstance(settings, Settings) else None

    def given(self, settings: Settings | VectorSettings) -> sl.Model | None:
        return settings.saved_model

    def watcher(self) -> Callable[[sl.Step], None]:
        """It reports each step, and ends the fit if the job is not wanted."""
        rows = []

        def on_step(step: sl.Step) -> None:
            rows.append((step.step, step.seconds, step.loss))
            # How many steps it will take is not known, so the bar slows as it fills.
            fraction = 1 - math.exp(-step.step / 8)
            checkpoint(Progress(f"Fitting, step {step.step}", fraction, history_table(rows)))

        checkpoint()
        return on_step


IN_JOB = SharedRefitter(Work.result)
cells = IN_JOB.cells  # for use inside a job: it waits for the counts
_STAGES: dict[Callable[..., Any], Callable[..., Work[Any]]] = {}


def _shared(make: Callable[..., T], label: str, *, stored: bool = False) -> Callable[..., Work[T]]:
    _STAGES[make] = stage(label, stored=stored)(wraps(make)(partial(make, IN_JOB)))
    return _STAGES[make]


_model = _shared(refits.model, "Fitting", stored=True)
layout = _shared(refits.layout, "Laying out the map", stored=True)
groups = _shared(refits.groups, "Grouping words", stored=True)
previews = _shared(refits.previews, "Fitting previews")
opening_words = _shared(refits.opening_words, "Choosing words", stored=True)
topic_order = _shared(refits.topic_order, "Ordering the words by topic")
pair_in_text = _shared(refits.pair_in_text, "Searching the text")
why_worse_than_null = _shared(refits.why_worse_than_null, "Explaining the fit")
with_outsiders = _shared(refits.with_outsiders, "Placing the word")


def model(settings: Settings) -> Work[sl.Model]:
    """The fit, which every k shares if the objective ignores k."""
    return _model(settings.for_fit)


@stage("Summing over every cell, twice")
def identity(settings: Settings) -> checks.Identity:
    fitted = model(settings).result()
    checkpoint()
    return checks.identity_check(cells(settings), fitted)


@stage("Scoring the fit")
def deviance_explained(settings: Settings) -> float:
    fitted = model(settings).result()
    is_own_loss = settings.options in ((), (("biases", True),))
    is_own_loss &= fitted.settings["solver"] != "columns"
    if not is_own_loss:  # the history then holds another loss, or an estimate
        return cells(settings).deviance_explained(*fitted.biased_factors)
    return cells(settings).share_explained(fitted.history["loss"].iloc[-1])
