"""`sgnslab neighbors`."""

from typing import Annotated

from typer import Argument, Option

from sgnslab_explorer.cli.reading import MaxWords, VectorEncoding, Vectors, read_vectors


def neighbors(
    model: Vectors,
    word: Annotated[str, Argument(metavar="WORD", help="A word in its vocabulary.")],
    n: Annotated[int, Option("-n", "--top", help="How many neighbours to list.")] = 10,
    max_words: MaxWords = None,
    encoding: VectorEncoding = "utf-8-sig",
) -> None:
    """List a word's nearest words and their cosines."""
    from sgnslab.errors import whole_number

    whole_number("-n", n)
    for neighbor, cosine in read_vectors(model, max_words, encoding).neighbors(word, n=n).items():
        print(f"{neighbor}\t{cosine:.4f}")
