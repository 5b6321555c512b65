"""`sgnslab publish` and `sgnslab report`."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from sgnslab_explorer.cli.fitting import fit_corpus
from sgnslab_explorer.cli.flags import with_flags_of
from sgnslab_explorer.cli.reading import refuse_text_flags

if TYPE_CHECKING:
    import sgnslab as sl
    from sgnslab.views.refits import Refitter
    from sgnslab.views.settings import FitSettings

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
    metadata: Annotated[
        Path | None, Option(help="A table of facts about the rows, by label, to colour maps by.")
    ] = None,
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

    def prepare(counts: sl.Counts) -> sl.Counts:
        refuse_text_flags(["passages"] if passages and counts.is_table else [], flags["corpus"])
        if metadata is None:
            return counts
        facts = sl.read_metadata(metadata, counts.words, encoding=flags["encoding"])
        return counts.with_metadata(facts)

    fits, settings = _fitted(method, flags, prepare)
    quotes = quotes and not fits.cells(settings).counts.is_table
    source = inputs.name_of(flags["corpus"])
    named: dict[str, Any] = {"source": source, "method": method, "quotes": quotes}
    named["title"] = title or source
    site = editions.whole_site(fits, settings, talk=beats, is_small=small, **named)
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

    fits, settings = _fitted(method, flags)
    words = telling_words(fits.cells(settings).counts, topic_size=3)
    source = inputs.name_of(flags["corpus"])
    page = slides_html(fits, settings, source=source, method=method, words=words)
    with replacing(output) as file:
        file.write(page.encode())
    print(f"Saved the slides to {output}. Open the file in a browser.")


def _fitted(
    method: str, flags: dict[str, Any], prepare: Callable[["sl.Counts"], "sl.Counts"] | None = None
) -> tuple["Refitter", "FitSettings"]:
    """The refitter of the flags' text, and their settings."""
    from sgnslab._checks import one_of
    from sgnslab.views.refits import Refitter, starts_from_anchor
    from sgnslab.views.settings import MAP_METHODS, FitSettings
    from sgnslab_explorer.app.compute import umap_worker

    if one_of("--map", method, MAP_METHODS) == "umap":
        umap_worker.start()  # it warms up during the fit
    cells, model = fit_corpus(prepare, **flags)
    settings = FitSettings.of_model(model, cells)
    # A fit that the explorer's links can name is made as the explorer makes it.
    is_own = any(flags[name] is not None for name in ("start", "max_steps", "tol", "scheduler"))
    is_kept = is_own or not starts_from_anchor(settings, math.isqrt(cells.size))
    given = {settings.for_fit: model} if is_kept else {}
    return Refitter(cells.counts, given, umap_worker.project), settings
