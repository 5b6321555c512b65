"""`sgnslab neighbors`."""

from typing import Annotated

from typer import Argument, Option

from sgnslab_explorer.cli.reading import (
    MaxWords,
    VectorEncoding,
    Vectors,
    read_text_for,
    read_vectors,
)
from sgnslab_explorer.cli.status import say


def neighbors(
    model: Vectors,
    word: Annotated[
        str, Argument(metavar="WORD", help="A word in its vocabulary, or of --corpus.")
    ],
    n: Annotated[int, Option("-n", "--top", help="How many neighbours to list.")] = 10,
    max_words: MaxWords = None,
    encoding: VectorEncoding = "utf-8-sig",
    corpus: Annotated[
        str | None,
        Option(
            metavar="CORPUS", help="The model's text, to place a word that the vocabulary lacks."
        ),
    ] = None,
) -> None:
    """List a word's nearest words and their cosines."""
    import sgnslab as sl
    from sgnslab._checks import whole_number
    from sgnslab.reopening import own_cells, sample_of

    whole_number("-n", n)
    vectors = read_vectors(model, max_words, encoding)
    if word not in vectors and (source := corpus or sample_of(vectors)):
        use = sl.word_use(own_cells(vectors, read_text_for(vectors, source, {})), vectors, word)
        say(use.summary)
        found = use.neighbors(n=n)
    else:
        found = vectors.neighbors(word, n=n)
    for neighbor, cosine in found.items():
        print(f"{neighbor}\t{cosine:.4f}")
