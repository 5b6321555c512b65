"""Which of a table's columns is the text."""

from sgnslab.errors import InputError
from sgnslab.formats.tables.records import Record
from sgnslab.text.tokenizer import normalize

TEXT_NAMES = {"text", "content", "body", "document", "speech", "transcript", "article", "abstract"}
TEXT_NAMES |= {"review", "comment", "message", "sentence", "tweet"}


def plain_name(name: str) -> str:
    return normalize(" ".join(name.split()))


def is_text_name(name: str, wanted: str | None) -> bool:
    return plain_name(name) in (TEXT_NAMES if wanted is None else {plain_name(wanted)})


def text_column_of(sample: list[Record], wanted: str | None, file: str) -> str:
    """The column that was asked for; or the one that plainly holds the text; or a question."""
    names = list(dict.fromkeys(name for record in sample for name in record))
    listed = ", ".join(map(repr, names[:20]))
    named = [name for name in names if is_text_name(name, wanted)]
    if wanted is not None:
        if wanted in names or len(named) == 1:
            return wanted if wanted in names else named[0]
        raise InputError(f"{file!r} has no column {wanted!r}. Set text_column to one of {listed}.")

    letters = dict.fromkeys(names, 0)
    for record in sample:
        for name, cell in record.items():
            letters[name] += sum(map(str.isalpha, cell))
    longest, *others = sorted(names, key=letters.__getitem__, reverse=True)
    called_text = [name for name in named if plain_name(name) == "text"]
    if len(called_text) == 1:
        return called_text[0]
    second = max(map(letters.__getitem__, others), default=0)
    if named == [longest] or letters[longest] > 3 * second:
        if longest.endswith((".", "!")) or len(longest.split()) > 12:
            raise InputError(
                f"The first row of {file!r} reads as text, not as the names of columns. "
                "Add a header row, with 'text' above the text."
            )
        return longest
    raise InputError(
        f"It is not plain which column of {file!r} holds the text. "
        f"Set text_column to one of {listed}."
    )
