"""Text to tokens, in any script."""

import unicodedata
from collections.abc import Iterable
from typing import Any

import regex

from sgnslab.errors import InputError, one_of

# Marks (\p{M}) and the two joiners continue a word: without them हिन्दी falls apart at its vowels.
_RUN = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*"
# Runs join across an apostrophe or underscore (don't, new_york) and inside a number (1,000.5).
_WORD = regex.compile(rf"{_RUN}(?:(?:['_]|(?<=\d)[.,](?=\d)){_RUN})*")
# Curly apostrophes are straightened; soft hyphens and word joiners are invisible, so they go.
_SAME = str.maketrans({"\u2019": "'", "\u2018": "'", "\u02bc": "'", "\u00ad": "", "\u2060": ""})

_SCRIPTS = ("Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar")
# One character, with its marks, of a script that puts no spaces between words.
UNSPACED = regex.compile("([ー" + "".join(rf"\p{{Script={s}}}" for s in _SCRIPTS) + r"]\p{M}*)")
_NUMBER = regex.compile(r"\d+(?:[.,]\d+)*")

NUMBERS = ("keep", "drop", "merge")
ANY_NUMBER = "#"


def normalize(text: str, *, lowercase: bool = True) -> str:
    """One spelling for what reads the same: lower case, composed accents, straight apostrophes."""
    text = text.translate(_SAME)
    return unicodedata.normalize("NFC", text.lower() if lowercase else text)


class Tokenizer:
    """Finds the words of a text, without punctuation. No token spans white space.

    >>> Tokenizer()("Don’t re-read 1,000 cafés!")
    ["don't", 're', 'read', '1,000', 'cafés']
    """

    def __init__(
        self,
        *,
        lowercase: bool = True,
        stop_words: str | Iterable[str] | None = None,
        numbers: str = "keep",
        characters: bool = False,
    ) -> None:
        self.lowercase, self.characters = bool(lowercase), bool(characters)
        self.numbers = one_of("numbers", numbers, NUMBERS)
        if stop_words is not None and not isinstance(stop_words, str):
            stop_words = sorted(map(str, stop_words))
        self.stop_words = _stop_words(stop_words)
        self.options: dict[str, Any] = {  # as JSON can hold them
            "lowercase": self.lowercase,
            "stop_words": stop_words,
            "numbers": self.numbers,
            "characters": self.characters,
        }

    def __call__(self, text: str) -> list[str]:
        tokens = _WORD.findall(normalize(text, lowercase=self.lowercase))
        if self.characters:
            tokens = [part for token in tokens for part in UNSPACED.split(token) if part]
        if self.stop_words:
            tokens = [token for token in tokens if token.lower() not in self.stop_words]
        if self.numbers == "drop":
            return [token for token in tokens if not _NUMBER.fullmatch(token)]
        if self.numbers == "merge":
            return [ANY_NUMBER if _NUMBER.fullmatch(token) else token for token in tokens]
        return tokens


def _stop_words(words: str | Iterable[str] | None) -> frozenset[str]:
    if isinstance(words, str):
        if words != "english":
            raise InputError(f"stop_words must be 'english' or a list of words, not {words!r}.")
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS  # slow to import

        return ENGLISH_STOP_WORDS
    return frozenset(normalize(str(word).strip()) for word in (() if words is None else words))
