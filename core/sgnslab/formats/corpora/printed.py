"""What publishing adds to a text: hyphens at the ends of lines, and Project Gutenberg's licence."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

import regex

from sgnslab._warnings import warn
from sgnslab.text.tokenizer import normalize

_LETTERS = r"[\p{L}\p{M}]++"
_HYPHEN = r"[-\u2010\u2011]"
_AFTER_WORD = rf"{_HYPHEN}(?<=({_LETTERS}).)"  # the hyphen comes first, as it is quick to find
LINE_END_HYPHEN = re.compile(rf"{_HYPHEN}[^\S\n]*+\n")
_BROKEN = regex.compile(rf"{_AFTER_WORD}[^\S\n]*+\n[^\S\n]*+({_LETTERS})(\S*+)[^\S\n]*+\n?")
_COMPOUND = regex.compile(rf"{_AFTER_WORD}(?=({_LETTERS}))")
_WORD = regex.compile(_LETTERS)
_OFTEN = 10  # broken words that show that a text was hyphenated to fit its lines

# The title in a mark may run on to a second line. Older books have a plain sentence at the end.
_BOOK = r"OF (?:TH\w+ )?(?:COPYRIGHTED )?PROJECT GUTENBERG"
_START = rf"\*\*\*\s?START {_BOOK}(?:[^*]{{0,300}}\*\*\*|.*)|\*END\*? ?THE SMALL PRINT.*"
_END = rf"\*\*\*\s?END {_BOOK}|End {_BOOK}(?:['’]s| E-?book| E-?text)"
_MARK = re.compile(rf"(?im)^[^\S\n]*+(?:(?P<start>{_START})|{_END})".replace(" ", r"\s"))
_LONGEST_LICENCE = 40_000  # characters, with the next book's header


def rejoined(text: str) -> str:
    """The text with "govern-" and "ment" as one word, on the first of their two lines.

    The rest of the text tells them from "well-" and "known", whose hyphen is meant.
    """
    if not (LINE_END_HYPHEN.search(text) and (broken := _BROKEN.findall(text))):
        return text
    halves = [(normalize(head), normalize(tail)) for head, tail, _ in broken]
    plain = normalize(text)
    words = Counter(_WORD.findall(plain)) - Counter(chain.from_iterable(halves))
    compounds = Counter(_COMPOUND.findall(plain))
    whole = {(head, tail) for head, tail in halves if words[head + tail] > compounds[head, tail]}
    if len(whole) >= _OFTEN:  # then a half that is no word is part of one that occurs only here
        whole |= {(h, t) for h, t in halves if not compounds[h, t] and not words[h] * words[t]}

    def mended(found: regex.Match[str]) -> str:
        head, tail, after = found.groups()
        is_name = tail[0].isupper() and not head.isupper()  # as in Anglo-Saxon
        is_whole = (normalize(head), normalize(tail)) in whole and not is_name
        return f"{tail}{after}\n" if is_whole else found[0]

    return _BROKEN.sub(mended, text)


def without_licence(pieces: Iterable[str], name: str) -> Iterator[str]:
    """What lies between Project Gutenberg's marks, for each book in a file; or else all of it."""
    is_book, left_out = True, 0
    for piece in pieces:
        position = 0
        for mark in _MARK.finditer(piece) if "gutenberg" in piece.lower() else ():
            if is_book and not mark["start"]:
                yield piece[position : mark.start()]
                left_out = 0
            else:
                left_out += mark.start() - position
                _note_loss(left_out, name)
            is_book, position = bool(mark["start"]), mark.end()
        if is_book:
            yield piece[position:]
        else:
            left_out += len(piece) - position
    if not is_book:
        _note_loss(left_out, name)


def _note_loss(characters: int, name: str) -> None:
    if characters > _LONGEST_LICENCE:
        warn(
            f"Left out {characters:,} characters of {name!r} that lie outside Project Gutenberg's "
            "START and END lines. That is more than a licence: delete those lines to keep it all."
        )
