"""A corpus: documents as runs of token numbers, with a row of metadata for each."""

from __future__ import annotations

import itertools
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from sgnslab.arrays import Integers
from sgnslab.display import CORNER, card
from sgnslab.errors import InputError
from sgnslab.text.tokenizer import UNSPACED, Tokenizer


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Tokenised documents. Document d is `spellings[i] for i in ids[offsets[d]:offsets[d + 1]]`.

    `Corpus.from_texts([text], **corpus.tokenizing)` tokenises new text as this corpus was.
    `tokenizing` is None if the tokens were given.
    """

    spellings: list[str]
    ids: Integers
    offsets: Integers
    metadata: pd.DataFrame
    tokenizing: dict[str, Any] | None = None

    @classmethod
    def from_texts(cls, texts: Iterable[str], metadata: Any = None, **tokens: Any) -> Corpus:
        """Tokenise strings, one a document. `metadata` is a table with a row for each.

        Args:
            lowercase: False keeps "Bill" apart from "bill".
            stop_words: words to leave out, or "english" for scikit-learn's list.
            numbers: "keep" them, "drop" them, or "merge" them all into the token "#".
            characters: True makes a token of each character of Chinese, Japanese, Thai and other
                scripts without spaces.
        """
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise InputError("from_texts takes a list of strings; for one document pass [text].")
        return cls.from_runs(map(_split, texts), Tokenizer(**tokens)).with_metadata(metadata)

    @classmethod
    def from_runs(cls, documents: Iterable[Iterable[str]], tokenizer: Tokenizer) -> Corpus:
        """Tokenise documents that come as their runs of text between white space."""
        # Text repeats itself, so each distinct run is tokenised only once.
        runs, numbered = _number(documents)
        words, ends = [], [0]
        for run in runs:
            words += tokenizer(run)
            ends.append(len(words))
        (spellings, [tokens]), bounds = _number([words]), np.array(ends)
        for d, run_ids in enumerate(numbered):
            parts = range(0, len(run_ids), 2**20)  # a long document in parts, to bound the memory
            numbered[d] = _join([_gather(tokens, bounds, run_ids[i : i + 2**20]) for i in parts])[0]
        corpus = replace(cls._assemble(spellings, numbered, None), tokenizing=tokenizer.options)
        if not tokenizer.characters and _looks_unsegmented(corpus):
            warnings.warn(
                "This text seems to have no spaces between its words, so whole phrases are tokens. "
                "Choose character tokens (characters=True), or segment it first.",
                stacklevel=3,
            )
        return corpus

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
        return cls(spellings, *_join(documents), pd.DataFrame()).with_metadata(metadata)

    def with_metadata(self, metadata: Any) -> Corpus:
        """The same documents with this table of metadata, a row for each."""
        rows = pd.RangeIndex(len(self))
        try:
            table = pd.DataFrame(index=rows) if metadata is None else pd.DataFrame(metadata)
        except (TypeError, ValueError) as error:
            raise InputError(f"metadata must be a table, a row a document: {error}") from None
        if len(table) != len(self):
            raise InputError(
                f"metadata has {len(table):,} rows for {len(self):,} documents; "
                "give it one row a document."
            )
        return replace(self, metadata=table.set_axis(rows))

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
        ids, offsets = _join(documents)
        return replace(self, ids=ids, offsets=offsets).with_metadata(self.metadata.iloc[chosen])

    def tally(self) -> dict[str, int]:
        """How often each token occurs."""
        times = np.bincount(self.ids, minlength=len(self.spellings)).tolist()
        return {token: n for token, n in zip(self.spellings, times, strict=True) if n}

    def encode(self, words: Sequence[str]) -> Integers:
        """Each token's position in `words`, or −1 where it is not among them."""
        position = {word: w for w, word in enumerate(words)}
        return np.array([position.get(s, -1) for s in self.spellings], np.int32).take(self.ids)


def _looks_unsegmented(corpus: Corpus) -> bool:
    """Whether many tokens are longer than words are in the scripts that have no spaces."""
    some = corpus.ids[:: max(1, corpus.n_tokens // 2000)]
    tokens = [corpus.spellings[i] for i in some]
    in_phrases = sum(len(token) for token in tokens if len(UNSPACED.findall(token)) > 4)
    return in_phrases > 0.4 * sum(map(len, tokens))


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
