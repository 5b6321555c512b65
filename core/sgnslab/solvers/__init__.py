"""How each objective is minimised: one method a module, and one line each in this table."""

from sgnslab.solvers.als import SGNS_LS_ALS
from sgnslab.solvers.exact import SGNS_EXACT
from sgnslab.solvers.randomized import SVD_RANDOMIZED
from sgnslab.solvers.task import Solver

# An objective's first solver is its default.
SOLVERS: dict[str, dict[str, Solver]] = {
    "sgns": {"exact": SGNS_EXACT},
    "sgns-ls": {"als": SGNS_LS_ALS},
    "svd": {"randomized": SVD_RANDOMIZED},
}
