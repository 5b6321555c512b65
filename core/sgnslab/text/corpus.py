"""A corpus: documents as runs of token numbers, with a row of metadata for each."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from sgnslab._arrays import Integers
from sgnslab._display import CORNER, card
from sgnslab.errors import InputError, close_words, warn, whole_number
from sgnslab.text import passages
from sgnslab.text.documents import as_runs, as_tokens
from sgnslab.text.metadata import typed
from sgnslab.text.numbering import expand, number
from sgnslab.text.phrases import JOINER, found_pairs, join
from sgnslab.text.tokenizer import UNSPACED, Tokenizer
from sgnslab.text.vocabulary import WordIndex, word_list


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
    written: passages.Written | None = None
    reading: dict[str, Any] = field(default_factory=dict)  # how its files were read, or its sample

    @classmethod
    def from_texts(
        cls, texts: Iterable[str], metadata: Any = None, *, keep_text: bool = False, **tokens: Any
    ) -> Corpus:
        """Tokenise strings, one a document. `metadata` is a table with a row for each.

        Args:
            keep_text: True keeps capitals and punctuation for `passages`, and doubles the memory.
            lowercase: False keeps "Bill" apart from "bill".
            stop_words: a list of words to leave out; a language, such as "german"; or a
                language and more words, as in "english, applause".
            numbers: "keep" them, "drop" them, or "merge" them all into the token "#".
            characters: True makes a token of each character of Chinese, Japanese, Thai and other
                scripts without spaces.
            elision: True splits French and Italian words such as l'eau and dell'acqua.
            web: True drops links, and reads &amp; and the like as the characters they stand for.
            pretokenized: True splits at white space alone, and changes no spelling.
        """
        return cls.from_runs(as_runs(texts), Tokenizer(**tokens), keep_text).with_metadata(metadata)

    @classmethod
    def from_runs(
        cls, documents: Iterable[Iterable[str]], tokenizer: Tokenizer, keep_text: bool = False
    ) -> Corpus:
        """Tokenise documents that come as their runs of text between white space."""
        # Text repeats itself, so each distinct run is tokenised only once.
        runs, run_ids, run_offsets = number(documents)
        spellings, tokens, bounds = number(map(tokenizer, runs))
        ids, offsets = expand(run_ids, run_offsets, tokens, bounds)
        corpus = cls(spellings, ids, offsets, pd.DataFrame(), tokenizer.options).with_metadata(None)
        if not tokenizer.characters and _looks_unsegmented(corpus):
            warn(
                "This text seems to have no spaces between its words, so whole phrases are tokens. "
                "Choose character tokens (characters=True), or segment it first.",
                stacklevel=3,
            )
        if keep_text:
            text = cls(runs, run_ids, run_offsets, pd.DataFrame()).with_metadata(None)
            corpus = replace(corpus, written=passages.Written(text, np.diff(bounds)))
        for listed in tokenizer.phrase_rounds:
            corpus = corpus._joined(list(listed))
        return corpus

    @classmethod
    def from_tokens(cls, token_lists: Iterable[Iterable[str]], metadata: Any = None) -> Corpus:
        """Take tokens exactly as given, one list a document. The iterable is read once."""
        try:
            spellings, ids, offsets = number(as_tokens(token_lists))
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
        return replace(self, metadata=typed(table.set_axis(rows)))

    def with_phrases(self, phrases: Iterable[str] | None = None) -> Corpus:
        """The same text with each phrase as one token: "social security" becomes social_security.

        None finds pairs of content words that occur ten times and have a normalised PMI of 0.5.
        Call it again to find longer phrases.
        """
        if phrases is None:
            return self._joined(found_pairs(self.spellings, self.ids, self.offsets))
        joined = self._joined(listed := word_list("phrases", phrases))
        present = joined.tally()
        if absent := [name for name, _ in self._phrases(listed) if name not in present]:
            warn(f"The text never has the phrase {' or '.join(map(repr, absent[:5]))}.")
        return joined

    def passages(
        self, word: str, *, near: str | None = None, n: int | None = None, width: int = 12
    ) -> pd.DataFrame:
        """Each use of a word or phrase, by document, with `width` words on each side.

        The columns are the metadata, the `passage`, and its parts `before`, `match` and `after`.
        They hold the text as written if it was kept, and otherwise the tokens. `near` keeps the
        uses that have this other word within `width` tokens, and `n` some that are evenly spread.
        """
        width = whole_number("width", width, most=10**6)
        corpus, token = self.locate(word)
        places = np.flatnonzero(corpus.ids == corpus.spellings.index(token))
        if near is not None:
            corpus, other = corpus.locate(near)
            places, others = (
                np.flatnonzero(corpus.ids == corpus.spellings.index(each))
                for each in (token, other)
            )
            d = np.searchsorted(corpus.offsets, places, side="right")
            first = np.searchsorted(others, np.maximum(places - width, corpus.offsets[d - 1]))
            end = np.searchsorted(others, np.minimum(places + width + 1, corpus.offsets[d]))
            places = places[end - first > (token == other)]
        if n is not None and whole_number("n", n) < len(places):
            places = places[np.linspace(0, len(places) - 1, n).round().astype(int)]
        return passages.table(corpus, places, width)

    def locate(self, word: str) -> tuple[Corpus, str]:
        """The token for what a user typed, with this corpus, in which a phrase is now joined."""
        if not isinstance(word, str):
            raise InputError(f"A word must be a string, not {word!r}.")
        tally = self.tally()
        if word in tally:
            return self, word
        if word in (index := WordIndex(used := list(tally))):
            return self, used[index.row(word)]
        for typed in dict.fromkeys([word, word.replace(JOINER, " ")]):
            if (name := self._phrases([typed])[0][0]) in (joined := self._joined([typed])).tally():
                return joined, name
        raise InputError(f"{word!r} never occurs in the text. {close_words(word, used)}".strip())

    def _phrases(self, listed: list[str]) -> list[tuple[str, list[str]]]:
        """Each phrase's spelling as one token, and the tokens that the text has for it."""
        options = self.tokenizing or {"pretokenized": True}
        uncut: dict[str, Any] = {"stop_words": None}
        tokens, whole = Tokenizer(**options), Tokenizer(**options | uncut)
        return [(JOINER.join(whole(typed)), tokens(typed)) for typed in listed]

    def _joined(self, listed: list[str]) -> Corpus:
        named = dict(self._phrases(listed))
        spellings, ids, starts = join(self.spellings, self.ids, self.offsets, named)
        written, tokenizing = self.written, self.tokenizing
        if written is not None and len(ids) < self.n_tokens:
            widths = np.ones(self.n_tokens, np.uint8) if written.widths is None else written.widths
            written = replace(written, widths=np.add.reduceat(widths, starts, dtype=np.uint16))
        if tokenizing is not None:
            rounds = [*tokenizing.get("phrase_rounds", ()), listed]
            tokenizing = tokenizing | {"phrase_rounds": rounds}
        offsets = np.searchsorted(starts, self.offsets)
        return Corpus(spellings, ids, offsets, self.metadata, tokenizing, written, self.reading)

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

    def positions(self, rows: Any) -> Integers:
        """The documents that positions, a slice or a mask choose."""
        if not isinstance(rows, slice):
            rows = np.asarray(list(rows) if isinstance(rows, Iterable) else [rows])
            rows = rows if rows.size else rows.astype(int)
        try:
            return np.arange(len(self))[rows]
        except (IndexError, TypeError) as error:
            raise InputError(
                f"rows must be positions or a mask for {len(self):,} documents: {error}."
            ) from None

    def select(self, rows: Any) -> Corpus:
        """A corpus of some documents, chosen by positions, a slice or a mask."""
        chosen = self.positions(rows)
        firsts, ends = self.offsets[chosen], self.offsets[chosen + 1]

        def part_of(values: Integers) -> Integers:
            return np.concatenate(
                [values[:0], *(values[part] for part in map(slice, firsts, ends))]
            )

        if (written := self.written) is not None:
            widths = None if written.widths is None else part_of(written.widths)
            written = replace(written, runs=written.runs.select(chosen), widths=widths)
        offsets = np.concatenate([[0], np.cumsum(ends - firsts)])
        part = replace(self, ids=part_of(self.ids), offsets=offsets, written=written)
        return replace(part, metadata=self.metadata.iloc[chosen].reset_index(drop=True))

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
