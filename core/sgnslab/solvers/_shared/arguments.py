"""The checks of `fit`'s arguments that need no counts, so that they can come before counting."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from sgnslab import _limits
from sgnslab._checks import Checks, checked, one_of, real_number, whole_number
from sgnslab._messages import naming
from sgnslab.errors import InputError
from sgnslab.model import Model
from sgnslab.objectives import OBJECTIVES
from sgnslab.solvers import BIASED_SOLVERS, SOLVERS


def _dimension(name: str, value: object) -> int:
    dim = whole_number(name, value)
    _limits.check_dimension(dim)
    return dim


CHECKS: Checks = {
    "objective": partial(one_of, choices=OBJECTIVES),
    "dim": _dimension,
    "ridge": partial(real_number, most=1e12),
    "seed": partial(whole_number, least=0),
    "max_steps": whole_number,
    "tol": real_number,
    "threads": whole_number,
}


def checked_options(options: object, objective: str, solver: str) -> dict[str, Any]:
    """The options that were given, each known to the objective or the solver and in its range."""
    if not isinstance(options, Mapping | None):
        raise InputError(f"options must be a dict, not {options!r}.")
    family, method = OBJECTIVES[objective], SOLVERS[objective][solver]
    known, checks = [*family.options, *method.options], {**family.checks, **method.checks}
    given = dict(options or {})
    for name, value in given.items():
        if name not in known:
            listed = ", ".join(map(repr, known)) or "none"
            raise InputError(f"The {solver} solver has no option {name!r}; it has {listed}.")
        if name in checks:
            given[name] = checked(checks, name, value)
    if objective == "sgns" and given.get("biases"):
        if solver not in BIASED_SOLVERS:
            raise InputError(
                f"The {solver} solver cannot fit biases. "
                "Choose the exact or the columns solver, or leave the biases out."
            )
        if given.get("weighted") is False:
            raise InputError("SGNS without weights has no biases. Leave one of the options out.")
    return given


def check_ridge(ridge: float | None, objective: str) -> None:
    """Refuse a ridge for an objective that has none."""
    if ridge and not OBJECTIVES[objective].ridge_factor:
        raise InputError(
            f"The {objective} objective takes no ridge; " + naming("leave `ridge` out.")
        )


def check_cluster(objective: str, solver: str, options: Mapping[str, Any]) -> None:
    """Refuse a method that cannot run on a cluster."""
    if not SOLVERS[objective][solver].clusters or options.get("weighted") is False:
        raise InputError(
            "Only the exact and alternating solvers of weighted sgns run on a cluster. "
            "Choose one of them, or leave the client out."
        )


def check_start(
    start: object,
    objective: str,
    dim: int | None,
    words: list[str] | None,
    contexts: list[str] | None = None,
) -> None:
    """Refuse a start from another kind of fit. None matches any dimension, or any words."""
    if not isinstance(start, Model):
        raise InputError("start must be a model that fit returned.")
    for what, same in (
        ("vocabulary", words in (None, start.words) and contexts in (None, start.contexts)),
        ("dimension", dim in (None, start.word_vectors.shape[1])),
        ("objective", start.settings.get("objective") == objective),
    ):
        if not same:
            raise InputError(f"start has another {what} than this fit; match it or leave it out.")
