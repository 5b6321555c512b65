"""Questions that any table of word vectors can answer: neighbours and analogies."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np
import pandas as pd

from sgnslab._arrays import Floats, Integers
from sgnslab.errors import InputError, whole_number
from sgnslab.text.vocabulary import WordIndex


class Embedding(ABC):
    """Words with a cosine between any two of them."""

    words: list[str]

    @abstractmethod
    def cosines(self, rows: Integers) -> Floats:
        """The cosines of some words with every word: shape (len(rows), V)."""

    @cached_property
    def index(self) -> WordIndex:
        return WordIndex(self.words)

    def neighbors(self, word: str, n: int = 10) -> pd.Series:
        """The `n` other words nearest to `word`: their cosines, highest first."""
        return self._nearest([word], np.array([1.0]), n)

    def analogy(self, a: str, b: str, c: str, n: int = 10) -> pd.Series:
        """`a` is to `b` as `c` is to what? The others nearest to b − a + c, of unit vectors."""
        return self._nearest([a, b, c], np.array([-1.0, 1.0, 1.0]), n)

    def _nearest(self, words: list[str], signs: Floats, n: int) -> pd.Series:
        n = whole_number("n", n)
        rows = np.array([self.index.row(word) for word in words])
        cosines = self.cosines(rows)
        for word, own in zip(words, np.diagonal(cosines[:, rows]), strict=True):
            if own == 0:
                raise InputError(
                    f"{word!r} has a zero vector, so no word is nearer to it than another. "
                    "Try a smaller k or ridge, a larger dimension, or more text."
                )
        length = np.sqrt(np.maximum(signs @ cosines[:, rows] @ signs, 1e-12))
        scores = np.clip(signs @ cosines / length, -1, 1)
        order = np.argsort(-scores, kind="stable")
        best = order[~np.isin(order, rows)][:n]
        index = pd.Index([self.words[w] for w in best], name="word")
        return pd.Series(scores[best], index=index, name="cosine")


def unit_rows(vectors: Floats) -> Floats:
    """Each row scaled to length 1. A zero row stays zero."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)
