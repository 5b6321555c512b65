"""How many dimensions? Fit each to four fifths of the data, and score it on the rest."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import stdtrit

from sgnslab._arrays import Floats
from sgnslab._checks import whole_number
from sgnslab._display import progress
from sgnslab._kernels.tiles import map_tiles
from sgnslab._messages import naming
from sgnslab._phrasing import counted
from sgnslab._warnings import warnings_to
from sgnslab.cells import Cells, softplus
from sgnslab.errors import InputError
from sgnslab.evaluation.left_out import TILE_CELLS, chances_by_word, model_order
from sgnslab.evaluation.splitting import FOLDS, folds_of
from sgnslab.fitting import fit
from sgnslab.model import Model

SMALL = 250_000  # cells, up to which fits are quick enough for every fold and more dimensions
MANY_PAIRS = 200_000  # above which one fold leaves out enough for a steady score
FINE_DIMS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 25, 50, 100)
COARSE_DIMS = (2, 5, 10, 20, 50, 100, 200)
LIKELIHOOD, RANKING = "log-likelihood gained per left-out pair", "left-out context ranking"
WITH_NO_FIT = {LIKELIHOOD: (0.0, "the null model"), RANKING: (0.5, "guessing")}


def cross_validate(
    cells: Cells,
    dims: Iterable[int] | None = None,
    *,
    folds: int | None = None,
    seed: int = 0,
    on_fit: Callable[[int, int], object] | None = None,
    **fitting: Any,
) -> pd.DataFrame:
    """Each dimension's `score` on left-out data, with a 95% interval from `low` to `high`.

    Higher is better. SGNS scores the log-likelihood that it gains over the null model, for each
    left-out pair. The other objectives have no such likelihood, and score context ranking.

    Without biases, SGNS spends a dimension or two on the constant and the margins.

    `table.attrs["best"]` is the smallest dimension that is not clearly behind the highest score,
    and `table.attrs["summary"]` says so in words. Dimensions are compared on the same left-out
    data, so one can be clearly ahead of another although their intervals overlap.

    Args:
        dims: None tries up to 100, or up to 200 above 500² cells.
        folds: how many of the five fifths to leave out in turn. None is 5, or 1 above 500² cells
            or 200,000 pairs.
        seed: seeds the split and the fits.
        on_fit: called after each fit with how many are done, and how many there will be.
        fitting: other arguments of `fit`, such as `objective`, `ridge` and `options`.
    """
    if not isinstance(cells, Cells):
        raise InputError("cross_validate takes Cells; make them with Cells(count(corpus)).")
    if refused := sorted(fitting.keys() & {"dim", "start"}):
        raise InputError(f"cross_validate makes a new fit for each of dims; drop {refused[0]}.")
    tried, seed = _dimensions(dims, cells), whole_number("seed", seed, least=0)
    if folds is None:
        folds = FOLDS if cells.size <= SMALL and cells.counts.total <= MANY_PAIRS else 1
    folds = whole_number("folds", folds, most=FOLDS)
    measure = LIKELIHOOD if fitting.get("objective", "sgns") == "sgns" else RANKING
    scored = _likelihood if measure == LIKELIHOOD else _ranking

    results: list[pd.DataFrame] = []
    for fold, (counts, parts) in enumerate(islice(folds_of(cells.counts, seed), folds)):
        rest = Cells(counts, k=cells.k, smoothing=cells.smoothing, noise=cells.noise_source)
        parts = [_among_seen(part, rest) for part in parts]
        for dim in progress(tried, "Cross-validating", len(tried)):
            with warnings_to():  # too few dimensions may fit badly, which their score will show
                model = fit(rest, dim=dim, seed=seed, **fitting)
            results.append(scored(model, rest, parts, fold).assign(dim=dim))
            if on_fit is not None:
                on_fit(len(results), folds * len(tried))
    return _table(pd.concat(results), measure, cells.counts.max_dim)


def _dimensions(dims: Iterable[int] | None, cells: Cells) -> list[int]:
    most = cells.counts.max_dim
    if dims is None:
        return sorted({min(d, most) for d in (FINE_DIMS if cells.size <= SMALL else COARSE_DIMS)})
    given = list(dims) if isinstance(dims, Iterable) else []
    if not given:
        raise InputError(naming("`dims` must list the dimensions to try, such as 2, 10 and 50."))
    return sorted({whole_number("Each dimension", dim, most=most) for dim in given})


def _among_seen(part: sparse.csr_array, fitted: Cells) -> sparse.csr_array:
    """A fit knows nothing of a row or column that it never saw, so their pairs are not scored."""
    rows, columns = (sparse.diags_array(np.sign(n)) for n in (fitted.counts.n_w, fitted.counts.n_c))
    return sparse.csr_array(rows @ part @ columns)


def _likelihood(
    model: Model, fitted: Cells, parts: list[sparse.csr_array], fold: int
) -> pd.DataFrame:
    """For each part, its pairs and the `total` of their gains over the null model."""
    null_loss = fitted.null_loss / fitted.counts.total
    W, C = model.biased_factors

    def tile(rows: slice) -> Floats:
        theta = (W[rows] @ C.T).astype(np.float64)
        as_negative = -softplus(theta)
        # One pair's log-likelihood is log σ(θ_wc) + k Σ_c' P(c') log σ(−θ_wc').
        gains = theta + as_negative + fitted.k * (as_negative @ fitted.noise)[:, None] + null_loss
        seen = (part[rows].tocoo() for part in parts)
        return np.array([n.data @ gains[n.row, n.col] for n in seen])

    totals = sum(map_tiles(tile, len(W), size=max(1, TILE_CELLS // len(C))))
    units = fold + FOLDS * np.arange(len(parts))
    return pd.DataFrame({"unit": units, "total": totals, "size": [part.sum() for part in parts]})


def _ranking(model: Model, fitted: Cells, parts: list[sparse.csr_array], fold: int) -> pd.DataFrame:
    """For each row, its chance of ranking a left-out context above a decoy."""
    if (n_wc := sum(parts[1:], parts[0])).nnz == 0:
        return pd.DataFrame({"unit": [-1], "total": 0.0, "size": 0})
    chances = chances_by_word(
        model_order(model, fitted.counts), replace(fitted.counts, stored=n_wc)
    )
    return pd.DataFrame({"unit": chances.index, "total": chances.to_numpy(), "size": 1})


def _table(results: pd.DataFrame, measure: str, max_dim: int) -> pd.DataFrame:
    by_unit = results[results["size"] > 0].groupby(["unit", "dim"]).sum()
    if by_unit.index.get_level_values("unit").nunique() < FOLDS:
        raise InputError("Too little can be left out to score a fit. Use more data.")
    totals, sizes = by_unit["total"].unstack(), by_unit["size"].unstack()
    score, margin = _mean_and_margin(totals, sizes)
    table = pd.DataFrame({"score": score, "low": score - margin, "high": score + margin})
    top = int(score.idxmax())
    behind, margin = _mean_and_margin(totals.rsub(totals[top], axis=0), sizes)
    # Fits that the ridge has made the same differ by where they stopped, however steadily.
    negligible = 1e-3 * abs(score[top] - WITH_NO_FIT[measure][0])
    tied = [int(dim) for dim in score.index[behind <= np.maximum(margin, negligible)]]
    summary = _summary(table, tied, measure, max_dim)
    table.attrs = {"best": tied[0], "tied": tied, "measure": measure, "summary": summary}
    return table


def _mean_and_margin(totals: pd.DataFrame, sizes: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Σ total / Σ size over independent units, and half the width of its 95% t interval."""
    n, mean = len(totals), totals.sum() / sizes.sum()
    error = (totals - mean * sizes).std() * np.sqrt(n) / sizes.sum()
    return mean, stdtrit(n - 1, 0.975) * error


def _summary(table: pd.DataFrame, tied: list[int], measure: str, max_dim: int) -> str:
    best, tried, (level, rival) = tied[0], table.index, WITH_NO_FIT[measure]
    if table["low"].max() <= level:
        return f"No dimension that was tried predicts left-out data clearly better than {rival}."
    size = counted(best, "dimension")
    if len(tried) == 1:
        return f"The only fit that was tried, with {size}, predicts better than {rival}."
    found = f"Left-out data are predicted best with {size}"
    if len(tied) > 1:
        found += f", and about as well with {tied[-1]:,}"
    if best == tried[-1] < max_dim:
        return f"{found}; that is the most that was tried, so more may do better."
    if best == tried[0] > 1:
        return f"{found}; no fewer than {best:,} were tried, so fewer may do."
    if (worse := tried[tried > tied[-1]]).size:
        return f"{found}; with {worse[0]:,} the predictions are clearly worse."
    return f"{found}."
