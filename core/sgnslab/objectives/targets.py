"""What an objective's θ is fitted to. That decides what θ means, and so how it is shown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np
from scipy.special import expit

from sgnslab._arrays import Floats
from sgnslab.cells import Block

RESPONSE_TEX = r"x_{wc} = \dfrac{n_{wc}}{n_{wc} + <k>\,n_w P(c)}"


@dataclass(frozen=True, eq=False)
class Target:
    """In TeX, <k> and <PMI> stand for the present k and PMI. In notes, {} is the objective."""

    name: str
    units: str  # of θ: "log odds", "response" or "log count"
    of_cells: Callable[[Block], Floats]  # the θ that each cell would choose by itself
    # From θ, the noise P(c) and another distribution Q(c), values that rise with P(c | w) / Q(c).
    ranking: Callable[[Floats, Floats, Floats], Floats]
    link: Callable[[Floats], Floats] | None = None  # from θ to the response x, if θ models it
    uses_k: bool = True
    # What is observed, and so drawn beside the fit: a quantity of `inspection.matrices`.
    observed: str = "responses"
    observed_title: str = "Responses"
    observed_tex: str = RESPONSE_TEX
    notes: Mapping[str, str] = field(default_factory=dict)  # by quantity, where SGNS's do not hold


def _by_log_odds(theta: Floats, P: Floats, Q: Floats) -> Floats:
    """exp θ is P(c | w) / P(c), up to a constant."""
    return theta + np.log(P / Q)


def _by_odds(x: Floats, P: Floats, Q: Floats) -> Floats:
    """x / (1 − x) is the same ratio, and still rises where least squares strays outside (0, 1)."""
    return x / np.maximum(1 - x, 1e-3) * (P / Q)


LOG_ODDS = Target("PMI − log k", "log odds", lambda block: block.shifted_pmi, _by_log_odds, expit)
RESPONSE = Target("response x", "response", lambda block: block.responses, _by_odds, lambda x: x)
SPPMI = Target(
    "max(PMI − log k, 0)",
    "log odds",
    lambda block: np.maximum(block.shifted_pmi, 0),
    _by_log_odds,
    observed="target",
    observed_title="SPPMI",
    observed_tex=r"\max(<PMI> - \log <k>,\ 0)",
    notes={
        "target": "{} fits this in place of responses. A larger k turns more cells to 0.",
        "responses": "These are SGNS's. {} fits the positive part of their log odds.",
        "pmi": "{} fits this matrix with every negative or grey cell set to 0.",
    },
)
LOG_COUNT = Target(
    "log count",
    "log count",
    lambda block: block.log_counts,
    lambda theta, P, Q: theta - np.log(Q),
    uses_k=False,
    observed="target",
    observed_title="Log counts",
    observed_tex=r"\log n_{wc}",
    notes={
        "target": "{} draws no negatives, and fits log counts. Grey pairs were never seen.",
        "responses": "These are SGNS's. {} draws no negatives, and fits log counts instead.",
        "pmi": "This is SGNS's target. {} draws no negatives, and fits log counts instead.",
        "fitted": "Fitted log counts, in the counts' colours. Unseen pairs are filled in.",
        "residuals": "Blue pairs occur more than the fit expects, and purple ones less. Grey "
        "pairs were never seen: log 0 leaves them no residual.",
    },
)
