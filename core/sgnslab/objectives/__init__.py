"""What a fit minimises: one objective a module, and one line each in this table."""

from collections.abc import Mapping
from typing import Any

from sgnslab.objectives.base import Objective
from sgnslab.objectives.glove import GloVe
from sgnslab.objectives.sgns import SGNS
from sgnslab.objectives.sgns_ls import SGNSLeastSquares
from sgnslab.objectives.softmax import Softmax
from sgnslab.objectives.svd import SVD

OBJECTIVES: dict[str, Objective] = {
    "sgns": SGNS(),
    "sgns-ls": SGNSLeastSquares(),
    "glove": GloVe(),
    "softmax": Softmax(),
    "svd": SVD(),
}


def objective_of(settings: Mapping[str, Any]) -> Objective:
    """The objective that a model's settings name, as its options shape it."""
    return OBJECTIVES[settings["objective"]].variant(settings.get("options", {}))
