"""Choosing the words to draw, and the cosine geometry that maps and clusters share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import numpy as np

from sgnslab._checks import whole_number
from sgnslab._embedding import unit_rows
from sgnslab._kernels.tiles import tiles
from sgnslab.errors import InputError, unknown_word
from sgnslab.text.vocabulary import Labelled, label_list

TILE_CELLS = 2_000_000  # cosines held at once


@runtime_checkable
class HasVectors(Protocol):
    """All that a map needs of a model."""

    @property
    def words(self) -> Sequence[str]: ...

    @property
    def word_vectors(self) -> np.ndarray: ...


@dataclass(frozen=True)
class Vectors:
    """Some of a model's words with their rows: small enough to send to another process."""

    words: list[str]
    word_vectors: np.ndarray


def check_vectors(model: object) -> None:
    """Refuse anything but a model, and say how to get one from what was given."""
    if not isinstance(model, HasVectors):
        remedy = "use its as_model()" if hasattr(model, "as_model") else "make one with fit(cells)"
        raise InputError(f"This takes a model of words, not {type(model).__name__}; {remedy}.")


def select(model: HasVectors, words: Iterable[str]) -> Vectors:
    """These words, once each and in this order, with their vectors."""
    check_vectors(model)
    row = {word: i for i, word in enumerate(model.words)}
    asked = label_list("words", words)
    if isinstance(model, Labelled):
        asked = [model.words[w] for w in model.index.rows(asked)]
    chosen = list(dict.fromkeys(asked))
    for word in chosen:
        if word not in row:
            raise unknown_word(word, row)
    if not chosen:
        raise InputError("There are no words to place. Choose at least one.")
    vectors = model.word_vectors[[row[word] for word in chosen]]
    if not np.isfinite(vectors).all():
        raise InputError("Some word vectors hold NaN or infinity. Fit or import the model again.")
    return Vectors(chosen, vectors)


def most_frequent(model: HasVectors, n_words: int, keep: Iterable[str] = ()) -> Vectors:
    """The model's first `n_words` words, then any others in `keep`."""
    check_vectors(model)
    n_words = whole_number("n_words", n_words)
    return select(model, [*model.words[:n_words], *label_list("keep", keep)])


def directions(vectors: np.ndarray) -> np.ndarray:
    """Rows scaled to length one, in float64. A zero row stays zero: its cosines are all 0."""
    return unit_rows(np.asarray(vectors, dtype=np.float64))


def nearest(queries: np.ndarray, among: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Each query's `n` nearest rows of `among`, exactly: their indices and 1 − cosine.

    Both take unit rows. Both results have shape (queries, n), nearest first.
    """
    indices = np.empty((len(queries), n), dtype=np.int32)
    distances = np.empty((len(queries), n), dtype=np.float32)
    for rows in tiles(len(queries), max(1, TILE_CELLS // len(among))):
        tile = 1 - queries[rows] @ among.T
        best = np.argpartition(tile, n - 1, axis=1)[:, :n]
        order = np.take_along_axis(tile, best, axis=1).argsort(axis=1, kind="stable")
        indices[rows] = np.take_along_axis(best, order, axis=1)
        distances[rows] = np.take_along_axis(tile, indices[rows], axis=1).clip(0)
    return indices, distances
