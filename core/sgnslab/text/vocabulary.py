"""Which words get a row, and how a word that a user typed finds its row."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from sgnslab.arrays import Integers
from sgnslab.errors import InputError, unknown_word
from sgnslab.text.tokenizer import normalize


class WordIndex:
    """Finds words in a vocabulary: as typed if possible, else as the tokeniser would spell them."""

    def __init__(self, words: Sequence[str]) -> None:
        self._rows = {word: row for row, word in enumerate(words)}

    def row(self, word: str) -> int:
        if isinstance(word, str):
            for spelling in (word, normalize(word.strip())):
                if spelling in self._rows:
                    return self._rows[spelling]
        raise unknown_word(word, self._rows)

    def rows(self, words: Iterable[str] | None) -> Integers:
        """The rows of some words, in the order given; of all words for None."""
        if words is None:
            return np.arange(len(self._rows))
        return np.array([self.row(word) for word in word_list("words", words)], np.int64)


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
            raise InputError(f"keep names a word that the text never uses: {error}") from None
    if not chosen:
        raise InputError(
            f"No word occurs min_count={min_count} times; the highest count is "
            f"{max(tally.values())}. Lower min_count, or add text."
        )
    return ranked(chosen)
