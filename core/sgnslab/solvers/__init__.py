"""How each objective is minimised: one method a module, and one line each in this table."""

from sgnslab.errors import one_of
from sgnslab.solvers.adagrad import GLOVE_ADAGRAD, SGNS_ADAGRAD, SGNS_LS_ADAGRAD
from sgnslab.solvers.als import SGNS_LS_ALS
from sgnslab.solvers.alternating import SGNS_ALTERNATING
from sgnslab.solvers.exact import SGNS_EXACT
from sgnslab.solvers.glove_als import GLOVE_ALS
from sgnslab.solvers.multinomial import SOFTMAX_EXACT
from sgnslab.solvers.randomized import SVD_RANDOMIZED
from sgnslab.solvers.sampled import SGNS_SAMPLED
from sgnslab.solvers.task import Solver

# An objective's first solver is its default.
SOLVERS: dict[str, dict[str, Solver]] = {
    "sgns": {
        "exact": SGNS_EXACT,
        "sampled": SGNS_SAMPLED,
        "adagrad": SGNS_ADAGRAD,
        "alternating": SGNS_ALTERNATING,
    },
    "sgns-ls": {"als": SGNS_LS_ALS, "adagrad": SGNS_LS_ADAGRAD},
    "glove": {"als": GLOVE_ALS, "adagrad": GLOVE_ADAGRAD},
    "softmax": {"exact": SOFTMAX_EXACT},
    "svd": {"randomized": SVD_RANDOMIZED},
}


def solver_for(objective: str, name: str | None) -> tuple[str, Solver]:
    """An objective's solver and its name. None asks for the default."""
    methods = SOLVERS[one_of("objective", objective, SOLVERS)]
    name = next(iter(methods)) if name is None else one_of(f"solver for {objective}", name, methods)
    return name, methods[name]
