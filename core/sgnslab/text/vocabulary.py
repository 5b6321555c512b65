"""Which words get a row, and how a word that a user typed finds its row."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from sgnslab._arrays import Integers
from sgnslab._messages import naming
from sgnslab.errors import InputError, close_words, unknown_word
from sgnslab.text.phrases import JOINER
from sgnslab.text.tokenized import AnyTokenized
from sgnslab.text.tokenizer import normalize, refuse_dropped

TEXT_NAMES = "word", "context"

Label = str | float  # a number stands for the label that spells it


def label(value: object) -> str:
    """A row's or column's label as text. 1 and 1.0 are both "1"."""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    return str(value)


def label_list(name: str, labels: Label | Iterable[Label]) -> list[str]:
    """`word_list` for look-ups, which also take numbers."""
    is_one = isinstance(labels, str) or not isinstance(labels, Iterable)
    listed: Any = [labels] if is_one else labels
    return word_list(name, [label(each) if isinstance(each, Real) else each for each in listed])


class WordIndex:
    """Finds words in a vocabulary: as typed if possible, else as the tokeniser would spell them."""

    def __init__(
        self,
        words: Sequence[str],
        tokenizing: Mapping[str, Any] | None = None,
        name: str | None = None,
    ) -> None:
        self._words = words
        self._name = name  # what one of them is called, if they are a table's labels
        self._rows = {word: row for row, word in enumerate(words)}
        self._tokenizing = tokenizing  # which may explain why a word has no row

    @cached_property
    def _respelled(self) -> dict[str, int]:
        return {plain: self._rows[word] for plain, word in _by_plain_spelling(self._rows).items()}

    @cached_property
    def _caseless(self) -> dict[str, int | None]:
        """Labels without their case or spacing. None marks a form that several share."""
        found: dict[str, int | None] = {}
        for row, key in enumerate(map(_folded, self._words)):
            found[key] = None if key in found else row
        return found

    @cached_property
    def has_numbers(self) -> bool:
        """Whether these are a table's labels, and some are whole numbers."""
        return self._name is not None and any(word.isdecimal() for word in self._words)

    def _find(self, word: object) -> int | None:
        """A word's row, or None if it has none."""
        if not isinstance(word, str):
            return self._rows.get(label(word)) if isinstance(word, Real) else None
        if self._name is not None:  # no tokeniser has spelled a table's labels
            return self._rows[word] if word in self._rows else self._caseless.get(_folded(word))
        for spelling in (word, word.strip().lower(), JOINER.join(word.split())):
            if spelling in self._rows:
                return self._rows[spelling]
            plain = normalize(spelling.strip(), lowercase=False)
            if plain in self._rows:
                return self._rows[plain]
            if plain in self._respelled:
                return self._respelled[plain]
        plain = normalize(word.strip())
        return self._rows.get(plain, self._rows.get(JOINER.join(plain.split())))

    def __contains__(self, word: object) -> bool:
        return self._find(word) is not None

    def row(self, word: Label) -> int:
        if (row := self._find(word)) is not None:
            return row
        if self._name is not None:
            raise InputError(
                f"There is no {self._name} {label(word)!r} among the {len(self._rows):,} here. "
                + (close_words(label(word), self._rows) or f"The first is {self._words[0]!r}.")
            )
        refuse_dropped(str(word), self._tokenizing)
        raise unknown_word(word, self._rows)

    def known(self, words: Iterable[str]) -> list[str]:
        """Those of the words that have a row, as the vocabulary spells them."""
        return [self._words[row] for word in words if (row := self._find(word)) is not None]

    def rows(self, words: Iterable[Label] | None) -> Integers:
        """The rows of some words, in the order given; of all words for None."""
        if words is None:
            return np.arange(len(self._rows))
        return np.array([self.row(word) for word in label_list("words", words)], np.int64)


class Labelled:
    """Rows and columns with labels, as counts and models have. For text both are the words."""

    words: list[str]
    own_contexts: list[str] | None
    settings: dict[str, Any]

    @property
    def contexts(self) -> list[str]:
        """The columns' labels."""
        return self.words if self.own_contexts is None else self.own_contexts

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.words), len(self.contexts)

    @property
    def has_one_vocabulary(self) -> bool:
        """Whether rows and columns are the same things, in the same order."""
        return self.own_contexts is None or self.own_contexts == self.words

    def has_labels_of(self, other: "Labelled") -> bool:
        return self.words == other.words and self.contexts == other.contexts

    @property
    def is_table(self) -> bool:
        """Whether the counts came from pairs or a matrix, and not from windows of text."""
        return "names" in self.settings

    @property
    def names(self) -> tuple[str, str]:
        """What a row and a column are called."""
        row, column = self.settings.get("names", TEXT_NAMES)
        return row, column

    @cached_property
    def index(self) -> WordIndex:
        return self._index_of(self.words, self.names[0])

    @cached_property
    def context_index(self) -> WordIndex:
        is_text = self.own_contexts is None and not self.is_table
        return self.index if is_text else self._index_of(self.contexts, self.names[1])

    def _index_of(self, labels: list[str], name: str) -> WordIndex:
        return WordIndex(labels, self._tokenizing, name if self.is_table else None)

    @property
    def _tokenizing(self) -> Mapping[str, Any] | None:
        return self.settings.get("reading")

    @property
    def size_in_words(self) -> str:
        """Such as "3,000 words", or "303 × 304, origin by destination"."""
        rows, columns = self.shape
        if self.is_table or not self.has_one_vocabulary:
            return f"{rows:,} × {columns:,}, {' by '.join(self.names)}"
        return f"{rows:,} words"


def _folded(text: str) -> str:
    return " ".join(normalize(text).casefold().split())


def spelled_as(words: Sequence[str], corpus: AnyTokenized) -> AnyTokenized:
    """New text in the spellings of a model's words, where those are not the tokeniser's."""
    known, used = set(words), set(corpus.spellings)
    older = {new: old for new, old in _by_plain_spelling(words).items() if old not in used}
    spellings = [token if token in known else older.get(token, token) for token in corpus.spellings]
    return replace(corpus, spellings=spellings)


def _by_plain_spelling(words: Iterable[str]) -> dict[str, str]:
    """Imported and older vocabularies hold spellings, such as ﬁrst, that no token now has."""
    unusual = [word for word in words if not word.isascii()]
    return {normalize(word, lowercase=False): word for word in reversed(unusual)}


def word_list(name: str, words: Iterable[str]) -> list[str]:
    """A list of words, where a lone string is one word and not its letters."""
    listed = [words] if isinstance(words, str) or not isinstance(words, Iterable) else list(words)
    for word in listed:
        if not isinstance(word, str):
            raise InputError(f"{name} must hold strings, not {word!r}.")
    return [str(word) for word in listed]


def given_words(vocabulary: Iterable[str]) -> list[str]:
    """A vocabulary that the user chose, checked."""
    words = word_list("vocabulary", vocabulary)
    if not words:
        raise InputError("vocabulary is empty; list some words, or leave it out.")
    [(word, times)] = Counter(words).most_common(1)
    if times > 1:
        raise InputError(f"vocabulary lists {word!r} {times} times; list each word once.")
    return words


def frequent_words(
    tally: Mapping[str, int], max_vocab: int, min_count: int, keep: list[str]
) -> list[str]:
    """The `max_vocab` most frequent words and those in `keep`: by frequency, ties by spelling."""

    def ranked(words: Iterable[str]) -> list[str]:
        return sorted(sorted(words), key=tally.__getitem__, reverse=True)

    cutoff = max(min_count, int(np.sort(np.fromiter(tally.values(), np.int64))[-max_vocab:][0]))
    chosen = set(ranked(word for word, times in tally.items() if times >= cutoff)[:max_vocab])
    if keep:
        present = list(tally)
        try:
            chosen.update(present[i] for i in WordIndex(present).rows(keep))
        except InputError as error:
            raise InputError("keep names a word that the text never uses: " + str(error)) from None
    if not chosen:
        raise InputError(
            f"No word occurs {min_count} times; the highest count is "
            f"{max(tally.values())}. " + naming("Lower `min_count`, or add text.")
        )
    return ranked(chosen)
