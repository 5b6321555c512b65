"""Each use of a word with the text around it, as it was written if that was kept."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from sgnslab._arrays import Integers
from sgnslab.text.numbering import Numbered
from sgnslab.text.tokenized import Tokenized

OWN_COLUMNS = ["passage", "before", "match", "after"]


def places_of(corpus: Tokenized, token: str) -> Integers:
    """Where a token stands in `corpus.ids`."""
    return np.flatnonzero(corpus.ids == corpus.spellings.index(token))


def with_nearest(corpus: Tokenized, places: Integers, others: Integers, width: int) -> Integers:
    """Rows of (place, nearest other), where the place's document has one within `width` tokens."""
    d = np.searchsorted(corpus.offsets, places, side="right")
    padded = np.concatenate([[-1], others, [corpus.n_tokens]])
    before = padded[np.searchsorted(others, places, side="left")]
    after = padded[np.searchsorted(others, places, side="right") + 1]
    back = np.where(before >= corpus.offsets[d - 1], places - before, width + 1)
    forth = np.where(after < corpus.offsets[d], after - places, width + 1)
    pairs = np.column_stack([places, np.where(back <= forth, before, after)])
    return pairs[np.minimum(back, forth) <= width]


def table(corpus: Tokenized, pairs: Integers, width: int) -> pd.DataFrame:
    """A passage for each row of (place, place that it must reach), after its document's metadata.

    The first places ascend.
    """
    documents = np.searchsorted(corpus.offsets, pairs[:, 0], side="right") - 1
    unique, firsts = np.unique(documents, return_index=True)
    rows = [
        (" ".join(filter(None, parts)), *parts)
        for document, some in zip(unique, np.split(pairs, firsts[1:]), strict=False)
        for parts in _in_document(corpus, document, some - corpus.offsets[document], width)
    ]
    source = corpus.metadata.iloc[documents].reset_index(drop=True)
    taken = {name: f"{name} (metadata)" for name in ["document", *OWN_COLUMNS]}
    passages = pd.DataFrame(rows, columns=OWN_COLUMNS, dtype="str")
    return (
        source.rename(columns=taken).join(passages).set_axis(pd.Index(documents, name="document"))
    )


def _in_document(corpus: Tokenized, d: int, pairs: Integers, width: int) -> Iterator[list[str]]:
    text, first, last = Numbered(corpus.spellings, corpus.ids, corpus.offsets), pairs, pairs
    if (written := corpus.written) is not None and (layout := corpus.layout) is not None:
        pieces = slice(layout.offsets[d], layout.offsets[d + 1])
        first = last = np.flatnonzero(layout.ids[pieces] == 0)[pairs]
        if written.widths is not None:
            widths = written.widths[pieces].astype(np.int64)
            last = np.cumsum(widths)[first] - 1
            first = last + 1 - widths[first]
        text = written.runs
        ends = np.cumsum(written.pieces_in_run[text.ids[text.offsets[d] : text.offsets[d + 1]]])
        first, last = np.searchsorted(ends, [first, last], side="right")
    ids = text.ids[text.offsets[d] : text.offsets[d + 1]]
    for (a, other_a), (b, other_b) in zip(first.tolist(), (last + 1).tolist(), strict=True):
        parts = ids[max(min(a - width, other_a), 0) : a], ids[a:b], ids[b : max(b + width, other_b)]
        yield [" ".join(text.spellings[i] for i in part.tolist()) for part in parts]
