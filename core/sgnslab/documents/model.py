"""Fitted document vectors, and what can be asked of them."""

import json
import os
from collections import deque
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sgnslab._arrays import Floats
from sgnslab._checks import whole_number
from sgnslab._embedding import unit_rows
from sgnslab._kernels.tiles import tiles
from sgnslab.documents.descent import Problem, lbfgs_steps
from sgnslab.documents.occurrences import occurrences_of
from sgnslab.documents.tensor import exact_pass
from sgnslab.documents.triples import count_triples
from sgnslab.errors import InputError
from sgnslab.formats import model_file
from sgnslab.formats.writing import replacing
from sgnslab.model import Model, history_table
from sgnslab.text.corpus import Corpus
from sgnslab.text.metadata import is_date, with_integers, written
from sgnslab.text.vocabulary import WordIndex, spelled_as

INFERENCE_STEPS = 20
COMPARED_ROWS = 128  # at a time, with every document
COMPARED_WORDS = 400  # those most used by both groups: a rarely used word's difference is a guess
_ARRAYS = ("document_vectors", "word_vectors", "context_vectors", "noise", "kept")
_CSR = ("data", "indices", "indptr")


@dataclass(frozen=True, eq=False, repr=False)
class DocumentModel:
    """The factors of θ_wdc = Σ_f W_wf D_df C_cf. A "document" may be a group of them.

    W and C serve this product. For a word's neighbours, the two-way model's vectors are better.
    """

    documents: list[Any]  # row numbers, or the groups' labels
    document_vectors: Floats  # all ones would be the corpus as a whole
    metadata: pd.DataFrame
    words: list[str]
    word_vectors: Floats
    context_vectors: Floats
    n_wd: sparse.csr_array  # documents × words
    noise: Floats
    kept: Floats  # each word's chance under subsampling
    settings: dict[str, Any]
    history: pd.DataFrame
    occurrences: sparse.csr_array | None = None  # the oldest files have none

    def __repr__(self) -> str:
        return "DocumentModel({:,} documents, {} dimensions)".format(*self.document_vectors.shape)

    def nearest(self, document: Any, n: int = 10) -> pd.Series:
        """The documents nearest to one, or to a vector from `infer`, by cosine about their mean."""
        is_vector = isinstance(document, np.ndarray) and document.ndim == 1
        if is_vector and document.shape != self._mean.shape:
            raise InputError(f"A vector needs {len(self._mean)} numbers; get one from infer.")
        vector = document if is_vector else self.document_vectors[self._row(document)]
        cosines = self._directions @ unit_rows((vector - self._mean)[None])[0]
        found = pd.Series(cosines, self._labels, name="cosine")
        others = found if is_vector else found[np.arange(len(found)) != self._row(document)]
        return others.nlargest(whole_number("n", n))

    def nearest_to_each(self) -> pd.DataFrame:
        """A row a document: the other that is `nearest` to it, and their `cosine`."""
        directions = self._directions
        if len(directions) < 2:
            raise InputError("There is only one document or group, so it has no nearest.")
        nearest = np.empty(len(directions), int)
        for rows in tiles(len(directions), COMPARED_ROWS):
            cosines = directions[rows] @ directions.T
            np.fill_diagonal(cosines[:, rows], -np.inf)
            nearest[rows] = cosines.argmax(axis=1)
        best = np.einsum("df,df->d", directions, directions[nearest])
        return pd.DataFrame({"nearest": self._labels[nearest], "cosine": best}, self._labels)

    def infer(self, text: str | Corpus) -> Floats:
        """A vector for new text, with W and C held still. A corpus counts as one document.

        A string is tokenised as the fitted corpus was, or split at white space if that was given
        as tokens.
        """
        corpus = text if isinstance(text, Corpus) else self._tokenized(text)
        used, together = self.settings, np.zeros(len(corpus), int)
        triples = count_triples(
            spelled_as(self.words, corpus), self.words, together, self.kept, used
        )
        if not triples.n_wd.any():
            raise InputError("The text has no two words of the vocabulary together. Give more.")
        one_pass = exact_pass(triples, used["k"], self.noise, None)
        start = self.word_vectors, self._mean[None], self.context_vectors
        problem = Problem(one_pass, triples, start, 0, used["document_ridge"], only_d=True)
        (last,) = deque(islice(lbfgs_steps(problem), INFERENCE_STEPS + 1), maxlen=1)
        return problem.split(last.x)[1][0].copy()

    def contexts(self, word: str, document: Any, n: int = 10) -> pd.Series:
        """The θ of the other words that occur beside `word` in a document, highest first."""
        return self.context_table(word, document, n)["theta"]

    def context_table(self, word: str, document: Any, n: int = 10) -> pd.DataFrame:
        """`contexts`, with how often each is in the word's window there. It may have no rows."""
        w, d = self._index.row(word), self._row(document)
        if self.occurrences is None:
            raise InputError(
                "This model was saved by an early version, which did not record the words that "
                "occur together in each document. To list contexts, fit the documents again."
            )
        times = occurrences_of(self.occurrences, len(self.words), w, d)
        times[w] = 0
        seen = np.flatnonzero(times)
        theta = self.context_vectors[seen] @ (self.word_vectors[w] * self.document_vectors[d])
        index = pd.Index(self.words, name="context")[seen]
        table = pd.DataFrame({"theta": theta, "occurrences": times[seen]}, index)
        return table.nlargest(whole_number("n", n), "theta")

    def differences(self, first: Any, second: Any, n: int = 10) -> pd.Series:
        """The words whose use differs most: the spread, under P(c), of the change in their θ.

        The change that all words share, because some contexts are commoner there, is left out.
        """
        rows = [self._row(first), self._row(second)]
        used = self.n_wd[rows].toarray().min(axis=0)
        shared = np.argsort(-used, kind="stable")[: min(np.count_nonzero(used), COMPARED_WORDS)]
        W = self.word_vectors[shared] - self.noise @ self.word_vectors
        C = self.context_vectors - self.noise @ self.context_vectors
        change = W * np.subtract(*self.document_vectors[rows])
        variance = np.einsum("wf,wf->w", change @ ((C.T * self.noise) @ C), change)
        index = pd.Index([self.words[w] for w in shared], name="word")
        spread = pd.Series(np.sqrt(np.abs(variance)), index, name="difference")
        return spread.nlargest(whole_number("n", n))

    def uses(self, word: str) -> pd.Series:
        """n_wd: the pairs that `word` takes part in, by document."""
        n_wd = self.n_wd[:, [self._index.row(word)]].toarray()[:, 0]
        return pd.Series(n_wd, self._labels, name="pairs")

    def to_frame(self) -> pd.DataFrame:
        """A row a document: its metadata, then its vector."""
        vectors = pd.DataFrame(self.document_vectors).add_prefix("dimension ")
        table = pd.concat([self.metadata, vectors], axis=1)
        return table.set_axis(self._labels)

    def as_model(self) -> Model:
        """The centred vectors, named by their labels: for `project` and for every export."""
        return Model(list(map(written, self.documents)), self.document_vectors - self._mean)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write everything to one file, which `load_documents` reads back."""
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        for name in ("n_wd", "occurrences"):
            if (matrix := getattr(self, name)) is not None:
                arrays |= {f"{name}_{part}": getattr(matrix, part) for part in _CSR}
        arrays["history"] = self.history.to_numpy(np.float64)
        labels = [d if isinstance(d, int | float | str) else written(d) for d in self.documents]
        header = {"settings": self.settings, "documents": labels} | _metadata_header(self.metadata)
        with replacing(Path(path)) as file:
            model_file.write(file, self.words, arrays, header)

    @cached_property
    def _index(self) -> WordIndex:
        return WordIndex(self.words)

    @cached_property
    def _labels(self) -> pd.Index:
        return pd.Index(self.documents, name="document")

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {written(document): d for d, document in enumerate(self.documents)}

    @cached_property
    def _mean(self) -> Floats:
        return self.document_vectors.mean(axis=0)

    @cached_property
    def _directions(self) -> Floats:
        return unit_rows(self.document_vectors - self._mean)

    def _tokenized(self, text: str) -> Corpus:
        if not isinstance(text, str):
            raise InputError(f"infer takes a string or a Corpus, not {type(text).__name__}.")
        options = self.settings.get("tokenizing", {})  # older files do not say
        if options is None:
            return Corpus.from_tokens([text.split()])
        return Corpus.from_texts([text], **options)

    def _row(self, document: Any) -> int:
        if written(document) in self._rows:
            return self._rows[written(document)]
        if isinstance(document, int | float | np.number) and document in self.documents:
            return self.documents.index(document)  # 1953.0 finds 1953
        some = ", ".join(map(repr, self.documents[:8])) + ", …" * (len(self.documents) > 8)
        why = (
            " Those with no pairs of words were left out." if self.settings.get("left_out") else ""
        )
        raise InputError(f"There is no document {document!r}. The documents are {some}.{why}")


def _metadata_header(metadata: pd.DataFrame) -> dict[str, Any]:
    """The table as JSON holds it, and the places of its dates, for which JSON has no type."""
    text = metadata.to_json(orient="split", date_format="iso", date_unit="us", double_precision=15)
    dates = [place for place, (_, column) in enumerate(metadata.items()) if is_date(column)]
    return {"metadata": json.loads(text), "dates": dates}


def _metadata_from(header: dict[str, Any]) -> pd.DataFrame:
    metadata = pd.DataFrame(**header["metadata"])
    for place in header.get("dates", []):
        metadata.isetitem(place, metadata.iloc[:, place].astype("datetime64[us]"))
    return with_integers(metadata)


def load_documents(path: str | os.PathLike[str]) -> DocumentModel:
    """Read a file written by `DocumentModel.save`."""
    words, arrays, header = model_file.read(path)
    if "documents" not in header:
        raise InputError(f"{path} holds word vectors and no documents; open it with load_model.")

    def matrix(name: str, width: int) -> sparse.csr_array:
        parts = tuple(arrays[f"{name}_{part}"] for part in _CSR)
        return sparse.csr_array(parts, shape=(len(header["documents"]), width))

    has_occurrences = "occurrences_data" in arrays
    try:
        return DocumentModel(
            documents=header["documents"],
            metadata=_metadata_from(header),
            words=words,
            n_wd=matrix("n_wd", len(words)),
            occurrences=matrix("occurrences", len(words) ** 2) if has_occurrences else None,
            settings=header["settings"],
            history=history_table(arrays["history"]),
            **{name: arrays[name] for name in _ARRAYS},
        )
    except KeyError as error:
        raise InputError(f"{path} is not a whole document model: it has no {error}.") from None
