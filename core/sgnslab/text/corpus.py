"""A corpus: documents as runs of token numbers, with a row of metadata for each."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from sgnslab.arrays import Integers
from sgnslab.display import CORNER, card
from sgnslab.errors import InputError
from sgnslab.text.tokenizer import tokenize


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Tokenised documents. Document d is `spellings[i] for i in ids[offsets[d]:offsets[d + 1]]`."""

    spellings: list[str]
    ids: Integers
    offsets: Integers
    metadata: pd.DataFrame

    @classmethod
    def from_texts(cls, texts: Iterable[str], metadata: Any = None) -> Corpus:
        """Tokenise strings, one a document. `metadata` is a table with a row for each."""
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise InputError("from_texts takes a list of strings; for one document pass [text].")
        # Text repeats itself, so each distinct run between spaces is tokenised only once.
        runs, run_ids = _number(_split(text) for text in texts)
        spellings, pieces = _number(tokenize(run) for run in runs)
        tokens, bounds = _join(pieces)
        return cls._assemble(spellings, [_gather(tokens, bounds, ids) for ids in run_ids], metadata)

    @classmethod
    def from_tokens(cls, token_lists: Iterable[Iterable[str]], metadata: Any = None) -> Corpus:
        """Take tokens exactly as given, one list a document. The iterable is read once."""
        try:
            spellings, documents = _number(map(_listed, token_lists))
        except TypeError as error:
            raise InputError(f"from_tokens takes lists of strings: {error}.") from None
        for token in spellings:
            if not isinstance(token, str) or not token:
                raise InputError(f"Every token must be a string that is not empty, not {token!r}.")
        return cls._assemble([str(token) for token in spellings], documents, metadata)

    @classmethod
    def _assemble(cls, spellings: list[str], documents: list[Integers], metadata: Any) -> Corpus:
        rows = pd.RangeIndex(len(documents))
        try:
            table = pd.DataFrame(index=rows) if metadata is None else pd.DataFrame(metadata)
        except (TypeError, ValueError) as error:
            raise InputError(f"metadata must be a table, a row a document: {error}") from None
        if len(table) != len(documents):
            raise InputError(
                f"metadata has {len(table):,} rows for {len(documents):,} documents; "
                "give it one row a document."
            )
        return cls(spellings, *_join(documents), table.set_axis(rows))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __repr__(self) -> str:
        return f"Corpus({len(self):,} documents, {self.n_tokens:,} tokens)"

    def _repr_html_(self) -> str:
        first = self.select(slice(CORNER))
        runs = [first.ids[a:b] for a, b in itertools.pairwise(first.offsets)]
        openings = [" ".join(first.spellings[i] for i in ids[:30]) for ids in runs]
        own = pd.DataFrame({"tokens": np.diff(first.offsets), "opening": openings})
        table = pd.concat([first.metadata.iloc[:, :CORNER], own], axis=1)
        facts = {"distinct words": f"{np.count_nonzero(np.bincount(self.ids)):,}"}
        return card(repr(self), facts, "The first documents", table)

    @property
    def n_tokens(self) -> int:
        return len(self.ids)

    def documents(self) -> Iterator[list[str]]:
        """Each document's tokens, in order."""
        spellings = np.array(self.spellings, dtype=object)
        for first, end in itertools.pairwise(self.offsets):
            yield spellings[self.ids[first:end]].tolist()

    def select(self, rows: Any) -> Corpus:
        """A corpus of some documents, chosen by positions, a slice or a mask."""
        if not isinstance(rows, slice):
            rows = np.asarray(list(rows) if isinstance(rows, Iterable) else [rows])
            rows = rows if rows.size else rows.astype(int)
        try:
            chosen = np.arange(len(self))[rows]
        except (IndexError, TypeError) as error:
            raise InputError(
                f"rows must be positions or a mask for {len(self):,} documents: {error}."
            ) from None
        documents = [self.ids[self.offsets[d] : self.offsets[d + 1]] for d in chosen]
        return self._assemble(self.spellings, documents, self.metadata.iloc[chosen])

    def encode(self, words: Sequence[str]) -> Integers:
        """Each token's position in `words`, or −1 where it is not among them."""
        position = {word: w for w, word in enumerate(words)}
        return np.array([position.get(s, -1) for s in self.spellings], np.int32)[self.ids]


def _split(text: object) -> list[str]:
    if not isinstance(text, str):
        hint = " For lists of tokens use from_tokens." if isinstance(text, list | tuple) else ""
        raise InputError(f"Every text must be a string, not {type(text).__name__}.{hint}")
    return text.split()


def _listed(tokens: Iterable[str]) -> Iterable[str]:
    if isinstance(tokens, str | bytes):
        raise InputError(
            "from_tokens takes lists of tokens, but got a string; for strings use from_texts."
        )
    return tokens


def _number(documents: Iterable[Iterable[str]]) -> tuple[list[str], list[Integers]]:
    """Number the distinct strings as they first appear, and rewrite each document in numbers."""
    numbers: dict[str, int] = defaultdict(itertools.count().__next__)
    numbered: list[Integers] = [
        np.fromiter(map(numbers.__getitem__, d), np.int32) for d in documents
    ]
    return list(numbers), numbered


def _join(parts: list[Integers]) -> tuple[Integers, Integers]:
    """The parts end to end, and the bounds between them."""
    bounds = np.cumsum([0, *map(len, parts)], dtype=np.int64)
    return np.concatenate([np.empty(0, np.int32), *parts]), bounds


def _gather(joined: Integers, bounds: Integers, chosen: Integers) -> Integers:
    """The chosen parts of `joined`, end to end."""
    lengths = bounds[chosen + 1] - bounds[chosen]
    shifts = bounds[chosen] - (np.cumsum(lengths) - lengths)
    return joined[np.repeat(shifts, lengths) + np.arange(lengths.sum())]
