"""`sgnslab axes`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from sgnslab_explorer.cli.fitting import fit_corpus
from sgnslab_explorer.cli.flags import with_flags_of
from sgnslab_explorer.cli.status import working


@with_flags_of(fit_corpus)
def axes(
    pca: Annotated[
        bool, Option("--pca", help="List the principal components, with no ICA rotation.")
    ] = False,
    n: Annotated[int, Option("-n", "--top", min=1, help="How many words to list for each.")] = 5,
    output: Annotated[
        Path | None, Option("-o", "--output", help="A CSV file for every context's loadings.")
    ] = None,
    **flags: Any,
) -> None:
    """List a fit's axes by their top words."""
    from sgnslab.formats import csv_file
    from sgnslab.formats.writing import replacing
    from sgnslab.projection import independent_components, principal_components

    cells, model = fit_corpus(**flags)
    with working("Finding the axes"):
        found = (
            principal_components(model, cells)
            if pca
            else independent_components(model, cells, seed=flags["seed"])
        )
    print(found.summary(n).to_csv(sep="\t", float_format="%.3g", lineterminator="\n"), end="")
    if output is not None:
        with replacing(output) as file:
            file.write(csv_file.to_bytes(found.loadings))
