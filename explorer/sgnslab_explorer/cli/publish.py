"""`sgnslab publish` and `sgnslab report`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from sgnslab_explorer.cli.fitting import fit_corpus
from sgnslab_explorer.cli.flags import with_flags_of

if TYPE_CHECKING:
    import sgnslab as sl

Method = Annotated[str, Option("--map", help="umap or pca.")]


@with_flags_of(fit_corpus)
def publish(
    output: Annotated[
        Path, Option("-o", "--output", metavar="FOLDER", help="The folder to write.")
    ],
    title: Annotated[str | None, Option(help="By default, the corpus's name.")] = None,
    talk: Annotated[
        Path | None, Option(help="A text file of links from the explorer, one on each line.")
    ] = None,
    passages: Annotated[
        bool | None, Option(help="Quote the text. By default only a sample is quoted.")
    ] = None,
    small: Annotated[bool, Option("--small", help="Fit only the chosen objective.")] = False,
    method: Method = "umap",
    **flags: Any,
) -> None:
    """Write the lesson and the model as a site that any static host can serve."""
    from tqdm import tqdm

    import sgnslab as sl
    from sgnslab_explorer.cli import inputs
    from sgnslab_explorer.site import editions, files

    files.check_folder(output)
    beats = () if talk is None else inputs.talk(talk)
    quotes = inputs.is_sample(flags["corpus"]) if passages is None else passages
    if quotes and flags["scheduler"] and not inputs.is_sample(flags["corpus"]):
        raise sl.InputError(
            "A cluster's workers keep the text. Leave out --passages or --scheduler."
        )
    cells, model, lay_out = _fitted(method, flags)
    source = inputs.name_of(flags["corpus"])
    named = {"title": title or source, "source": source, "method": method, "quotes": quotes}
    site = editions.whole_site(cells, model, lay_out, talk=beats, is_small=small, **named)
    with tqdm(desc="Publishing", bar_format="{l_bar}{bar:24}| {elapsed}") as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        size = files.write_folder(site, output, show)
    print(f"Published {size / 1e6:.1f} MB. Open {output / 'index.html'}, or upload the folder.")
    print(site.disclosure)


@with_flags_of(fit_corpus)
def report(
    output: Annotated[Path, Option("-o", "--output", help="The HTML file to write.")],
    method: Method = "umap",
    **flags: Any,
) -> None:
    """Write slides as one HTML file that needs no network."""
    from sgnslab.diagnostics.telling_words import telling_words
    from sgnslab.formats.writing import replacing
    from sgnslab_explorer.cli import inputs
    from sgnslab_explorer.site.editions import slides_html

    cells, model, lay_out = _fitted(method, flags)
    page = slides_html(
        cells,
        model,
        lay_out(model),
        source=inputs.name_of(flags["corpus"]),
        method=method,
        words=telling_words(cells.counts, topic_size=3),
        lay_out=lay_out,
    )
    with replacing(output) as file:
        file.write(page.encode())
    print(f"Saved the slides to {output}. Open the file in a browser.")


def _fitted(method: str, flags: dict[str, Any]) -> tuple["sl.Cells", "sl.Model", Any]:
    """The cells, the model, and a function that lays out its maps."""
    from sgnslab.errors import one_of
    from sgnslab_explorer.app.compute import maps, umap_worker
    from sgnslab_explorer.app.state.settings import MAP_METHODS

    if one_of("--map", method, MAP_METHODS) == "umap":
        umap_worker.start()  # it warms up during the fit
    cells, model = fit_corpus(**flags)
    keep = [cells.words[w] for w in cells.counts.index.rows(flags["keep"] or ())]
    return cells, model, partial(maps.project, method=method, seed=flags["seed"], keep=keep)
