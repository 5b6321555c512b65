"""`sgnslab residuals`."""

from typing import Annotated, Any

from typer import Option

from sgnslab_explorer.cli.fitting import fit_corpus
from sgnslab_explorer.cli.flags import with_flags_of
from sgnslab_explorer.cli.status import working
from sgnslab_explorer.cli.words import Output


@with_flags_of(fit_corpus)
def residuals(
    pearson: Annotated[
        bool, Option("--pearson", help="Use Pearson's residuals, and not the deviance's.")
    ] = False,
    envelope: Annotated[
        bool, Option("--envelope", help="Compare with simulated tables. It takes 19 more fits.")
    ] = False,
    n: Annotated[int, Option("-n", "--top", min=1, help="How many cells to list.")] = 10,
    output: Output = None,
    **flags: Any,
) -> None:
    """List the cells that a fit misses most."""
    import sgnslab as sl
    from sgnslab.formats import csv_file
    from sgnslab.formats.writing import replacing

    if flags["objective"] != "sgns":
        raise sl.InputError("These residuals need SGNS's log odds. Leave out --objective.")
    cells, model = fit_corpus(**flags)
    kind = "pearson" if pearson else "deviance"
    with working("Finding the worst cells"):
        worst = sl.worst_cells(cells, model, n=n, kind=kind)
    print(worst.attrs["summary"], end="\n\n")
    print(worst.to_csv(sep="\t", float_format="%.6g", lineterminator="\n"), end="")
    if output is not None:
        with replacing(output) as file:
            file.write(csv_file.to_bytes(worst))
    if envelope:
        with working("Simulating"):
            quantiles = sl.residual_envelope(cells, model, kind=kind, seed=flags["seed"])
        print(f"\n{quantiles.attrs['summary']}")
