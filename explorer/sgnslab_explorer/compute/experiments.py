"""The lesson's slow stages."""

import pandas as pd

from sgnslab._arrays import Floats
from sgnslab.lesson import derivation, fits
from sgnslab.lesson.race import Trajectory, race_solvers
from sgnslab_explorer.compute import stages
from sgnslab_explorer.jobs import checkpoint, stage
from sgnslab_explorer.state.settings import Settings


@stage("Solving the regression")
def regression(settings: Settings, word: str) -> Floats:
    return fits.regress_word(stages.cells(settings), stages.model(settings).result(), word)


@stage("Fitting three kinds of PCA")
def three_pcas(settings: Settings, words: tuple[str, ...], rank: int) -> dict[str, Floats]:
    cells = stages.cells(settings)
    x, weights = cells.responses(words, words), cells.weights(words, words)
    return fits.three_pcas(x.to_numpy(), weights.to_numpy(), rank)


@stage("Summing every line")
def lines(settings: Settings, vectors: str) -> list[derivation.Line]:
    cells, model = stages.cells(settings), stages.model(settings).result()
    if vectors == "random":
        model = fits.random_vectors(cells, model.settings["dim"], seed=0)
    return derivation.derivation(cells, *model.factors)


@stage("Measuring the errors")
def errors(weighted: Settings, unweighted: Settings) -> pd.DataFrame:
    models = (stages.model(settings).result() for settings in (weighted, unweighted))
    return fits.errors_by_weight(stages.cells(weighted), *models)


@stage("Training twice")
def race(settings: Settings, words: tuple[str, ...], seed: int) -> dict[str, Trajectory]:
    return race_solvers(stages.cells(settings), list(words), seed, checkpoint)
