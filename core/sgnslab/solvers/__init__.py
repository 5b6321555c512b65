"""How each objective is minimised: one method a module, and one line each in this table."""

from collections.abc import Mapping

from sgnslab._checks import one_of
from sgnslab.solvers._shared.task import Solver
from sgnslab.solvers.adagrad import GLOVE_ADAGRAD, SGNS_ADAGRAD, SGNS_LS_ADAGRAD
from sgnslab.solvers.als import SGNS_LS_ALS
from sgnslab.solvers.alternating import SGNS_ALTERNATING
from sgnslab.solvers.columns import SGNS_COLUMNS
from sgnslab.solvers.exact import SGNS_EXACT
from sgnslab.solvers.glove_als import GLOVE_ALS
from sgnslab.solvers.multinomial import SOFTMAX_EXACT
from sgnslab.solvers.randomized import SVD_RANDOMIZED
from sgnslab.solvers.sampled import SGNS_SAMPLED

LARGE_VOCABULARY = 15_000  # from here `columns` saves enough time to give up exactness
BIASED_SOLVERS = ("exact", "columns")  # those that can fit SGNS with biases

# An objective's first solver is its usual default.
SOLVERS: dict[str, dict[str, Solver]] = {
    "sgns": {
        "exact": SGNS_EXACT,
        "sampled": SGNS_SAMPLED,
        "adagrad": SGNS_ADAGRAD,
        "alternating": SGNS_ALTERNATING,
        "columns": SGNS_COLUMNS,
    },
    "sgns-ls": {"als": SGNS_LS_ALS, "adagrad": SGNS_LS_ADAGRAD},
    "glove": {"als": GLOVE_ALS, "adagrad": GLOVE_ADAGRAD},
    "softmax": {"exact": SOFTMAX_EXACT},
    "svd": {"randomized": SVD_RANDOMIZED},
}


def solver_for(
    objective: str, name: str | None, size: int, options: object = None, client: object = None
) -> tuple[str, Solver]:
    """An objective's solver for `size` words, and its name.

    None asks for the first in the table, except that SGNS on a large vocabulary gets `columns`.
    """
    methods = SOLVERS[one_of("objective", objective, SOLVERS)]
    if name is None:
        # `columns` does not run on a cluster, and has no `weighted` option.
        needs_exact = client is not None or (isinstance(options, Mapping) and "weighted" in options)
        large = objective == "sgns" and size > LARGE_VOCABULARY and not needs_exact
        name = "columns" if large else next(iter(methods))
    return name, methods[one_of(f"solver for {objective}", name, methods)]
