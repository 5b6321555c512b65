"""`sgnslab dimensions`."""

from contextlib import ExitStack
from functools import cache
from typing import Annotated, Any

from typer import Option

from sgnslab_explorer.cli.fitting import count_corpus
from sgnslab_explorer.cli.flags import with_flags_of


@with_flags_of(count_corpus)
def dimensions(
    dims: Annotated[
        str | None, Option(metavar="2,10,50", help="What to try; by default suits the counts.")
    ] = None,
    folds: Annotated[
        int | None,
        Option(help="How many fifths to leave out in turn; by default 5, or 1 if large."),
    ] = None,
    objective: Annotated[str, Option(help="sgns, sgns-ls, glove, softmax or svd.")] = "sgns",
    solver: Annotated[str | None, Option(help="As for train.")] = None,
    ridge: Annotated[float | None, Option(help="As for train.")] = None,
    option: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="Such as biases=true. Repeatable.")
    ] = None,
    seed: Annotated[int, Option(help="Seeds the split and the fits.")] = 0,
    **counting: Any,
) -> None:
    """Score each number of dimensions on left-out data."""
    from tqdm import tqdm

    import sgnslab as sl
    from sgnslab._checks import whole_number
    from sgnslab.evaluation.splitting import FOLDS
    from sgnslab.solvers._shared.arguments import CHECKS
    from sgnslab_explorer.cli import checking, inputs

    checking.check(CHECKS, objective=objective, ridge=ridge, seed=seed)
    if folds is not None:
        whole_number("--folds", folds, most=FOLDS)
    try:
        tried = None if dims is None else [whole_number("", int(dim)) for dim in dims.split(",")]
    except ValueError:
        raise sl.InputError(f"--dims must be like 2,10,50, not {dims!r}.") from None
    options = inputs.options(option) if option else None
    checking.check_method(objective, solver, ridge, options, counting)
    cells = count_corpus(**counting)
    with ExitStack() as stack:
        # The bar opens after the first fit, so a complaint about the input stands alone.
        bar = cache(lambda total: stack.enter_context(tqdm(desc="Fitting", total=total)))
        table = sl.cross_validate(
            cells,
            tried,
            folds=folds,
            seed=seed,
            on_fit=lambda done, total: bar(total).update(),
            objective=objective,
            solver=solver,
            ridge=ridge,
            options=options,
            threads=counting["threads"],
            client=counting["scheduler"],
        )
    print(table.to_csv(sep="\t", float_format="%.4f", lineterminator="\n"))
    print(f"The score is the {table.attrs['measure']}. {table.attrs['summary']}")
