"""Plain text as documents, a piece at a time, so that no file or line need fit in memory."""

from collections.abc import Iterator
from itertools import chain, groupby
from operator import itemgetter

from sgnslab.text.files import File

DOCUMENTS = ("file", "paragraph", "line")
PIECE = 2**20  # characters


def documents(file: File, document: str, encoding: str) -> Iterator[Iterator[str]]:
    """Each document that is not blank, as its runs of text between white space."""
    for _, pieces in groupby(_numbered_runs(file, document, encoding), itemgetter(0)):
        yield chain.from_iterable(map(itemgetter(1), pieces))


def _numbered_runs(file: File, document: str, encoding: str) -> Iterator[tuple[int, list[str]]]:
    number, carried = 0, ""
    with file.text(encoding) as text:
        read = text.read if document == "file" else text.readline
        while piece := file.checked(read(PIECE)):
            runs = (carried + piece).split()
            # A piece may end in the middle of a word. One endless run is simply cut.
            cut = len(piece) == PIECE and len(runs) > 1 and not piece[-1].isspace()
            carried = runs.pop() if cut else ""
            if runs:
                yield number, runs
            if document == "line":
                number += piece.endswith("\n")
            elif document == "paragraph":
                number += not runs
    if carried:
        yield number, [carried]
