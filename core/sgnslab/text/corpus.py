"""A corpus: documents as runs of token numbers, with a row of metadata for each."""

from __future__ import annotations

import itertools
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from sgnslab._arrays import Integers
from sgnslab._display import CORNER, card
from sgnslab.errors import InputError, warn
from sgnslab.text.tokenizer import UNSPACED, Tokenizer, split_runs

BATCH = 2**20  # runs that are turned into tokens at once, which bounds the memory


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
            stop_words: a list of words to leave out; "english" for scikit-learn's list; or that
                and more, as in "english, applause".
            numbers: "keep" them, "drop" them, or "merge" them all into the token "#".
            characters: True makes a token of each character of Chinese, Japanese, Thai and other
                scripts without spaces.
        """
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise InputError("from_texts takes a list of strings; for one document pass [text].")
        runs = itertools.starmap(_split, _by_row(texts))
        return cls.from_runs(runs, Tokenizer(**tokens)).with_metadata(metadata)

    @classmethod
    def from_runs(cls, documents: Iterable[Iterable[str]], tokenizer: Tokenizer) -> Corpus:
        """Tokenise documents that come as their runs of text between white space."""
        # Text repeats itself, so each distinct run is tokenised only once.
        runs, run_ids, run_offsets = _number(documents)
        spellings, tokens, bounds = _number(map(tokenizer, runs))
        ids, offsets = _expand(run_ids, run_offsets, tokens, bounds)
        corpus = cls(spellings, ids, offsets, pd.DataFrame(), tokenizer.options).with_metadata(None)
        if not tokenizer.characters and _looks_unsegmented(corpus):
            warn(
                "This text seems to have no spaces between its words, so whole phrases are tokens. "
                "Choose character tokens (characters=True), or segment it first.",
                stacklevel=3,
            )
        return corpus

    @classmethod
    def from_tokens(cls, token_lists: Iterable[Iterable[str]], metadata: Any = None) -> Corpus:
        """Take tokens exactly as given, one list a document. The iterable is read once."""
        try:
            spellings, ids, offsets = _number(itertools.starmap(_listed, _by_row(token_lists)))
        except TypeError as error:
            raise InputError(f"from_tokens takes lists of strings: {error}.") from None
        for token in spellings:
            if not isinstance(token, str) or not token:
                raise InputError(f"Every token must be a string that is not empty, not {token!r}.")
        return cls(list(map(str, spellings)), ids, offsets, pd.DataFrame()).with_metadata(metadata)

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
        firsts, ends = self.offsets[chosen], self.offsets[chosen + 1]
        ids = np.concatenate([self.ids[:0], *(self.ids[part] for part in map(slice, firsts, ends))])
        offsets = np.concatenate([[0], np.cumsum(ends - firsts)])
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


def _by_row(documents: Iterable[Any]) -> Iterable[tuple[Any, Any]]:
    """Each document after its label in a pandas column, or else its position."""
    if isinstance(documents, pd.DataFrame):
        names = ", ".join(map(repr, documents.columns[:20]))
        raise InputError(
            f"This is a whole table. Give its column of text, as in table['text']; it has {names}."
        )
    if isinstance(documents, Mapping):
        raise InputError("This is a dict, whose keys would become the text. Give its values().")
    return documents.items() if isinstance(documents, pd.Series) else enumerate(documents)


def _split(row: object, text: object) -> list[str]:
    if isinstance(text, str):
        return split_runs(text)
    _refuse_missing(row, text)
    hint = " For lists of tokens use from_tokens." if isinstance(text, list | tuple) else ""
    raise InputError(
        f"Every text must be a string, but row {row!r} holds {type(text).__name__}.{hint}"
    )


def _listed(row: object, tokens: Iterable[str]) -> Iterable[str]:
    if isinstance(tokens, list):
        return tokens
    if isinstance(tokens, str | bytes):
        raise InputError(
            "from_tokens takes lists of tokens, but got a string; for strings use from_texts."
        )
    _refuse_missing(row, tokens)
    return tokens


def _refuse_missing(row: object, document: object) -> None:
    if pd.api.types.is_scalar(document) and pd.isna(document):
        raise InputError(
            f"The text in row {row!r} is missing. Leave such rows out, as pandas' dropna does, "
            "or fill them in."
        )


def _number(documents: Iterable[Iterable[str]]) -> tuple[list[str], Integers, Integers]:
    """The distinct strings as they first appear, all documents in their numbers, and the bounds."""
    numbers: dict[str, int] = defaultdict(itertools.count().__next__)
    number_of, ids, offsets = numbers.__getitem__, array("i"), array("q", [0])
    for document in documents:
        ids.extend(map(number_of, document))
        offsets.append(len(ids))
    return list(numbers), np.frombuffer(ids, np.int32), np.frombuffer(offsets, np.int64)


def _expand(
    runs: Integers, offsets: Integers, tokens: Integers, bounds: Integers
) -> tuple[Integers, Integers]:
    """Replace each run r by tokens[bounds[r]:bounds[r + 1]], and move the offsets to match."""
    ids, moved = array("i"), np.zeros_like(offsets)
    for first in range(0, len(runs), BATCH):
        batch = runs[first : first + BATCH]
        lengths = bounds[batch + 1] - bounds[batch]
        ends = np.cumsum(lengths)
        inside = slice(*np.searchsorted(offsets, [first, first + BATCH], side="right"))
        moved[inside] = len(ids) + ends[offsets[inside] - first - 1]
        places = np.repeat(bounds[batch] - (ends - lengths), lengths) + np.arange(ends[-1])
        ids.frombytes(tokens[places].tobytes())
    return np.frombuffer(ids, np.int32), moved
