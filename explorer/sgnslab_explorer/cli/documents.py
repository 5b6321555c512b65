"""`sgnslab documents`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from sgnslab_explorer.cli.fitting import count_corpus
from sgnslab_explorer.cli.flags import with_flags_of


@with_flags_of(count_corpus)
def documents(
    output: Annotated[
        Path | None, Option("-o", "--output", help="A .csv of the vectors, or a model file.")
    ] = None,
    by: Annotated[str | None, Option(help="A metadata column whose values are the groups.")] = None,
    bins: Annotated[
        int | None,
        Option(help="Bins for numbers or dates: 10, or none for ids. 0 keeps every value apart."),
    ] = None,
    word: Annotated[
        str | None,
        Option(
            help="Print the contexts that occur beside this word in each group, likeliest first."
        ),
    ] = None,
    dim: Annotated[int | None, Option(help="Dimensions; by default 50.")] = None,
    seed: Annotated[int, Option(help="The same seed gives the same vectors.")] = 0,
    **counting: Any,
) -> None:
    """Fit document vectors, and print each document's nearest or a word's contexts."""
    from tqdm import tqdm

    import sgnslab as sl
    from sgnslab._warnings import warn, warnings_to
    from sgnslab.documents.context_lists import follow_word, names_of
    from sgnslab.documents.fitting import MAX_STEPS
    from sgnslab.documents.groups import group_documents
    from sgnslab.formats import csv_file
    from sgnslab.formats.writing import replacing
    from sgnslab_explorer.cli import checking

    checking.check_documents(by, bins, dim, seed)
    cells = count_corpus(**counting)
    if word is not None:
        cells.counts.index.row(word)  # an unknown word is refused before the long work
    with warnings_to():
        group_documents(cells.counts.corpus.metadata, by, bins)  # and so is an unknown column
    notes: list[str] = []  # held back, or they would land on the bar's line
    bar = tqdm(desc="Fitting documents", total=MAX_STEPS, unit=" steps")
    with bar, warnings_to(notes.append):
        fitted = sl.fit_documents(
            cells,
            by=by,
            bins=bins,
            dim=dim,
            seed=seed,
            threads=counting["threads"],
            on_step=lambda _: bar.update() and None,
        )
    for note in notes:
        warn(note)
    if output is not None and output.suffix.lower() == ".csv":
        with replacing(output) as file:
            file.write(csv_file.to_bytes(fitted.to_frame()))
    elif output is not None:
        fitted.save(output)

    if word is not None:
        followed = follow_word(fitted, word, rows=20)["contexts"]
        if followed.empty:
            print(f"No document has another word beside {word!r}.")
        for name, contexts in followed.items():
            print(f"{name}\t{contexts}")
    elif len(fitted.documents) > 1 or output is None:
        name_of = dict(zip(fitted.documents, names_of(fitted), strict=True))
        for document, nearest, cosine in fitted.nearest_to_each().itertuples():
            print(f"{name_of[document]}\t{name_of[nearest]}\t{cosine:.3f}")
