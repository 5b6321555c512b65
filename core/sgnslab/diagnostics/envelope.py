"""How large residuals would be if the model were true: a parametric bootstrap of their quantiles.

Negatives are expectations and not draws, so a residual does not have unit variance. Only the real
pairs are simulated, about the mean m exp θ at which a cell's log odds are θ. Each simulated table
is then fitted, because a fit absorbs some of the noise, as it did in the real table.
"""

import math
from collections.abc import Callable
from copy import copy
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import ndtr, ndtri

from sgnslab._arrays import Floats
from sgnslab._checks import whole_number
from sgnslab._display import progress
from sgnslab._kernels import windows
from sgnslab._kernels.tiles import rows_in_cache, tiles
from sgnslab._warnings import warnings_to
from sgnslab.cells import Cells
from sgnslab.counts import Counts
from sgnslab.diagnostics.residuals import Formula, formula_for
from sgnslab.errors import InputError
from sgnslab.fitting import fit
from sgnslab.model import Model

SIMULATIONS = 19  # a true model then leaves the envelope at most about one time in 20
QUANTILES = 101
MOST_CELLS = 500_000  # a larger table's quantiles come from evenly spaced rows
MARGIN = 0.05  # simulating from an estimate of θ, not θ itself, moves quantiles by up to this much


def residual_envelope(
    cells: Cells,
    model: Model,
    *,
    kind: str = "deviance",
    seed: int = 0,
    on_simulation: Callable[[int], object] | None = None,
) -> pd.DataFrame:
    """Quantiles of the residuals: `observed`, the mean of the `simulated`, and `low` and `high`.

    The envelope holds for all the quantiles at once. It costs 19 fits, and `on_simulation` is told
    before each how many are done. `attrs["summary"]` gives the answer in a sentence.
    """
    formula = formula_for(cells, model, kind)
    rng = np.random.default_rng(whole_number("seed", seed, least=0))
    observed, simulated = _quantiles(cells, model, formula), []
    for done in progress(range(SIMULATIONS), "Simulating", SIMULATIONS):
        if on_simulation is not None:
            on_simulation(done)
        table = simulated_cells(cells, model, rng)
        simulated.append(_quantiles(table, _refitted(table, model), formula))
    mean, spread = _mean_and_spread(np.array(simulated))
    reach = _furthest(np.array(simulated)) * spread + MARGIN
    columns = {"observed": observed, "simulated": mean, "low": mean - reach, "high": mean + reach}
    envelope = pd.DataFrame(columns)
    envelope.attrs["summary"] = _summary(envelope, _row_step(cells))
    return envelope


def simulated_cells(cells: Cells, model: Model, rng: np.random.Generator) -> Cells:
    """The same negatives, with real pairs drawn from the model and counted as these were."""
    counts = cells.counts
    W, C = (factor.astype(np.float64) for factor in model.biased_factors)
    row_units, column_units, amounts = _worth_of_an_occurrence(counts)
    by_row, by_column = cells.k_n_w / row_units / amounts.mean(), cells.noise / column_units

    def occurrences(rows: slice, columns: slice) -> Floats:
        odds = np.exp(np.minimum(W[rows] @ C[columns].T, 30))
        return np.minimum(np.outer(by_row[rows], by_column[columns]) * odds, 1e15)

    def drawn(rows: slice, means: Floats) -> sparse.csr_array:
        times = sparse.coo_array(rng.poisson(means))
        sums = rng.multinomial(times.data, np.full(len(amounts), 1 / len(amounts))) @ amounts
        sums *= row_units[rows][times.row] * column_units[times.col]
        return sparse.csr_array((sums, (times.row, times.col)), shape=times.shape)

    own, mirrored, every = [], [], slice(None)
    for rows in tiles(len(W), rows_in_cache(len(C))):
        means = occurrences(rows, every)
        if counts.is_symmetric:
            # A cell and its mirror image share their occurrences, as far as their means agree.
            shared = np.minimum(means, occurrences(every, rows).T)
            upper = np.triu(shared, rows.start) + np.triu(shared, rows.start + 1)
            mirrored.append(drawn(rows, upper / 2))  # a cell on the diagonal is counted twice
            means -= shared
        own.append(drawn(rows, means))
    n_wc = sparse.vstack(own, format="csr")
    if mirrored:
        half = sparse.vstack(mirrored, format="csr")
        n_wc = n_wc + half + half.T
    if not n_wc.nnz:
        raise InputError("There are too few pairs to simulate tables like this one. Use more data.")
    simulated = copy(cells)
    vars(simulated).pop("saturated_loss", None)
    vars(simulated)["counts"] = replace(counts, stored=n_wc)
    return simulated


def _worth_of_an_occurrence(counts: Counts) -> tuple[Floats, Floats, Floats]:
    """An occurrence adds its row's unit × its column's × one of some equally likely amounts."""
    if counts.is_table:
        return np.ones(len(counts.words)), np.ones(len(counts.contexts)), np.array([counts.unit])
    from scipy.stats import binom  # slow to import

    settings = counts.settings
    weights = windows.distance_weights(settings["window"], settings["window_weights"])
    kept = windows.keep_chances(counts.frequencies, settings["subsample"])
    # Subsampling brings a pair closer: each token between them stays with the mean chance.
    chance = float(np.average(kept, weights=counts.frequencies))
    between = np.arange(int(2 * len(weights) / chance))
    amounts = binom.pmf(np.arange(len(weights)), between[:, None], chance) @ weights
    return kept, kept, amounts[amounts > 0.01 * amounts[0]]


def _refitted(cells: Cells, model: Model) -> Model:
    """The same model by the default solver, which starts from it so as to find the same optimum."""
    options = model.settings.get("options", {})
    with warnings_to():  # they would be about a table that the user never sees
        return fit(
            cells,
            dim=model.word_vectors.shape[1],
            start=replace(model, settings=model.settings | {"objective": "sgns"}),
            ridge=model.settings.get("ridge"),
            options={name: options[name] for name in ("biases", "weighted") if name in options},
        )


def _quantiles(cells: Cells, model: Model, formula: Formula) -> Floats:
    """Quantiles at even steps of the normal scale, from the least residual to the greatest."""
    rows = np.flatnonzero(cells.k_n_w)[:: _row_step(cells)]
    block = cells.block(rows)
    values = formula(block, model.fitted(rows))[block.negatives > 0]
    end = -ndtri(0.5 / len(values))
    return np.quantile(values, ndtr(np.linspace(-end, end, QUANTILES)), method="hazen")


def _row_step(cells: Cells) -> int:
    return math.ceil(cells.size / MOST_CELLS)


def _mean_and_spread(curves: Floats) -> tuple[Floats, Floats]:
    return curves.mean(axis=0), curves.std(axis=0, ddof=1) + 0.01  # never 0, even for ties


def _furthest(curves: Floats) -> float:
    """The most that any curve strays from the others, in their standard deviations."""
    distances = []
    for i, curve in enumerate(curves):
        mean, spread = _mean_and_spread(np.delete(curves, i, axis=0))
        distances.append(np.abs(curve - mean) / spread)
    return float(np.max(distances))


def _summary(envelope: pd.DataFrame, step: int) -> str:
    observed, simulated = envelope["observed"], envelope["simulated"]
    outside = int((~observed.between(envelope["low"], envelope["high"])).sum())
    which = "The residuals" if step == 1 else f"The residuals of one row in {step}"
    where = f"the envelope of {SIMULATIONS} tables simulated from the fit"
    if not outside:
        return f"{which} stay inside {where}: they are no larger than chance would leave."
    return (
        f"{which} leave {where} at {outside} of {len(envelope)} quantiles: they run from "
        f"{observed.min():.1f} to {observed.max():.1f}, and the simulated ones from "
        f"{simulated.min():.1f} to {simulated.max():.1f}."
    ).replace("-", "−")
