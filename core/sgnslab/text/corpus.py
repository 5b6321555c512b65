"""A corpus: documents as runs of token numbers, with a row of metadata for each."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from sgnslab._arrays import Integers
from sgnslab._checks import whole_number
from sgnslab._display import CORNER, card
from sgnslab._messages import naming
from sgnslab._warnings import warn
from sgnslab.errors import InputError, close_words
from sgnslab.text import passages
from sgnslab.text.documents import as_runs, as_tokens
from sgnslab.text.metadata import typed
from sgnslab.text.numbering import Numbered, expand, number, parts_of
from sgnslab.text.phrases import JOINER, found_pairs, join, join_loosely, spelled
from sgnslab.text.pieces import tokens_and_layout
from sgnslab.text.tokenized import Tokenized, Written
from sgnslab.text.tokenizer import UNSPACED, Tokenizer, refuse_dropped
from sgnslab.text.vocabulary import WordIndex, word_list


@dataclass(frozen=True, eq=False, repr=False)
class Corpus(Tokenized):
    """Tokenised documents. Document d is `spellings[i] for i in ids[offsets[d]:offsets[d + 1]]`.

    `Corpus.from_texts([text], **corpus.tokenizing)` tokenises new text as this corpus was.
    `tokenizing` is None if the tokens were given.
    """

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
        runs = number(documents)
        tokens, layout = tokens_and_layout(number(map(tokenizer.pieces, runs.spellings)))
        corpus = cls(
            *expand(runs, tokens), pd.DataFrame(), tokenizer.options, layout=expand(runs, layout)
        ).with_metadata(None)
        if not tokenizer.characters and _looks_unsegmented(corpus):
            warn(
                "This text seems to have no spaces between its words, so whole phrases are tokens. "
                + naming("Set `characters` for character tokens, or segment it first."),
                stacklevel=3,
            )
        if keep_text:
            corpus = replace(corpus, written=Written(runs, np.diff(layout.offsets)))
        for listed in tokenizer.phrase_rounds:
            corpus = join_loosely(corpus, list(listed))
        for listed in tokenizer.phrase_lists:
            corpus = join(corpus, list(listed))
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
        Call it again to find longer phrases. No phrase is joined across punctuation or a dropped
        word, unless it was listed with them.
        """
        if phrases is None:
            return join(self, found_pairs(self))
        joined = join(self, listed := word_list("phrases", phrases))
        if absent := sorted(dict(spelled(self, listed)).keys() - joined.tally().keys()):
            warn(f"The text never has the phrase {' or '.join(map(repr, absent[:5]))}.")
        return joined

    def passages(
        self, word: str, *, near: str | None = None, n: int | None = None, width: int = 12
    ) -> pd.DataFrame:
        """Each use of a word or phrase, by document, with `width` words on each side.

        The columns are the metadata, the `passage`, and its parts `before`, `match` and `after`.
        They hold the text as written if it was kept, and otherwise the tokens. `near` keeps the
        uses that have this other word within `width` tokens, and lengthens a passage to show it.
        `n` keeps some uses that are evenly spread.
        """
        width = whole_number("width", width, most=10**6)
        corpus, token = self.locate(word)
        if near is None:
            pairs = np.column_stack([passages.places_of(corpus, token)] * 2)
        else:
            corpus, other = corpus.locate(near)
            places, others = (passages.places_of(corpus, each) for each in (token, other))
            pairs = passages.with_nearest(corpus, places, others, width)
        if n is not None and whole_number("n", n) < len(pairs):
            pairs = pairs[np.linspace(0, len(pairs) - 1, n).round().astype(int)]
        return passages.table(corpus, pairs, width)

    def locate(self, word: str) -> tuple[Corpus, str]:
        """The token for what a user typed, with this corpus, in which a phrase is now joined."""
        if not isinstance(word, str):
            raise InputError(f"A word must be a string, not {word!r}.")
        tally = self.tally()
        if word in tally:
            return self, word
        if word in (index := WordIndex(used := list(tally))):
            return self, used[index.row(word)]
        forms = list(dict.fromkeys([word, word.replace(JOINER, " ")]))
        present = (joined := join(self, forms)).tally()
        for name, _ in spelled(self, forms):
            if name in present:
                return joined, name
            refuse_dropped(name, self.tokenizing)
        raise InputError(f"{word!r} never occurs in the text. {close_words(word, used)}".strip())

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

    def documents(self) -> Iterator[list[str]]:
        """Each document's tokens, in order."""
        spellings = np.array(self.spellings, dtype=object)
        for first, end in itertools.pairwise(self.offsets):
            yield spellings[self.ids[first:end]].tolist()

    def positions(self, rows: Any) -> Integers:
        """The documents that positions, a slice or a mask choose."""
        if isinstance(rows, pd.Series) and rows.dtype == "boolean":
            rows = rows.fillna(False)  # a blank year is after no other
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
        tokens = Numbered(self.spellings, self.ids, self.offsets).select(chosen)
        metadata = self.metadata.iloc[chosen].reset_index(drop=True)
        part = replace(self, **tokens._asdict(), metadata=metadata)
        if (layout := self.layout) is None:
            return part
        if (written := self.written) is not None:
            written = replace(written, runs=written.runs.select(chosen))
            if written.widths is not None:
                written = replace(written, widths=parts_of(written.widths, layout.offsets, chosen))
        return replace(part, layout=layout.select(chosen), written=written)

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
