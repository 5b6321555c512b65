"""What a fit minimises: one objective a module, and one line each in this table."""

from collections.abc import Mapping
from typing import Any

from sgnslab.objectives.base import Objective
from sgnslab.objectives.glove import GloVe
from sgnslab.objectives.sgns import SGNS
from sgnslab.objectives.sgns_ls import SGNSLeastSquares
from sgnslab.objectives.softmax import Softmax
from sgnslab.objectives.svd import SVD
from sgnslab.objectives.targets import SPPMI, Target

OBJECTIVES: dict[str, Objective] = {
    "sgns": SGNS(),
    "sgns-ls": SGNSLeastSquares(),
    "glove": GloVe(),
    "softmax": Softmax(),
    "svd": SVD(),
}


def target_of(settings: Mapping[str, Any]) -> Target:
    """What a model's θ was fitted to. SPPMI's own rows, which need no fit, are log odds too."""
    objective = OBJECTIVES.get(settings.get("objective", ""))
    return objective.fits if objective else SPPMI


def objective_of(settings: Mapping[str, Any]) -> Objective:
    """The objective that a model's settings name, as its options shape it."""
    return OBJECTIVES[settings["objective"]].variant(settings.get("options", {}))
