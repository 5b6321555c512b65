"""`sgnslab neighbors`."""

from typing import Annotated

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
            metavar="CORPUS", help="The model's text, to place a word that the vocabulary lacks."
        ),
    ] = None,
) -> None:
    """List the nearest to a word, or to a table's row, with their cosines."""
    import sgnslab as sl
    from sgnslab._checks import whole_number
    from sgnslab.reopening import own_cells, sample_of

    whole_number("-n", n)
    vectors = read_vectors(model, max_words, encoding)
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
