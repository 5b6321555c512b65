"""`sgnslab neighbors`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def neighbors(
    model: Annotated[Path, Argument(metavar="MODEL", help="A file from `sgnslab train`.")],
    word: Annotated[str, Argument(metavar="WORD", help="A word in its vocabulary.")],
    n: Annotated[int, Option("-n", "--top", help="How many neighbours to list.")] = 10,
) -> None:
    """List a word's nearest words and their cosines."""
    import sgnslab as sl

    for neighbor, cosine in sl.load_model(model).neighbors(word, n=n).items():
        print(f"{neighbor}\t{cosine:.4f}")
