"""Runs of tokens that act as one word, such as social_security."""

from collections.abc import Mapping, Sequence

import numpy as np

from sgnslab._arrays import Integers
from sgnslab.text.function_words import uninformative_among

JOINER = "_"
LEAST_COUNT, LEAST_NPMI = 10, 0.5


def found_pairs(spellings: list[str], ids: Integers, offsets: Integers) -> list[str]:
    """Adjacent content words that go together, strongest first, by Bouma's normalised PMI.

    NPMI = log(P(a, b) / (P(a) P(b))) / −log P(a, b), which is 1 for words that never part.
    """
    size = len(spellings)
    times = np.bincount(ids, minlength=size)
    is_uninformative = uninformative_among([spellings[i] for i in np.argsort(-times)[:100]])
    may_join = times >= LEAST_COUNT
    may_join[[i for i in np.flatnonzero(may_join) if is_uninformative(spellings[i])]] = False
    at = np.flatnonzero(may_join[ids[:-1]] & may_join[ids[1:]] & (ids[:-1] != ids[1:]))
    at = at[~np.isin(at + 1, offsets)]
    pairs, together = np.unique(ids[at].astype(np.int64) * size + ids[at + 1], return_counts=True)
    a, b = np.divmod(pairs, size)
    npmi = np.log(together * len(ids) / times[a] / times[b]) / np.log(len(ids) / together)
    strong = np.flatnonzero((together >= LEAST_COUNT) & (npmi >= LEAST_NPMI))
    ranked = sorted(strong, key=lambda i: (-npmi[i], spellings[a[i]], spellings[b[i]]))
    return [f"{spellings[a[i]]} {spellings[b[i]]}" for i in ranked]


def join(
    spellings: Sequence[str], ids: Integers, offsets: Integers, phrases: Mapping[str, list[str]]
) -> tuple[list[str], Integers, Integers]:
    """The spellings and ids with each named run of tokens as one, and where each new token began.

    Of two phrases that overlap the longer wins, and then the one that is listed first.
    """
    number = {spelling: i for i, spelling in enumerate(spellings)}
    possible = {
        name: [number[token] for token in tokens]
        for name, tokens in phrases.items()
        if len(tokens) > 1 and all(token in number for token in tokens)
    }
    begins = np.flatnonzero(np.isin(ids, [parts[0] for parts in possible.values()]))
    begins = begins[np.argsort(ids[begins], kind="stable")]
    firsts, free = ids[begins], ids.copy()  # a token that a phrase has taken becomes −1
    joined, is_kept = ids.copy(), np.ones(len(ids), bool)
    for name, parts in sorted(possible.items(), key=lambda each: -len(each[1])):
        at = begins[slice(*np.searchsorted(firsts, [parts[0], parts[0] + 1]))]
        at = at[at + len(parts) <= offsets[np.searchsorted(offsets, at, side="right")]]
        for step, part in enumerate(parts):
            at = at[free[at + step] == part]
        for place in at.tolist():
            if free[place] >= 0:  # "ha ha" overlaps itself in "ha ha ha"
                free[place : place + len(parts)] = -1
                is_kept[place + 1 : place + len(parts)] = False
                joined[place] = number.setdefault(name, len(number))
    return list(number), joined[is_kept], np.flatnonzero(is_kept)
