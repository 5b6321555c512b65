"""Which words get a row, and how a word that a user typed finds its row."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from sgnslab._arrays import Integers
from sgnslab._messages import naming
from sgnslab.errors import InputError, unknown_word
from sgnslab.text.phrases import JOINER
from sgnslab.text.tokenized import AnyTokenized
from sgnslab.text.tokenizer import normalize, refuse_dropped


class WordIndex:
    """Finds words in a vocabulary: as typed if possible, else as the tokeniser would spell them."""

    def __init__(self, words: Sequence[str], tokenizing: Mapping[str, Any] | None = None) -> None:
        self._words = words
        self._rows = {word: row for row, word in enumerate(words)}
        self._tokenizing = tokenizing  # which may explain why a word has no row

    @cached_property
    def _respelled(self) -> dict[str, int]:
        return {plain: self._rows[word] for plain, word in _by_plain_spelling(self._rows).items()}

    def _find(self, word: str) -> int | None:
        """A word's row, or None if it has none."""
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
        return isinstance(word, str) and self._find(word) is not None

    def row(self, word: str) -> int:
        if isinstance(word, str) and (row := self._find(word)) is not None:
            return row
        refuse_dropped(str(word), self._tokenizing)
        raise unknown_word(word, self._rows)

    def known(self, words: Iterable[str]) -> list[str]:
        """Those of the words that have a row, as the vocabulary spells them."""
        return [self._words[row] for word in words if (row := self._find(word)) is not None]

    def rows(self, words: Iterable[str] | None) -> Integers:
        """The rows of some words, in the order given; of all words for None."""
        if words is None:
            return np.arange(len(self._rows))
        return np.array([self.row(word) for word in word_list("words", words)], np.int64)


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
