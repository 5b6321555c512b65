"""A fit that ends worse than the null model, in which no word prefers any context, and why.

The vectors have no intercept, so even the null model's θ takes a dimension and pays the ridge. For
SGNS that θ is −log k in every cell, and the ridge on it is ridge × V × |log k|. If this is more
than the counts can repay, the optimum itself fits worse than the null model.
"""

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._messages import naming
from sgnslab.cells import Cells
from sgnslab.model import Model
from sgnslab.objectives import Objective, objective_of

WORSE_THAN_NULL = "worse_than_null"  # a model's `stop_reason`
TIE = 1e-3  # of the null model's loss
ROUNDING = 1e-6  # for each pair, as the null model's loss may be zero


def is_worse(loss: float, null_loss: float, cells: Cells) -> bool:
    """Whether `loss` is above the null model's by more than a tie."""
    return loss > (1 + TIE) * null_loss + ROUNDING * cells.counts.total


def explanation(model: Model, cells: Cells) -> str:
    """By how much a fit to `cells` is worse than the null model, the likely cause and a remedy."""
    loss, null_loss = model.history["loss"].iloc[-1], objective_of(model.settings).null_loss(cells)
    return (
        f"The fit is worse than the null model, in which no word prefers any context: its loss is "
        f"{loss:,.5g} against {null_loss:,.5g}. " + _cause(model, cells, loss - null_loss)
    )


def _cause(model: Model, cells: Cells, excess: float) -> str:
    used, objective = model.settings, objective_of(model.settings)
    options, ridge = used["options"], used["ridge"]
    if options.get("seen_only"):
        return naming(
            "The cause is `seen_only`: nothing tells the fit that unseen pairs are unlikely."
        )
    singular = _null_singular_values(objective, cells)
    if used["dim"] < np.count_nonzero(singular > 1e-6 * singular[0]):
        return "The null model itself needs more dimensions than this. " + naming("Raise `dim`.")
    # The ridge is to blame if it saves more on these vectors than they lose in fit. The shortest
    # factors of a matrix have |W|² + |C|² = twice the sum of its singular values.
    squares = sum(np.square(factor, dtype=np.float64).sum() for factor in model.factors)
    if objective.ridge_factor * ridge * (2 * singular.sum() - squares) >= excess:
        also = ", or bring k nearer to 1" if used["objective"] == "sgns" and cells.k != 1 else ""
        return (
            f"The likely cause is the ridge of {ridge:g}, which is too strong for these counts "
            f"and pulls every θ toward 0. Lower the ridge{also}."
        )
    losses = model.history["loss"].to_numpy()
    if "rate" in options and (np.diff(losses) > TIE * losses[1:]).any():
        return (
            f"The loss rose on the way, so the rate of {options['rate']:g} is likely too high. "
            + naming("Lower the rate in `options`.")
        )
    if len(losses) == used["max_steps"]:
        return f"It likely needs more steps than {len(losses):,}. " + naming("Raise `max_steps`.")
    remedy = "Raise the epochs or the rate in `options`." if "epochs" in options else "Lower `tol`."
    return "It likely stopped too soon. " + naming(remedy)


def _null_singular_values(objective: Objective, cells: Cells) -> Floats:
    """Those of the null model's matrix a_w + b_c, which is (a, 1) (1, b)ᵀ."""
    (a, b), (for_w, for_c) = objective.null_terms(cells), map(np.ones, cells.counts.shape)
    left = np.linalg.qr(np.column_stack([a * for_w, for_w])).R
    right = np.linalg.qr(np.column_stack([for_c, b * for_c])).R
    return np.linalg.svd(left @ right.T, compute_uv=False)
