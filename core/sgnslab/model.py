"""A fitted model: a vector for each word and for each context, and how they came to be."""

import io
import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import IO, Any, BinaryIO

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from sgnslab._arrays import Floats, Integers
from sgnslab._checks import whole_number
from sgnslab._display import CORNER, card
from sgnslab._embedding import Embedding, unit_rows, zero_vector
from sgnslab.errors import InputError
from sgnslab.formats import model_file
from sgnslab.formats.files import MAX_UNPACKED_BYTES, Place
from sgnslab.formats.vectors import projector, word2vec
from sgnslab.formats.vectors.reader import read_vectors
from sgnslab.formats.writing import replacing
from sgnslab.text.vocabulary import Label, Labelled, WordIndex

HISTORY = {"step": np.int64, "seconds": np.float64, "loss": np.float64}

Chosen = Iterable[str] | Integers | slice  # words, or their positions


def history_table(rows: Any = ()) -> pd.DataFrame:
    """Rows of (step, seconds, loss) as a table."""
    return pd.DataFrame(np.array([*map(tuple, rows)], list(HISTORY.items())))


@dataclass(frozen=True, eq=False, repr=False)
class Model(Labelled, Embedding):
    """Word vectors W, one a row, and context vectors C, one a column, with θ = W Cᵀ.

    GloVe, and SGNS with biases, add a bias for the word and one for the context to θ. Softmax adds
    the word's alone.
    """

    words: list[str]
    word_vectors: Floats
    context_vectors: Floats | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    history: pd.DataFrame = field(default_factory=history_table)  # the loss has no ridge in it
    stop_reason: str = ""
    word_biases: Floats | None = None
    context_biases: Floats | None = None
    own_contexts: list[str] | None = None  # None if the columns are the words

    def __repr__(self) -> str:
        dim = self.word_vectors.shape[1]
        objective = self.settings.get("objective", "imported")
        return f"Model({objective}, {self.size_in_words}, {dim} dimensions)"

    def _repr_html_(self) -> str:
        shown = ("solver", "k", "ridge")
        facts: dict[str, Any] = {n: self.settings[n] for n in shown if n in self.settings}
        if len(self.history):
            facts |= {"steps": len(self.history), "loss": self.history["loss"].iloc[-1]}
            facts |= {"stop reason": self.stop_reason}
        # Words from all through the vocabulary: the most frequent alone would say little.
        rows = np.unique(np.geomspace(1, len(self.words), CORNER).round().astype(int)) - 1
        words = [self.words[w] for w in rows if self._unit_vectors[w].any()]
        nearest = [", ".join(self.neighbors(word, 5).index) for word in words]
        table = pd.DataFrame({"neighbours": nearest}, index=words)
        return card(
            repr(self),
            facts,
            "Some rows" if self.is_table else "Some words, from frequent to rare",
            table,
        )

    @cached_property
    def transposed(self) -> "Model":
        """Rows and columns swapped, so that neighbours, maps and exports are of the contexts."""
        W, C = self.factors
        return replace(
            self,
            words=self.contexts,
            word_vectors=C,
            context_vectors=W,
            settings=self.settings | ({"names": list(self.names[::-1])} if self.is_table else {}),
            word_biases=self.context_biases,
            context_biases=self.word_biases,
            own_contexts=None if self.has_one_vocabulary else self.words,
        )

    def top_contexts(self, word: Label, n: int = 10) -> pd.Series:
        """The `n` contexts with the highest θ for a word. For SGNS, θ estimates PMI − log k."""
        if not self.word_vectors[row := self.index.row(word)].any():
            raise zero_vector(word)
        theta = self.fitted(np.array([row]))[0]
        # A column with no pairs has no vector, and its θ of 0 would outrank real ones.
        fitted = np.flatnonzero(self.factors[1].any(axis=1))
        best = fitted[np.argsort(-theta[fitted], kind="stable")[: whole_number("n", n)]]
        index = pd.Index([self.contexts[c] for c in best], name=self.names[1])
        return pd.Series(theta[best], index, name="theta")

    def __getitem__(self, word: Label | Iterable[Label]) -> Floats:
        """A copy of a word's vector, or a row for each of several words."""
        if isinstance(word, str) or not isinstance(word, Iterable):
            return self.word_vectors[self.index.row(word)].copy()
        return self.word_vectors[self.index.rows(word)]

    def neighbors(self, word: Label | Iterable[Label] | ArrayLike, n: int = 10) -> pd.Series:
        """The cosines of the `n` words nearest to a word, the mean of several, or a vector.

        Where labels are numbers, a list holds labels, and only a NumPy array is a vector.
        """
        given: Any = word
        if isinstance(given, Iterable) and not isinstance(given, str | np.ndarray):
            given = list(given)
            given = given if self.index.has_numbers else np.asarray(given)
        if not isinstance(given, np.ndarray) or given.dtype.kind not in "fiu" or not given.size:
            return super().neighbors(given, n)
        dim = self.word_vectors.shape[1]
        if given.shape != (dim,) or not np.isfinite(given).all() or not given.any():
            raise InputError(f"A vector must be {dim} finite numbers that are not all zero.")
        return self.ranked(self.cosines_with(given[None])[0], n)

    def cosines_with(self, vectors: Floats) -> Floats:
        """The cosines of some vectors with every word: shape (len(vectors), V)."""
        return np.clip(unit_rows(vectors.astype(np.float64)) @ self._unit_vectors.T, -1, 1)

    @property
    def factors(self) -> tuple[Floats, Floats]:
        """W and C, for work that needs both. For θ, use `biased_factors`."""
        if self.context_vectors is None:
            raise InputError("These vectors came without context vectors; use a fitted model.")
        return self.word_vectors, self.context_vectors

    @cached_property
    def biased_factors(self) -> tuple[Floats, Floats]:
        """Factors whose product is θ, biases and all: (W, b_w, 1) and (C, 1, b_c)."""
        W, C = self.factors
        for_w, for_c = np.ones(len(W), W.dtype), np.ones(len(C), C.dtype)
        if self.word_biases is not None:
            W, C = np.column_stack([W, self.word_biases]), np.column_stack([C, for_c])
        if self.context_biases is not None:
            W, C = np.column_stack([W, for_w]), np.column_stack([C, self.context_biases])
        return W, C

    def cosines(self, rows: Integers) -> Floats:
        return self._unit_vectors[rows] @ self._unit_vectors.T

    def fitted(self, rows: Chosen, columns: Chosen = slice(None)) -> Floats:
        """The model's value θ for some words and contexts, in float64: shape (rows, columns).

        Where labels are numbers, a list holds labels, and only a NumPy array holds positions.
        """
        W, C = self.biased_factors
        contexts = self._rows_of(C, columns, self.context_index).astype(np.float64)
        return self._rows_of(W, rows, self.index).astype(np.float64) @ contexts.T

    def fitted_pairs(self, rows: Chosen, columns: Chosen) -> Floats:
        """θ for the cells (rows[i], columns[i])."""
        W, C = self.biased_factors
        W, C = self._rows_of(W, rows, self.index), self._rows_of(C, columns, self.context_index)
        if len(W) != len(C):
            raise InputError(f"Give a context for each word, not {len(C):,} for {len(W):,}.")
        return np.einsum("ij,ij->i", W, C, dtype=np.float64)

    def _rows_of(self, factor: Floats, chosen: Any, index: WordIndex) -> Floats:
        if isinstance(chosen, Iterable) and not isinstance(chosen, str | np.ndarray):
            chosen = list(chosen)
            if index.has_numbers:
                return factor[index.rows(chosen)]
        if not isinstance(chosen, slice) and np.asarray(chosen).dtype.kind not in "iub":
            return factor[index.rows(chosen)]
        try:
            return factor[chosen]
        except (IndexError, TypeError):
            raise InputError(f"Give words, or positions among the {len(factor):,} words.") from None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to one file, which `load_model` reads back exactly."""
        with replacing(Path(path)) as file:
            self._write(file)

    def to_bytes(self) -> bytes:
        """The file that `save` would write."""
        self._write(file := io.BytesIO())
        return file.getvalue()

    def to_word2vec(self, path: str | os.PathLike[str], binary: bool = False) -> None:
        """Write the word vectors for gensim and others. White space in a word becomes _."""
        word2vec.write(path, self.words, self.word_vectors, binary=binary)

    def to_projector(self, path: str | os.PathLike[str]) -> tuple[Path, Path]:
        """Write a.tsv and a_metadata.tsv for the Embedding Projector, and give their paths."""
        return projector.write(path, self.words, self.word_vectors)

    def _write(self, file: BinaryIO) -> None:
        arrays = {"word_vectors": self.word_vectors, "history": self.history.to_numpy(np.float64)}
        for name in ("context_vectors", "word_biases", "context_biases"):
            if (array := getattr(self, name)) is not None:
                arrays[name] = array
        header: dict[str, Any] = {"settings": self.settings, "stop_reason": self.stop_reason}
        if not self.has_one_vocabulary:
            header["contexts"] = self.contexts
        model_file.write(file, self.words, arrays, header)

    @cached_property
    def _unit_vectors(self) -> Floats:
        return unit_rows(self.word_vectors.astype(np.float64))


def load_model(path: str | os.PathLike[str] | IO[bytes]) -> Model:
    """Read a file written by `Model.save`."""
    words, arrays, header = model_file.read(path)
    name = path if isinstance(path, str | os.PathLike) else getattr(path, "name", "The file")
    if "documents" in header:
        raise InputError(
            f"{name} is a model of documents, and this needs a model of words. "
            "Open it in Python with load_documents, or fit its text with `sgnslab train`."
        )
    settings = header.get("settings", {})
    if not _are_settings(settings):
        raise InputError(f"{name} is damaged: its settings cannot be read. Fit the model again.")
    try:
        return Model(
            words,
            arrays["word_vectors"],
            arrays.get("context_vectors"),
            header["settings"],
            history_table(arrays["history"]),
            header["stop_reason"],
            arrays.get("word_biases"),
            arrays.get("context_biases"),
            header.get("contexts"),
        )
    except KeyError as error:
        raise InputError(f"{name} is not a whole model: it has no {error}.") from None


def _are_settings(settings: object) -> bool:
    if not isinstance(settings, dict):
        return False
    names = settings.get("names", ["", ""])
    parts = (settings.get(part, {}) for part in ("options", "reading", "corpus"))
    has_names = isinstance(names, list) and [type(name) for name in names] == [str, str]
    return has_names and all(isinstance(part, dict) for part in parts)


def read_word2vec(
    source: Place,
    *,
    binary: bool | None = None,
    encoding: str = "utf-8-sig",
    max_words: int | None = None,
    max_unpacked: int = MAX_UNPACKED_BYTES,
) -> Model:
    """Read word2vec's text or binary, or GloVe's text, as a model with no context vectors.

    Args:
        source: a path or a binary stream. A name that ends in .gz is unpacked.
        binary: None tells by the first entry.
        max_words: read only this many entries. Most files put frequent words first.
        max_unpacked: the most bytes that may come out of an archive.
    """
    words, vectors = read_vectors(
        source, binary=binary, encoding=encoding, max_words=max_words, max_unpacked=max_unpacked
    )
    return Model(words, vectors)
