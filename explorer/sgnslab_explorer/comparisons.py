"""The slow stages behind the Compare page."""

from dataclasses import dataclass, replace

import pandas as pd

import sgnslab as sl
from sgnslab.evaluation import left_out, tuning
from sgnslab.evaluation.shortfall import shortfall
from sgnslab.inspection.equal_counts import pairs_sharing_a_count
from sgnslab_explorer import stages
from sgnslab_explorer.jobs import checkpoint, stage
from sgnslab_explorer.settings import Counting, Settings

RANKING = "Left-out ranking"


@stage("Fitting and scoring")
def word_scores(settings: Settings) -> pd.DataFrame:
    return sl.evaluate(stages.model(settings).result())


@stage("Timing a fit")
def timed_fit(settings: Settings) -> sl.Model:
    """A fit from the solver's own start, after one on a few sentences has paid for compiling."""
    warm_up = replace(settings, counting=Counting("tiny"), k=1, dim=2)
    stages.fit(stages.cells(warm_up), warm_up, max_steps=1)
    return stages.fit(stages.cells(settings), settings)


@stage("Counting the documents in three parts")
def split_counts(counting: Counting) -> tuple[sl.Counts, sl.Counts, sl.Counts]:
    whole = stages.counts(counting).result()
    like = {name: whole.settings[name] for name in ("window", "window_weights", "subsample")}
    fitting, choosing, scoring = (
        sl.count(part, vocabulary=whole.words, **like) for part in tuning.split(whole.corpus)
    )
    return fitting, choosing, scoring


@dataclass(frozen=True)
class Tuned:
    ridge: float
    scores: pd.DataFrame  # the word scores, and RANKING


@stage("Finding the best ridge")
def tuned(settings: Settings) -> Tuned:
    fitting, choosing, scoring = split_counts(settings.counting).result()
    model = tuning.fit_with_best_ridge(
        stages.cells_of(fitting, settings),
        choosing,
        objective=settings.objective,
        dim=settings.dim,
        seed=settings.seed,
        on_step=lambda step: checkpoint(),
    )
    scores = sl.evaluate(model)
    scores.loc[RANKING, "score"] = left_out.context_ranking(model, fitting, scoring)
    return Tuned(model.settings["ridge"], scores)


@stage("Ranking by frequency")
def baseline(counting: Counting) -> float:
    fitting, _, scoring = split_counts(counting).result()
    return left_out.frequency_baseline(fitting, scoring)


@stage("Summing over every cell")
def model_shortfall(settings: Settings) -> float:
    return shortfall(stages.cells(settings), stages.model(settings).result())


@stage("Summing over every cell")
def sppmi_shortfall(settings: Settings) -> float:
    cells = stages.cells(settings)
    return shortfall(cells, sl.sppmi(cells))


@stage("Searching for two pairs")
def equal_pairs(counting: Counting) -> tuple[tuple[str, str], tuple[str, str]]:
    return pairs_sharing_a_count(stages.counts(counting).result())
