"""What a fit minimises: one objective a module, and one line each in this table."""

from sgnslab.objectives.base import Objective
from sgnslab.objectives.sgns import SGNS
from sgnslab.objectives.sgns_ls import SGNSLeastSquares
from sgnslab.objectives.svd import SVD

OBJECTIVES: dict[str, Objective] = {
    "sgns": SGNS(),
    "sgns-ls": SGNSLeastSquares(),
    "svd": SVD(),
}
