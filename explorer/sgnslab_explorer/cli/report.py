"""`sgnslab report`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from sgnslab_explorer.cli.fitting import fit_corpus
from sgnslab_explorer.cli.flags import with_flags_of


@with_flags_of(fit_corpus)
def report(
    output: Annotated[Path, Option("-o", "--output", help="The HTML file to write.")],
    method: Annotated[str, Option("--map", help="umap or pca.")] = "umap",
    **flags: Any,
) -> None:
    """Write slides as one HTML file that needs no network."""
    from sgnslab.errors import one_of
    from sgnslab.formats.writing import replacing
    from sgnslab.inspection.telling_words import telling_words
    from sgnslab.publishing.slides import slides_html
    from sgnslab.views.maps import groups
    from sgnslab_explorer.cli import inputs
    from sgnslab_explorer.compute import maps, umap_worker
    from sgnslab_explorer.state.settings import MAP_METHODS

    inputs.check_output(
        output, flags["corpus"], flags["vocabulary"], flags["stop_words"], flags["start"]
    )
    if one_of("--map", method, MAP_METHODS) == "umap":
        umap_worker.start()  # it warms up during the fit
    cells, model = fit_corpus(**flags)
    layout = maps.project(model, method, seed=flags["seed"], keep=flags["keep"] or ())
    page = slides_html(
        cells,
        model,
        layout,
        source=Path(flags["corpus"]).resolve().name,
        method=method,
        words=telling_words(cells.counts),
        groups=groups(model, len(layout)),
    )
    with replacing(output) as file:
        file.write(page.encode())
    print(f"Saved the slides to {output}. Open the file in a browser.")
