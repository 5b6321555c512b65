"""Runs of tokens that act as one word, such as social_security."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from sgnslab._arrays import Integers
from sgnslab.text.function_words import uninformative_among
from sgnslab.text.numbering import Numbered
from sgnslab.text.pieces import adjoins_next, all_pieces, tokens_and_layout
from sgnslab.text.tokenized import AnyTokenized, Tokenized
from sgnslab.text.tokenizer import Tokenizer, is_punctuation

JOINER = "_"
LEAST_COUNT, LEAST_NPMI = 10, 0.5

Phrase = tuple[str, list[str]]  # its spelling as one token, and the pieces that it replaces
Uses = tuple[str, Integers, Integers]  # that spelling, and the first and last place of each use


def found_pairs(corpus: Tokenized) -> list[str]:
    """Adjacent content words that go together, strongest first, by Bouma's normalised PMI.

    NPMI = log(P(a, b) / (P(a) P(b))) / −log P(a, b), which is 1 for words that never part.
    """
    spellings, ids, size = corpus.spellings, corpus.ids, len(corpus.spellings)
    times = np.bincount(ids, minlength=size)
    is_uninformative = uninformative_among([spellings[i] for i in np.argsort(-times)[:100]])
    may_join = times >= LEAST_COUNT
    may_join[[i for i in np.flatnonzero(may_join) if is_uninformative(spellings[i])]] = False
    joins = may_join[ids]
    at = np.flatnonzero(joins[:-1] & joins[1:] & (ids[:-1] != ids[1:]) & adjoins_next(corpus)[:-1])
    pairs, together = np.unique(ids[at].astype(np.int64) * size + ids[at + 1], return_counts=True)
    a, b = np.divmod(pairs, size)
    npmi = np.log(together * len(ids) / times[a] / times[b]) / np.log(len(ids) / together)
    strong = np.flatnonzero((together >= LEAST_COUNT) & (npmi >= LEAST_NPMI))
    ranked = sorted(strong, key=lambda i: (-npmi[i], spellings[a[i]], spellings[b[i]]))
    return [f"{spellings[a[i]]} {spellings[b[i]]}" for i in ranked]


def spelled(corpus: Tokenized, listed: Iterable[str]) -> list[Phrase]:
    """What a user typed, as phrases. "St. Louis" is st_louis, with its full stop or without."""
    options = corpus.tokenizing or {"pretokenized": True}
    tokenizer, phrases = Tokenizer(**options), []
    for typed in listed:
        pieces = tokenizer.pieces(typed)
        words = [i for i, piece in enumerate(pieces) if not is_punctuation(piece)]
        name = JOINER.join(pieces[i].lstrip() for i in words)
        phrases.append((name, [pieces[i] for i in words]))
        if words and len(inside := pieces[words[0] : words[-1] + 1]) > len(words):
            phrases.append((name, inside))
    return phrases


def join(corpus: AnyTokenized, listed: list[str]) -> AnyTokenized:
    """The corpus with each phrase as one token, wherever the text has just that phrase."""
    pieces = all_pieces(corpus)
    found = _occurrences(pieces, spelled(corpus, listed))
    return _recorded(_merged(corpus, pieces, found), "phrase_lists", listed)


def join_loosely(corpus: AnyTokenized, listed: list[str]) -> AnyTokenized:
    """Join across punctuation and dropped words, which restores the text of a version 0.1 model."""
    assert corpus.tokenizing is not None and corpus.layout is not None
    uncut: dict[str, Any] = corpus.tokenizing | {"stop_words": None}
    tokens, words = Tokenizer(**corpus.tokenizing), Tokenizer(**uncut)
    phrases = {JOINER.join(words(typed)): tokens(typed) for typed in listed}
    found = _occurrences(Numbered(corpus.spellings, corpus.ids, corpus.offsets), phrases.items())
    places = np.flatnonzero(corpus.layout.ids == 0)
    found = [(name, places[first], places[last]) for name, first, last in found]
    return _recorded(_merged(corpus, all_pieces(corpus), found), "phrase_rounds", listed)


def _occurrences(text: Numbered, phrases: Iterable[Phrase]) -> list[Uses]:
    """The uses of each phrase that occurs.

    Of two phrases that overlap the longer wins, and then the one that is listed first.
    """
    number = {spelling: i for i, spelling in enumerate(text.spellings)}
    possible = [
        (name, [number[piece] for piece in pieces])
        for name, pieces in phrases
        if len(pieces) > 1 and all(piece in number for piece in pieces)
    ]
    is_first = np.zeros(len(text.spellings), bool)
    is_first[[parts[0] for _, parts in possible]] = True
    begins = np.flatnonzero(is_first[text.ids])
    begins = begins[np.argsort(text.ids[begins], kind="stable")]
    bounds = np.searchsorted(text.ids[begins], np.arange(len(text.spellings) + 1))
    found: list[Uses] = []
    free = np.append(text.ids, np.int32(-1))  # a piece that a phrase takes becomes −1
    for name, parts in sorted(possible, key=lambda each: -len(each[1])):
        at: Integers = begins[bounds[parts[0]] : bounds[parts[0] + 1]]
        for step, part in enumerate(parts):
            at = at[free[at + step] == part]
        at = at[at + len(parts) <= text.offsets[np.searchsorted(text.offsets, at, side="right")]]
        if len(at := _apart(at, len(parts))):
            free[at[:, None] + np.arange(len(parts))] = -1
            found.append((name, at, at + len(parts) - 1))
    return found


def _apart(places: Integers, length: int) -> Integers:
    """The uses that overlap no earlier one, as the second "ha ha" does in "ha ha ha"."""
    if (np.diff(places) >= length).all():
        return places
    kept = [-length]
    for place in places.tolist():
        if place >= kept[-1] + length:
            kept.append(place)
    return np.array(kept[1:])


def _merged(corpus: AnyTokenized, pieces: Numbered, found: list[Uses]) -> AnyTokenized:
    """The corpus with the pieces of each use replaced by one token."""
    if not found:
        return corpus
    number = {spelling: i for i, spelling in enumerate(pieces.spellings)}
    spellings, ids = list(pieces.spellings), pieces.ids.copy()
    edges = np.zeros(len(ids) + 1, np.int8)
    for name, first, last in found:
        if name not in number:
            number[name] = len(spellings)
            spellings.append(name)
        ids[first], edges[first + 1], edges[last + 1] = number[name], 1, -1
    is_start = np.cumsum(edges[:-1], dtype=np.int8) == 0
    offsets = pieces.offsets - np.searchsorted(np.flatnonzero(~is_start), pieces.offsets)
    tokens, layout, written = Numbered(spellings, ids[is_start], offsets), None, corpus.written
    if corpus.layout is not None:
        tokens, layout = tokens_and_layout(tokens)
    if written is not None:
        widths = np.ones(len(ids), np.uint8) if written.widths is None else written.widths
        widths = np.add.reduceat(widths, np.flatnonzero(is_start), dtype=np.uint16)
        written = replace(written, widths=widths)
    return replace(corpus, **tokens._asdict(), layout=layout, written=written)


def _recorded(corpus: AnyTokenized, option: str, listed: list[str]) -> AnyTokenized:
    """The corpus with its phrases among the options that tokenise new text as it was."""
    if (options := corpus.tokenizing) is None:
        return corpus
    return replace(corpus, tokenizing=options | {option: [*options.get(option, ()), listed]})
