"""Each use of a word with the text around it, as it was written if that was kept."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from sgnslab._arrays import Integers

if TYPE_CHECKING:
    from sgnslab.text.corpus import Corpus

OWN_COLUMNS = ["passage", "before", "match", "after"]


@dataclass(frozen=True, eq=False)
class Written:
    """A corpus's original text, and what leads from a token back to it."""

    runs: Corpus  # whose "tokens" are the runs between white space
    tokens_in_run: Integers  # for each of its spellings
    widths: Integers | None = None  # how many tokens each has replaced, once phrases are joined


def table(corpus: Corpus, places: Integers, width: int) -> pd.DataFrame:
    """A row for the token at each of these places, which ascend, after its document's metadata."""
    documents = np.searchsorted(corpus.offsets, places, side="right") - 1
    unique, firsts = np.unique(documents, return_index=True)
    rows = [
        (" ".join(filter(None, parts)), *parts)
        for document, some in zip(unique, np.split(places, firsts[1:]), strict=False)
        for parts in _in_document(corpus, document, some - corpus.offsets[document], width)
    ]
    source = corpus.metadata.iloc[documents].reset_index(drop=True)
    taken = {name: f"{name} (metadata)" for name in ["document", *OWN_COLUMNS]}
    passages = pd.DataFrame(rows, columns=OWN_COLUMNS, dtype="str")
    return (
        source.rename(columns=taken).join(passages).set_axis(pd.Index(documents, name="document"))
    )


def _in_document(corpus: Corpus, d: int, at: Integers, width: int) -> Iterator[list[str]]:
    text, first, last = corpus, at, at
    if (written := corpus.written) is not None:
        if written.widths is not None:
            widths = written.widths[corpus.offsets[d] : corpus.offsets[d + 1]].astype(np.int64)
            last = np.cumsum(widths)[at] - 1
            first = last + 1 - widths[at]
        text = written.runs
        ends = np.cumsum(written.tokens_in_run[text.ids[text.offsets[d] : text.offsets[d + 1]]])
        first, last = np.searchsorted(ends, [first, last], side="right")
    ids = text.ids[text.offsets[d] : text.offsets[d + 1]]
    for a, b in zip(first.tolist(), (last + 1).tolist(), strict=True):
        parts = ids[max(a - width, 0) : a], ids[a:b], ids[b : b + width]
        yield [" ".join(text.spellings[i] for i in part.tolist()) for part in parts]
