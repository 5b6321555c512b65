"""`sgnslab neighbors`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from sgnslab_explorer.cli.reading import (
    MaxWords,
    OfColumns,
    VectorEncoding,
    Vectors,
    read_source_for,
    read_vectors,
)
from sgnslab_explorer.cli.status import say

if TYPE_CHECKING:
    import sgnslab as sl


def neighbors(
    model: Vectors,
    word: Annotated[
        str, Argument(metavar="WORD", help="A word in its vocabulary, or of --corpus.")
    ],
    n: Annotated[int, Option("-n", "--top", help="How many neighbours to list.")] = 10,
    contexts: OfColumns = False,
    across: Annotated[
        bool, Option("--across", help="List what it pairs with on the table's other side.")
    ] = False,
    max_words: MaxWords = None,
    encoding: VectorEncoding = "utf-8-sig",
    corpus: Annotated[
        str | None,
        Option(
            metavar="CORPUS",
            help="The model's text or table, for --intervals or to place a word that it lacks.",
        ),
    ] = None,
    intervals: Annotated[
        bool,
        Option("--intervals", help="Add a 95% interval, and how often each stays on the list."),
    ] = False,
) -> None:
    """List the nearest to a word, or to a table's row, with their cosines."""
    import sgnslab as sl
    from sgnslab._checks import whole_number
    from sgnslab.reopening import own_cells, sample_of

    whole_number("-n", n)
    vectors = read_vectors(model, max_words, encoding)
    if intervals:
        if contexts or across:
            raise sl.InputError("--intervals is for the neighbours of a word or a row alone.")
        _with_intervals(vectors, word, n, corpus or sample_of(vectors))
        return
    can_place = not (vectors.is_table or contexts or across)
    if corpus and not can_place:
        raise sl.InputError("--corpus only places a word of a text among words. Leave it out.")
    vectors = vectors.transposed if contexts else vectors
    if across:
        found = vectors.top_contexts(word, n=n)
    elif can_place and word not in vectors and (source := corpus or sample_of(vectors)):
        use = sl.word_use(own_cells(vectors, read_source_for(vectors, source, {})), vectors, word)
        say(use.summary)
        found = use.neighbors(n=n)
    else:
        found = vectors.neighbors(word, n=n)
    for label, score in found.items():
        print(f"{label}\t{score:.4f}")


def _with_intervals(model: "sl.Model", word: str, n: int, source: str | None) -> None:
    from tqdm import tqdm

    import sgnslab as sl
    from sgnslab.reopening import own_cells

    model.neighbors(word, n)  # which refuses an unknown word before the slow work
    if source is None:
        raise sl.InputError("--intervals resamples the model's text or table. Give it as --corpus.")
    cells = own_cells(model, read_source_for(model, source, {}))
    shown = "Refitting: {percentage:3.0f}%|{bar}| {remaining} left"
    with tqdm(total=1, bar_format=shown, leave=False, disable=None) as bar:
        found = sl.bootstrap(cells, model, on_progress=lambda share: bar.update(share - bar.n))
    table = found.neighbors(word, n)
    say(table.attrs["summary"])
    for label, cosine, low, high, share in table.itertuples():
        print(f"{label}\t{cosine:.4f}\t{low:.4f}\t{high:.4f}\t{share:.2f}")
