"""Where a fit is bad: each cell's residual, as in a binomial GLM.

A cell has n real pairs and m negatives in T = n + m trials, and the fit gives it p = σ(θ).
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.special import expit

from sgnslab._arrays import Floats, Integers
from sgnslab._checks import one_of, whole_number
from sgnslab._kernels.tiles import map_tiles, rows_in_cache
from sgnslab.cells import Block, Cells, Words, softplus
from sgnslab.diagnostics.matrices import check_model, check_same_settings, objective_for
from sgnslab.errors import InputError
from sgnslab.model import Model
from sgnslab.objectives.targets import LOG_ODDS

Formula = Callable[[Block, Floats], Floats]


def pearson_residuals(block: Block, theta: Floats) -> Floats:
    """(n − T p) / √(T p (1 − p)), which is (n exp(−θ/2) − m exp(θ/2)) / √T."""
    weights = block.weights
    root = np.sqrt(np.where(weights > 0, weights, 1))
    # In logs, so that a count of 0 gives 0 however large its factor is.
    with np.errstate(divide="ignore", over="ignore"):
        real = np.exp(np.log(block.n_wc / root) - theta / 2)
        return real - np.exp(np.log(block.negatives / root) + theta / 2)


def deviance_residuals(block: Block, theta: Floats) -> Floats:
    """The signed root of 2 [n log(n / T p) + m log(m / T (1 − p))]."""
    values = -np.sqrt(2 * block.negatives * softplus(theta))  # where n = 0, as it mostly is
    seen = block.n_wc > 0
    n, m, theta = block.n_wc[seen], block.negatives[seen], theta[seen]
    excess = n * expit(-theta) - m * expit(theta)  # n − T p
    halves = _divergence(n, m, theta, excess) + _divergence(m, n, -theta, -excess)
    values[seen] = np.copysign(np.sqrt(2 * halves), excess)
    return values + 0.0  # an empty cell's is 0, not −0


def _divergence(x: Floats, other: Floats, theta: Floats, excess: Floats) -> Floats:
    """x log(x / μ) − (x − μ), for μ = (x + other) σ(θ) = x − excess. It is never negative."""
    divisor = np.where(x > 0, x, 1)
    values = x * (softplus(-theta) - np.log1p(other / divisor)) - excess
    # Near x = μ those terms cancel, so use the series of Loader (2000) in v = (x − μ) / (x + μ).
    near = np.abs(excess) < 0.1 * (2 * x - excess)
    x, excess = x[near], excess[near]
    v = excess / (2 * x - excess)
    values[near] = excess * v + 2 * x * v**3 * np.polyval(1 / np.arange(17, 2, -2), v**2)
    return values


KINDS: dict[str, Formula] = {"deviance": deviance_residuals, "pearson": pearson_residuals}


def formula_for(cells: Cells, model: Model, kind: str) -> Formula:
    """The formula of a kind of residual, once it is clear that θ is these cells' logit."""
    check_model(cells, model)
    if "objective" in model.settings and (objective := objective_for(model)).fits is not LOG_ODDS:
        raise InputError(
            f"Deviance and Pearson residuals need a fit of log odds, and {objective.title} "
            "is not one. Fit SGNS instead."
        )
    check_same_settings(cells, model)
    return KINDS[one_of("kind", kind, KINDS)]


def residuals(
    cells: Cells,
    model: Model,
    *,
    kind: str = "deviance",
    words: Words = None,
    contexts: Words = None,
) -> pd.DataFrame:
    """Each cell's "deviance" or "pearson" residual, positive where the fit expects too few pairs.

    The squares of the deviance residuals sum to the deviance. None means every word or context.
    """
    formula = formula_for(cells, model, kind)
    rows, columns = cells.counts.index.rows(words), cells.counts.context_index.rows(contexts)
    return cells.table(
        lambda block: formula(block, model.fitted(rows, columns)),
        [cells.words[w] for w in rows],
        [cells.contexts[c] for c in columns],
    )


def worst_cells(cells: Cells, model: Model, *, n: int = 10, kind: str = "deviance") -> pd.DataFrame:
    """The `n` cells with the largest residuals of either sign, seen or not, in a table of any size.

    `count` is n_wc, `expected` is the weight times σ(θ), and `fitted` is θ. `attrs` holds the sum
    of all squared residuals as "total", and a sentence as "summary".
    """
    formula, n = formula_for(cells, model, kind), whole_number("n", n)
    height, width = cells.counts.shape
    W, C = (factor.astype(np.float64) for factor in model.biased_factors)

    def tile(rows: slice) -> tuple[Integers, Floats, float]:
        squares = formula(cells.block(rows), W[rows] @ C.T).ravel() ** 2
        largest = _largest(squares, n)
        return rows.start * width + largest, squares[largest], float(squares.sum())

    places, squares, total = np.empty(0, np.int64), np.empty(0), 0.0
    for more, their_squares, part in map_tiles(tile, height, size=rows_in_cache(width)):
        places, squares = np.append(places, more), np.append(squares, their_squares)
        kept = _largest(squares, n)
        places, squares, total = places[kept], squares[kept], total + part
    table = _listed(cells, model, formula, *np.divmod(places, width))
    table.attrs = {"total": total, "summary": _summary(cells, table, total, kind)}
    return table


def labels_of(listed: pd.DataFrame) -> tuple[list[str], list[str]]:
    """The rows and the columns in which some listed cells lie."""
    return listed.index.unique(0).tolist(), listed.index.unique(1).tolist()


def _largest(values: Floats, n: int) -> Integers:
    """The positions of the `n` largest values, in order. Of equal ones, the first comes first."""
    least = np.partition(values, -n)[-n] if n < len(values) else 0
    found = np.flatnonzero(values >= least)
    return found[np.argsort(-values[found], kind="stable")[:n]]


def sampled_cells(cells: Cells, model: Model, *, kind: str, n: int = 1500) -> pd.DataFrame:
    """Up to `n` cells to draw, as `worst_cells` lists them, each cell with the same chance."""
    formula = formula_for(cells, model, kind)
    places = np.random.default_rng(0).choice(cells.size, min(n, cells.size), replace=False)
    table = _listed(cells, model, formula, *np.divmod(places, len(cells.contexts)))
    return table[table["count"] + table["expected"] > 0]  # an empty row or column has no trials


def _listed(cells: Cells, model: Model, formula: Formula, w: Integers, c: Integers) -> pd.DataFrame:
    block = Block(cells.counts.matrix[w, c].astype(np.float64), cells.k_n_w[w] * cells.noise[c])
    theta = model.fitted_pairs(w, c)
    labels = [cells.words[i] for i in w], [cells.contexts[i] for i in c]
    columns = {
        "count": block.n_wc,
        "expected": block.weights * expit(theta),
        "fitted": theta,
        "residual": formula(block, theta),
    }
    return pd.DataFrame(columns, pd.MultiIndex.from_arrays(labels, names=cells.counts.names))


def _summary(cells: Cells, worst: pd.DataFrame, total: float, kind: str) -> str:
    (word, context), cell = worst.index[0], worst.iloc[0]
    if abs(cell["residual"]) < 0.01:
        return "Every cell is fitted almost exactly: no residual reaches 0.01."
    said = (
        f"The worst cell is “{word}, {context}”, with a count of {rounded(cell['count'])} "
        f"where the fit expects {rounded(cell['expected'])}"
    )
    if len(worst) == 1:
        return f"{said}."
    whole = "the deviance" if kind == "deviance" else "Pearson's χ²"
    share = (worst["residual"] ** 2).sum() / total
    said += f"; the {len(worst):,} worst hold {share:.1%} of {whole}"
    if cells.counts.has_one_vocabulary and (own := sum(w == c for w, c in worst.index)):
        said += f", with {own:,} of them on the diagonal"
    return f"{said}."


def rounded(count: float) -> str:
    """A count in three digits, or whole if it has more."""
    return f"{count:,.0f}" if count >= 100 else f"{count:.3g}"
