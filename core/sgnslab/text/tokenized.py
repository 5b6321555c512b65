"""The arrays that a corpus holds, on which phrases and passages work."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

import pandas as pd

from sgnslab._arrays import Integers
from sgnslab.text.numbering import Numbered


@dataclass(frozen=True, eq=False)
class Written:
    """A corpus's original text, and what leads from a token back to it."""

    runs: Numbered  # the runs between white space
    pieces_in_run: Integers  # for each of their spellings
    widths: Integers | None = None  # how many pieces each has replaced, once phrases are joined


@dataclass(frozen=True, eq=False, repr=False)
class Tokenized:
    """The fields of `Corpus`, which describes them."""

    spellings: list[str]
    ids: Integers
    offsets: Integers
    metadata: pd.DataFrame
    tokenizing: dict[str, Any] | None = None
    written: Written | None = None
    reading: dict[str, Any] = field(default_factory=dict)  # how its files were read, or its sample
    layout: Numbered | None = None  # what was dropped between the tokens: see `pieces.py`

    @property
    def n_tokens(self) -> int:
        return len(self.ids)


AnyTokenized = TypeVar("AnyTokenized", bound=Tokenized)
