"""The slow stages behind the Compare page."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

import sgnslab as sl
from sgnslab._kernels.linalg import squared_norm
from sgnslab.diagnostics import convergence
from sgnslab.diagnostics.equal_counts import pairs_sharing_a_count
from sgnslab.evaluation import all_scores, left_out, tuning
from sgnslab.evaluation.score import Score
from sgnslab.evaluation.shortfall import shortfall
from sgnslab.evaluation.word_tests import bundled
from sgnslab.objectives import objective_of
from sgnslab.views.refits import fit_with
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.jobs import checkpoint, stage
from sgnslab_explorer.app.state.settings import CountSettings, Settings

RANKING = "Left-out ranking"
PENALIZED = "loss + penalty"

Scores = dict[str, Score]  # by test, with the bootstrap samples that pair one fit with another


@stage("Fitting and scoring")
def word_scores(settings: Settings) -> Scores:
    return all_scores.word_scores(stages.model(settings).result(), bundled())


@stage("Timing a fit")
def timed_fit(settings: Settings) -> sl.Model:
    """A fit from the solver's own start."""
    _compile(settings)
    return fit_with(settings, stages.cells(settings), on_step=stages.IN_JOB.watcher())


@dataclass(frozen=True, eq=False)
class Run:
    """A solver's `seconds` and PENALIZED at each step, and its last gain over the null model."""

    history: pd.DataFrame
    gain: float
    model: sl.Model

    @property
    def end(self) -> float:
        return float(self.history[PENALIZED].iloc[-1])


@stage("Timing a fit")
def race(settings: Settings) -> Run:
    """A timed fit, measured by all that it minimises: the loss and the ridge's penalty."""
    _compile(settings)
    cells, squares, report = stages.cells(settings), [], stages.IN_JOB.watcher()

    def on_step(step: sl.Step) -> None:
        squares.append(squared_norm(*step.vectors))
        report(step)

    model = fit_with(settings, cells, on_step=on_step)
    objective, losses = objective_of(model.settings), model.history["loss"].to_numpy(copy=True)
    losses[-1] = objective.loss(cells, *model.biased_factors)  # a solver's own may be an estimate
    squares = squares or [squared_norm(*model.factors)]  # its start may be the optimum
    penalties = objective.ridge_factor * model.settings["ridge"] * np.array(squares)
    history = pd.DataFrame({"seconds": model.history["seconds"], PENALIZED: losses + penalties})
    return Run(history, objective.null_loss(cells) - losses[-1], model)


@stage("Fitting on to the optimum")
def race_optimum(winner: Settings) -> convergence.Optimum:
    model = race(winner).result().model
    return convergence.optimum(stages.cells(winner), [model], stages.IN_JOB.watcher())


def _compile(settings: Settings) -> None:
    """A step on a few sentences pays for compiling, so that the timed fit does not."""
    warm_up = replace(settings, counting=CountSettings("tiny"), k=1, dim=2)
    fit_with(warm_up, stages.cells(warm_up), max_steps=1)


@stage("Averaging the unseen cells")
def mean_unseen_theta(settings: Settings) -> float:
    """The mean θ of the cells with no count, or NaN if there are none."""
    W, C = (factor.astype(np.float64) for factor in stages.model(settings).result().biased_factors)
    seen = stages.counts(settings.counting).result().matrix.sign()
    unseen = len(W) * len(C) - seen.nnz
    return float(W.sum(axis=0) @ C.sum(axis=0) - np.vdot(W, seen @ C)) / (unseen or np.nan)


@stage("Counting the documents in three parts")
def split_counts(counting: CountSettings) -> tuple[sl.Counts, sl.Counts, sl.Counts]:
    whole = stages.counts(counting).result()
    like = {name: whole.settings[name] for name in ("window", "window_weights", "subsample")}
    fitting, choosing, scoring = (
        sl.count(part, vocabulary=whole.words, **like) for part in tuning.split(whole.corpus)
    )
    return fitting, choosing, scoring


@dataclass(frozen=True)
class Tuned:
    ridge: float
    scores: Scores  # the word scores, and RANKING


@stage("Finding the best ridge")
def tuned(settings: Settings) -> Tuned:
    fitting, choosing, scoring = split_counts(settings.counting).result()
    model = tuning.fit_with_best_ridge(
        settings.cells(fitting),
        choosing,
        objective=settings.objective,
        dim=settings.dim,
        seed=settings.seed,
        on_step=lambda step: checkpoint(),
    )
    scores = all_scores.word_scores(model, bundled())
    scores[RANKING] = left_out.ranking_score(left_out.model_order(model, fitting), scoring)
    return Tuned(model.settings["ridge"], scores)


@stage("Ranking by frequency")
def baseline(counting: CountSettings) -> float:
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
def equal_pairs(counting: CountSettings) -> tuple[tuple[str, str], tuple[str, str]]:
    return pairs_sharing_a_count(stages.counts(counting).result())
