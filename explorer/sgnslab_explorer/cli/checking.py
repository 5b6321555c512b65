"""Flags that are wrong by themselves are refused before any reading, by the library's checks."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import pandas as pd

import sgnslab as sl
from sgnslab import _limits, cells, counts
from sgnslab._checks import Checks, one_of
from sgnslab.documents.groups import group_documents
from sgnslab.formats.corpora.plain_text import DOCUMENTS
from sgnslab.solvers import solver_for
from sgnslab.solvers._shared import arguments
from sgnslab.text.tokenizer import NUMBERS
from sgnslab_explorer.cli.flags import flag_of


@contextmanager
def errors_of(flag: str) -> Iterator[None]:
    """Put `flag` before an error's message, unless the message begins with it."""
    try:
        yield
    except sl.InputError as error:
        if str(error).startswith(flag):
            raise
        raise sl.InputError(f"{flag}: " + str(error)) from None


def check(checks: Checks, **values: Any) -> None:
    """Check each value that was given, under the name of its flag."""
    for name, value in values.items():
        if value is not None:
            with errors_of(flag := flag_of(name)):
                checks[name](flag, value)


def check_reading(flags: Mapping[str, Any]) -> None:
    one_of("--document", flags["document"], DOCUMENTS)
    one_of("--numbers", flags["numbers"], NUMBERS)


def check_counting(**values: Any) -> None:
    check({**counts.CHECKS, **cells.CHECKS}, **values)


def check_method(
    objective: str,
    solver: str | None,
    ridge: float | None,
    options: dict[str, Any] | None,
    counting: Mapping[str, Any],
) -> None:
    """Check that the objective, solver, ridge, options and cluster can go together."""
    client, most = counting["scheduler"], counting["max_vocab"] + len(counting["keep"] or ())
    # The default solver depends on the vocabulary's size, of which only a bound is known yet.
    sizes = 1, _limits.MAX_WORDS if counting["vocabulary"] else most
    with errors_of("--solver"):
        small, large = (solver_for(objective, solver, size, options, client)[0] for size in sizes)
    with errors_of("--ridge"):
        arguments.check_ridge(ridge, objective)
    with errors_of("--option"):
        suits_large = set(options or ()) <= set(solver_for(objective, large, 1)[1].options)
        given = arguments.checked_options(options, objective, large if suits_large else small)
    if client is not None:
        with errors_of("--scheduler"):
            arguments.check_cluster(objective, small, given)


def check_documents(by: str | None, bins: Any, dim: int | None, seed: int) -> None:
    check(arguments.CHECKS, dim=dim, seed=seed)
    # Bins that cannot divide the numbers of two documents can divide no others.
    two = pd.DataFrame({"number": [0, 1]})
    with errors_of("--bins"):
        group_documents(two, by and "number", bins)
