"""Plain text as documents, a piece at a time, so that no file or line need fit in memory."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import itemgetter

from sgnslab.formats.corpora import markup
from sgnslab.formats.files import File
from sgnslab.text.tokenizer import SOFT_HYPHEN, split_runs

DOCUMENTS = ("file", "paragraph", "line")
PIECE = 2**20  # characters
LONGEST_WORD = 100  # that is joined across the end of a piece or a line


def documents(file: File, document: str, encoding: str) -> Iterator[Iterable[str]]:
    """Each document that is not blank, as its runs of text between white space."""
    for _, pieces in groupby(_numbered_runs(file, document, encoding), itemgetter(0)):
        yield chain.from_iterable(map(itemgetter(1), pieces))


def _numbered_runs(file: File, document: str, encoding: str) -> Iterator[tuple[int, list[str]]]:
    number, carried = 0, ""
    with file.text(encoding) as marked:
        text = markup.stripped(file, marked)
        read = text.read if document == "file" else text.readline
        while piece := file.checked(read(PIECE)):
            piece, is_full = carried + piece, len(piece) == PIECE
            filled = piece.rstrip()
            runs, carried = split_runs(filled), ""
            is_blank = not runs
            # A piece may end in the middle of a word. One endless run is simply cut.
            if is_full and len(runs) > 1 and not piece[-1].isspace():
                carried = runs.pop()
            elif runs and runs[-1][-1] == SOFT_HYPHEN and len(runs[-1]) < LONGEST_WORD:
                carried = runs.pop() + piece[len(filled) :][:LONGEST_WORD]
            if runs:
                yield number, runs
            if document == "line":
                number += piece.endswith("\n")
            elif document == "paragraph":
                number += is_blank
    if carried:
        yield number, carried.split()
