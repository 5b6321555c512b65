"""Prose as documents, a piece at a time, so that no plain file or line need fit in memory."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import itemgetter

from sgnslab.formats.corpora import markup, printed, word_and_pdf
from sgnslab.formats.input_file import File
from sgnslab.text.tokenizer import SOFT_HYPHEN, split_runs

DOCUMENTS = ("file", "paragraph", "line")
PIECE = 2**20  # characters
LONGEST_WORD = 100  # that is joined across the end of a piece or a line
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_EXTRACTORS = {".docx": word_and_pdf.word_text, ".pdf": word_and_pdf.pdf_text}


def documents(file: File, document: str, encoding: str, verbatim: bool) -> Iterator[Iterable[str]]:
    """Each document that is not blank, as its runs of text between white space."""
    if extract := _EXTRACTORS.get(file.suffix):
        pieces: Iterable[str] = [extract(file)]
    else:
        pieces = markup.stripped(file, _pieces(file, encoding, verbatim), verbatim)
    if not verbatim:
        pieces = map(printed.rejoined, printed.without_licence(pieces, file.name))
    if document != "file":
        pieces = chain.from_iterable(map(io.StringIO, pieces))  # their lines
    for _, numbered in groupby(_numbered_runs(pieces, document), itemgetter(0)):
        yield chain.from_iterable(map(itemgetter(1), numbered))


def _pieces(file: File, encoding: str, verbatim: bool) -> Iterator[str]:
    """The text in pieces that end with a line, unless the line is longer than a piece."""
    with file.text(encoding) as text:
        while piece := text.read(PIECE) + text.readline(PIECE):
            if printed.LINE_END_HYPHEN.search(piece[-LONGEST_WORD:]):
                piece += text.readline(PIECE)
            piece = file.checked(piece)
            yield piece if verbatim else _TERMINAL_COLOUR.sub("", piece)


def _numbered_runs(pieces: Iterable[str], document: str) -> Iterator[tuple[int, list[str]]]:
    number, carried = 0, ""
    for piece in pieces:
        piece = carried + piece
        filled = piece.rstrip()
        runs, carried = split_runs(filled), ""
        is_blank = not runs
        # A piece may end in the middle of a word. One endless run is simply cut.
        if len(runs) > 1 and not piece[-1].isspace():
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
