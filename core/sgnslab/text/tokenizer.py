"""Text to tokens, in any script."""

import html
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

import regex

from sgnslab._checks import one_of
from sgnslab._messages import naming
from sgnslab.errors import InputError
from sgnslab.text.function_words import LANGUAGES, function_words

# Marks (\p{M}) and the two joiners continue a word: without them हिन्दी falls apart at its vowels.
_RUN = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*"
# Runs join across an apostrophe or underscore (don't, new_york) and inside a number (1,000.5).
_WORD = regex.compile(rf"{_RUN}(?:(?:['_]|(?<=\d)[.,](?=\d)){_RUN})*")
# A hyphen between two words leaves them adjacent, as do the marks that Hebrew, Tibetan, Ethiopic,
# Catalan and Japanese put there. Any other visible character is punctuation.
_HYPHEN = r"[-\u2010\u2011\u05be\u0f0b\u1361\u00b7\u30fb](?=[\p{L}\p{N}])"
_PIECE = regex.compile(rf"({_WORD.pattern})(?:{_HYPHEN})?|([^\s\p{{C}}])")
# Curly apostrophes are straightened; soft hyphens and word joiners are invisible, so they go.
_SAME = str.maketrans({"\u2019": "'", "\u2018": "'", "\u02bc": "'", "\u00ad": "", "\u2060": ""})
# Letters and digits that only draw others in another way: ligatures, full and half widths, bold and
# italic, and Arabic's joined shapes. NFKC on all text would also make x² into x2, ½ into 1 and 2,
# and Java™ into javatm, and would respell µ and a Thai vowel.
_SHAPES = ("wide", "narrow", "font", "initial", "medial", "final", "isolated")
_DRAWN = regex.compile(
    r"(?:(?=[\p{L}\p{Nd}])[\ufb00-\ufb4fĲĳǄ-ǌſ"
    + "".join(rf"\p{{Decomposition_Type={shape}}}" for shape in _SHAPES)
    + "])+"
)
_DOTTED_TWICE = regex.compile("i\u0307+")  # what lower case makes of Turkish İ

SOFT_HYPHEN = "\u00ad"
_BROKEN_WORD = regex.compile(rf"{SOFT_HYPHEN}[^\S\r\n]*[\r\n]\s*")

_SCRIPTS = ("Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar")
# One character, with its marks, of a script that puts no spaces between words.
UNSPACED = regex.compile("([ー" + "".join(rf"\p{{Script={s}}}" for s in _SCRIPTS) + r"]\p{M}*)")
_NUMBER = regex.compile(r"\d+(?:[.,]\d+)*")

# French and Italian words that lose their last vowel. Aujourd'hui and presqu'île stay whole.
_ELIDED = regex.compile(
    r"(?i)^([cdjlmnstv]|(?:jus|lors|puis|quoi)?qu|(?:a|co|da|de|ne|su|que|be)ll"
    r"|un|ch|gl|quest|nessun|qualcos|cos|com|dov|sant|senz|tutt|anch)'(?=\p{L})"
)
_LINK = regex.compile(r"(?i)(?:https?://|\bwww\.)\S*")
_ENTITY = regex.compile(r"&(?:amp;)*#?\w+;")  # html.unescape alone would also take R&notes apart

NUMBERS = ("keep", "drop", "merge")
ANY_NUMBER = "#"
DROPPED = " "  # begins each piece of text that is not a token, since no token holds white space


def normalize(text: str, *, lowercase: bool = True) -> str:
    """One spelling for what reads the same: lower case, composed accents, no ligatures.

    >>> normalize("Oﬃce İyi Straße x²")
    'office iyi straße x²'
    """
    if text.isascii():
        return text.lower() if lowercase else text
    text = _DRAWN.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text.translate(_SAME))
    return unicodedata.normalize("NFC", _DOTTED_TWICE.sub("i", text.lower() if lowercase else text))


def split_runs(text: str) -> list[str]:
    """The runs between white space. A word broken by a soft hyphen at a line's end is one run."""
    return (_BROKEN_WORD.sub("", text) if SOFT_HYPHEN in text else text).split()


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
        elision: bool = False,
        web: bool = False,
        pretokenized: bool = False,
        phrase_lists: Iterable[Iterable[str]] = (),
        phrase_rounds: Iterable[Iterable[str]] = (),
    ) -> None:
        self.elision, self.web, self.pretokenized = bool(elision), bool(web), bool(pretokenized)
        self.phrase_lists = phrase_lists  # what each call of `with_phrases` joined
        self.phrase_rounds = phrase_rounds  # the same in a model of version 0.1: see `join_loosely`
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
        } | {name: True for name in ("elision", "web", "pretokenized") if getattr(self, name)}

    def __call__(self, text: str) -> list[str]:
        return [piece for piece in self.pieces(text) if piece[0] != DROPPED]

    def pieces(self, text: str) -> list[str]:
        """The tokens, and between them each punctuation mark and word that is dropped.

        >>> Tokenizer(stop_words=["on"]).pieces("War on drugs.")
        ['war', ' on', 'drugs', ' .']
        """
        if not self.web:
            return self._dropping(self._split(text))
        text = _ENTITY.sub(lambda found: html.unescape(html.unescape(found[0])), text)
        first, *after_links = map(self._split, _LINK.split(text))
        for pieces in after_links:
            first += [f"{DROPPED}/", *pieces]
        return self._dropping(first)

    def _split(self, text: str) -> list[str]:
        if self.pretokenized:
            pieces = text.split()
        elif text.isascii() and text.isalnum():  # a plain word, which needs no search
            pieces = [normalize(text, lowercase=self.lowercase)]
        else:
            found = _PIECE.findall(normalize(text, lowercase=self.lowercase))
            pieces = [word or DROPPED + mark for word, mark in found]
        if self.elision:
            pieces = _split_words(pieces, _ELIDED)
        return _split_words(pieces, UNSPACED) if self.characters else pieces

    def _dropping(self, pieces: list[str]) -> list[str]:
        if self.stop_words:
            pieces = [DROPPED + p if normalize(p) in self.stop_words else p for p in pieces]
        if self.numbers == "drop":
            return [DROPPED + p if _NUMBER.fullmatch(p) else p for p in pieces]
        if self.numbers == "merge":
            return [ANY_NUMBER if _NUMBER.fullmatch(p) else p for p in pieces]
        return pieces


def is_punctuation(piece: str) -> bool:
    """Whether a piece is a mark, and neither a token nor a word that was dropped."""
    return piece[0] == DROPPED and not _WORD.search(piece)


def _split_words(pieces: list[str], pattern: regex.Pattern[str]) -> list[str]:
    parts = ([piece] if piece[0] == DROPPED else pattern.split(piece) for piece in pieces)
    return [part for some in parts for part in some if part]


def refuse_dropped(word: str, options: Mapping[str, Any] | None) -> None:
    """Raise an error that names the cause, if these options of `Tokenizer` drop a word."""
    options, plain = options or {}, normalize(word.strip())
    if plain in _stop_words(options.get("stop_words")):
        raise InputError(
            f"{word!r} is on the stop list, so it was left out of the text. "
            "Read the text with other stop words, or with none."
        )
    if options.get("numbers", "keep") != "keep" and _NUMBER.fullmatch(plain):
        fate = "left out of the text" if options["numbers"] == "drop" else "merged into one token"
        raise InputError(f"{word!r} is a number, and numbers were {fate}. Keep them to find it.")


def typed_stop_words(text: str) -> str | list[str]:
    """The value of `stop_words` for a line that a user typed, such as "english, applause"."""
    words = _WORD.findall(normalize(text))
    return ", ".join(words) if set(words) & set(LANGUAGES) else words


def _stop_words(words: str | Iterable[str] | None) -> frozenset[str]:
    if not isinstance(words, str):
        return frozenset(normalize(word.strip()) for word in words or ())
    named = set(_WORD.findall(normalize(words)))
    if not (languages := named & set(LANGUAGES)):  # or a misspelt language would pass for a word
        raise InputError(
            naming("`stop_words` must be a list of words, a language such as 'english', or a ")
            + f"language and more words, as in 'english, applause'; not {words!r}. "
            f"The languages are {', '.join(LANGUAGES)}."
        )
    return frozenset(named - languages).union(*map(_stop_list, languages))


def _stop_list(language: str) -> Iterable[str]:
    if language != "english":
        return map(normalize, function_words(language))
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS  # slow to import

    return ENGLISH_STOP_WORDS
