"""Text to tokens, in any script that separates its words with spaces."""

import unicodedata

import regex

# Marks (\p{M}) and the two joiners continue a word: without them हिन्दी falls apart at its vowels.
_RUN = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*"
# Runs join across an apostrophe or underscore (don't, new_york) and inside a number (1,000.5).
_WORD = regex.compile(rf"{_RUN}(?:(?:['_]|(?<=\d)[.,](?=\d)){_RUN})*")
# Curly apostrophes are straightened; soft hyphens and word joiners are invisible, so they go.
_SAME = str.maketrans({"\u2019": "'", "\u2018": "'", "\u02bc": "'", "\u00ad": "", "\u2060": ""})


def normalize(text: str) -> str:
    """One spelling for what reads the same: lower case, composed accents, straight apostrophes."""
    return unicodedata.normalize("NFC", text.translate(_SAME).lower())


def tokenize(text: str) -> list[str]:
    """The words of `text`, without punctuation. No token spans white space.

    >>> tokenize("Don’t re-read 1,000 cafés!")
    ["don't", 're', 'read', '1,000', 'cafés']
    """
    return _WORD.findall(normalize(text))
