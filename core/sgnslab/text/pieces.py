"""What stood between a corpus's tokens: punctuation, stop words and dropped numbers.

A phrase is matched against all the pieces of the text. So that this costs a byte or two a piece,
a corpus keeps its tokens and, beside them, a *layout*: 0 for each token, and a small number for
each piece that was dropped.
"""

import numpy as np

from sgnslab._arrays import Integers
from sgnslab.text.numbering import Numbered
from sgnslab.text.tokenized import Tokenized
from sgnslab.text.tokenizer import DROPPED


def tokens_and_layout(pieces: Numbered) -> tuple[Numbered, Numbered]:
    """Take pieces apart. `all_pieces` puts them together again."""
    tokens = [spelling for spelling in pieces.spellings if spelling[0] != DROPPED]
    dropped = [spelling for spelling in pieces.spellings if spelling[0] == DROPPED]
    is_dropped = np.array([spelling[0] == DROPPED for spelling in pieces.spellings], bool)
    in_layout = (np.cumsum(is_dropped) * is_dropped).astype(np.min_scalar_type(len(dropped)))
    layout = in_layout[pieces.ids]
    ids = (np.cumsum(~is_dropped, dtype=np.int32) - 1)[pieces.ids[layout == 0]]
    offsets = pieces.offsets - np.searchsorted(np.flatnonzero(layout), pieces.offsets)
    return Numbered(tokens, ids, offsets), Numbered(["", *dropped], layout, pieces.offsets)


def all_pieces(corpus: Tokenized) -> Numbered:
    """The tokens, with their own numbers, and everything that was dropped between them."""
    if (layout := corpus.layout) is None:
        return Numbered(corpus.spellings, corpus.ids, corpus.offsets)
    ids = layout.ids + np.int32(len(corpus.spellings) - 1)
    ids[layout.ids == 0] = corpus.ids
    spellings = corpus.spellings + layout.spellings[1:]
    return Numbered(spellings, ids.astype(np.int32, copy=False), layout.offsets)


def adjoins_next(corpus: Tokenized) -> Integers:
    """For each token, whether the next follows it in its document with nothing between them."""
    adjoins = np.ones(corpus.n_tokens, bool)
    if corpus.layout is not None:
        is_token = corpus.layout.ids == 0
        adjoins = np.append(is_token[1:], False)[: len(is_token)][is_token]
    adjoins[corpus.offsets[corpus.offsets > 0] - 1] = False
    return adjoins
