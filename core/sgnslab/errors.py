"""The one error that users see."""

import difflib
from collections.abc import Collection

from sgnslab._messages import naming


class InputError(ValueError):
    """Something the user can put right. The message names the cause and the remedy."""


def unknown_word(word: object, words: Collection[str]) -> InputError:
    """The error for a word outside the vocabulary, with the nearest spellings inside it."""
    remedy = close_words(word, words) or naming(
        "If it occurs in the text, count with a larger `max_vocab` or a smaller `min_count`."
    )
    return InputError(f"{word!r} is not in the vocabulary of {len(words):,} words. " + remedy)


def close_words(word: object, words: Collection[str]) -> str:
    """A question that offers the nearest spellings, if there are any."""
    spellings: dict[str, list[str]] = {}
    for known in words:
        spellings.setdefault(known.lower(), []).append(known)
    matches = difflib.get_close_matches(str(word).lower(), spellings, n=3)
    near = [known for match in matches for known in spellings[match]][:3]
    return f"Did you mean {' or '.join(map(repr, near))}?" if near else ""
