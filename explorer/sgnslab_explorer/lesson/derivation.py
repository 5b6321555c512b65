"""The paper's derivation, with each line summed just as it is written."""

from collections.abc import Callable
from dataclasses import dataclass

from scipy.special import log_expit

from sgnslab._arrays import Floats
from sgnslab.cells import Block, Cells, softplus
from sgnslab.objectives.sgns import negative_sampling_objective

# The first line and the last: the two sides of the paper's identity, in TeX.
SGNS_OBJECTIVE = (
    r"\sum_{w,c} n_{wc}\big[\log\sigma(\theta_{wc})"
    r" + k\sum_{c'}P(c')\log\sigma(-\theta_{wc'})\big]"
)
LOGISTIC_PCA_OBJECTIVE = (
    r"\sum_{w,c}\text{weight}_{wc}\big[x_{wc}\theta_{wc} - \log(1 + \exp\theta_{wc})\big]"
)


@dataclass(frozen=True)
class Line:
    why: str  # in the markup of prose.py
    tex: str
    value: float


def derivation(cells: Cells, W: Floats, C: Floats) -> list[Line]:
    """From SGNS to weighted logistic PCA in five lines, each with its value at θ = W Cᵀ.

    W and C have shape (V, dim). The five values agree for any W and C, fitted or not.
    """

    def total(term: Callable[[Block, Floats], Floats]) -> float:
        return cells.sum_over_cells(term, W, C)

    def word_by_word(cell: Block, theta: Floats) -> Floats:
        real, n_w = (cell.n_wc * log_expit(theta)).sum(axis=1), cell.n_wc.sum(axis=1)
        return real + cells.k * n_w * (log_expit(-theta) @ cells.noise)

    return [
        Line(
            "**word2vec**: every real pair, and its $k$ negatives on average",
            SGNS_OBJECTIVE,
            negative_sampling_objective(cells, W, C),
        ),
        Line(
            "All $n_w$ pairs of a word draw from the same noise",
            r"\sum_w\big[\sum_c n_{wc}\log\sigma(\theta_{wc})"
            r" + k\,n_w\sum_{c}P(c)\log\sigma(-\theta_{wc})\big]",
            total(word_by_word),
        ),
        Line(
            r"Gather each cell's heads and tails, with $m_{wc} = k\,n_w P(c)$",
            r"\sum_{w,c}\big[n_{wc}\log\sigma(\theta_{wc}) + m_{wc}\log\sigma(-\theta_{wc})\big]",
            total(lambda c, theta: c.n_wc * log_expit(theta) + c.negatives * log_expit(-theta)),
        ),
        Line(
            r"Write out $\sigma(\theta) = e^\theta / (1 + e^\theta)$",
            r"\sum_{w,c}\big[n_{wc}\theta_{wc} - (n_{wc} + m_{wc})\log(1 + \exp\theta_{wc})\big]",
            total(lambda c, theta: c.n_wc * theta - (c.n_wc + c.negatives) * softplus(theta)),
        ),
        Line(
            "Take the weight outside: **weighted logistic PCA**",
            LOGISTIC_PCA_OBJECTIVE,
            cells.log_likelihood(W, C),
        ),
    ]
