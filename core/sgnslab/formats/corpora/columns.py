"""Which of a table's columns is the text."""

import re

from sgnslab._messages import naming
from sgnslab._warnings import warn
from sgnslab.errors import InputError
from sgnslab.formats.tables.headers import Record
from sgnslab.text.tokenizer import normalize

TEXT_NAMES = {"text", "content", "body", "document", "speech", "transcript", "article", "abstract"}
TEXT_NAMES |= {"review", "comment", "message", "sentence", "tweet", "full_text", "selftext"}


def plain_name(name: str) -> str:
    return normalize(" ".join(name.split()))


def is_text_name(name: str, wanted: str | None) -> bool:
    """Whether it is the name wanted, or a usual one. A nested field goes by its last part too."""
    known = TEXT_NAMES if wanted is None else {plain_name(wanted)}
    return plain_name(name) in known or _last_part(name) in known


def _last_part(name: str) -> str:
    return plain_name(name).rpartition(".")[2]


def _is_called_text(name: str, letters: int, most_letters: int) -> bool:
    """A nested field called text must also be long, for it may be a tag's or a link's."""
    if _last_part(name) == "text":
        return "." not in name or 3 * letters > most_letters
    return _last_part(name) == "full_text"


def text_column_of(sample: list[Record], wanted: str | None, file: str) -> str:
    """The column that was asked for; or the one that plainly holds the text; or a question."""
    names = list(dict.fromkeys(name for record in sample for name in record))
    listed = ", ".join(map(repr, names[:20]))
    named = [name for name in names if is_text_name(name, wanted)]
    depth = min((name.count(".") for name in named), default=0)
    named = [name for name in named if name.count(".") == depth]  # a tweet, not the one it quotes
    remedy = naming("Set `text_column` to one of ") + f"{listed}."
    if wanted is not None:
        if wanted in names or len(named) == 1:
            return wanted if wanted in names else named[0]
        raise InputError(f"{file!r} has no column {wanted!r}. " + remedy)

    letters = dict.fromkeys(names, 0)
    for record in sample:
        for name, cell in record.items():
            letters[name] += sum(map(str.isalpha, cell))
    longest, *others = sorted(names, key=letters.__getitem__, reverse=True)
    called_text = [name for name in named if _is_called_text(name, letters[name], letters[longest])]
    if len(called_text) == 1:
        return called_text[0]
    second = max(map(letters.__getitem__, others), default=0)
    if named == [longest] or letters[longest] > 3 * second:
        if len(names) == 1 and (longest.endswith((".", "!")) or len(longest.split()) > 12):
            raise InputError(
                f"The first row of {file!r} reads as text, not as the names of columns. "
                "Add a header row, with 'text' above the text."
            )
        if not named and not re.fullmatch(r"[\w.]*\w|column \d+", longest):
            warn(
                f"The first row of {file!r} is taken as its header, and the text is what lies "
                f"under {longest[:60]!r}. If that row is a document, add a header above it."
            )
        return longest
    raise InputError(f"It is not plain which column of {file!r} holds the text. " + remedy)
