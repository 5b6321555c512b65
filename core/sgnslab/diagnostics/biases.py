"""What biases add to SGNS, and the dimension that does their work when there are none."""

from collections.abc import Callable

import pandas as pd

from sgnslab._phrasing import counted
from sgnslab.cells import Cells
from sgnslab.fitting import Step, fit
from sgnslab.model import Model

WITH, WITHOUT = "with biases", "without biases"
TIE = 0.01  # of the deviance
CRUSHING_RIDGE = 1e12  # it leaves nothing of the vectors


def biases_alone(cells: Cells, on_step: Callable[[Step], object] | None = None) -> Model:
    """The fit of θ = b_w + b_c. Its vectors are zero but for rounding."""
    return fit(cells, dim=1, ridge=CRUSHING_RIDGE, options={"biases": True}, on_step=on_step)


def verdict(shares: pd.DataFrame) -> str:
    """What a table of deviance explained shows. Its rows are dimensions: 0, 1 and any more."""
    alone, first, dim = shares[WITH][0], shares[WITHOUT][1], int(shares.index[-1])
    plain, biased = shares[WITHOUT][dim], shares[WITH][dim]
    said = f"Biases alone explain {alone:z.1%} of the deviance, and one dimension without them "
    if first > alone + TIE:
        said += f"explains more, {first:z.1%}. "
    else:
        said += f"explains {first:z.1%}, so that dimension is spent on their work. "
    if abs(biased - plain) < TIE:
        effect = "make little difference"
    else:
        effect = "fit these counts better" if biased > plain else "fit these counts worse"
    at = counted(dim, "dimension")
    return f"{said}At {at}, biases {effect}: {biased:z.1%} against {plain:z.1%}."
