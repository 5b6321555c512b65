"""Questions that any table of word vectors can answer: neighbours, analogies and axes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from sgnslab._arrays import Floats, Integers
from sgnslab._checks import whole_number
from sgnslab.errors import InputError
from sgnslab.text.vocabulary import TEXT_NAMES, Label, WordIndex, label_list


class Embedding(ABC):
    """Words with a cosine between any two of them."""

    words: list[str]

    @abstractmethod
    def cosines(self, rows: Integers) -> Floats:
        """The cosines of some words with every word: shape (len(rows), V)."""

    @property
    def names(self) -> tuple[str, str]:
        return TEXT_NAMES

    @cached_property
    def index(self) -> WordIndex:
        return WordIndex(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self.index

    def similarity(self, a: Label, b: Label) -> float:
        """The cosine of two words."""
        return float(np.clip(self._cosines_of([a, b])[1][0, self.index.row(b)], -1, 1))

    def neighbors(self, word: Label | Iterable[Label], n: int = 10) -> pd.Series:
        """The cosines of the `n` other words nearest to a word, or to the mean of several."""
        words = label_list("The words", word)
        return self._nearest(words, np.ones(len(words)), n)

    def analogy(self, a: Label, b: Label, c: Label, n: int = 10) -> pd.Series:
        """`a` is to `b` as `c` is to what? The others nearest to b − a + c, of unit vectors."""
        return self._nearest([a, b, c], np.array([-1.0, 1.0, 1.0]), n)

    def axis(self, first: Label | Iterable[Label], second: Label | Iterable[Label]) -> pd.Series:
        """Each word's cosine with the line from the `second` poles' mean to the `first`'s."""
        words, signs = poles(first, second)
        rows, cosines = self._cosines_of(words)
        if signs @ cosines[:, rows] @ signs < 1e-12:
            raise InputError("The two ends of the axis are at one place. Give different words.")
        index = pd.Index(self.words, name=self.names[0])
        return pd.Series(_with_sum(cosines, rows, signs), index, name="position")

    def ranked(self, cosines: Floats, n: int, without: Iterable[int] = ()) -> pd.Series:
        """The `n` highest of a cosine for each word, leaving out some rows."""
        order = np.argsort(-cosines, kind="stable")
        best = order[~np.isin(order, list(without))][: whole_number("n", n)]
        index = pd.Index([self.words[w] for w in best], name=self.names[0])
        return pd.Series(cosines[best], index=index, name="cosine")

    def _nearest(self, words: Sequence[Label], signs: Floats, n: int) -> pd.Series:
        rows, cosines = self._cosines_of(words)
        return self.ranked(_with_sum(cosines, rows, signs), n, rows)

    def _cosines_of(self, words: Sequence[Label]) -> tuple[Integers, Floats]:
        if not words:
            raise InputError("Give at least one word.")
        rows = np.array([self.index.row(word) for word in words])
        cosines = self.cosines(rows)
        for word, own in zip(words, np.diagonal(cosines[:, rows]), strict=True):
            if own == 0:
                raise zero_vector(word)
        return rows, cosines


def zero_vector(word: Label) -> InputError:
    return InputError(
        f"{word!r} has a zero vector, so no word is nearer to it than another. "
        "Try a smaller k or ridge, a larger dimension, or more text."
    )


def poles(
    first: Label | Iterable[Label], second: Label | Iterable[Label]
) -> tuple[list[str], Floats]:
    """The words at both ends of an axis, with weights that give the difference of their means."""
    a, b = label_list("The poles", first), label_list("The poles", second)
    if not a or not b:
        raise InputError("An axis needs at least one word at each end.")
    return a + b, np.repeat([1 / len(a), -1 / len(b)], [len(a), len(b)])


def _with_sum(cosines: Floats, rows: Integers, signs: Floats) -> Floats:
    """Every word's cosine with a signed sum of the unit vectors in `rows`."""
    length = np.sqrt(np.maximum(signs @ cosines[:, rows] @ signs, 1e-12))
    return np.clip(signs @ cosines / length, -1, 1)


def unit_rows(vectors: Floats) -> Floats:
    """Each row scaled to length 1. A zero row stays zero."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)
