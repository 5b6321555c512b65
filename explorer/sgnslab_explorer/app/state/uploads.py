"""What visitors have given the server, kept in memory under tokens that cannot be guessed.

A token is the only way to a value: nothing lists the store, and equal values get different tokens.
"""

import re
import secrets
import threading
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache

from sgnslab.counts import Counts
from sgnslab.errors import InputError
from sgnslab.model import Model
from sgnslab.samples import is_text_sample
from sgnslab.text.corpus import Corpus
from sgnslab_explorer.app.state.memory import size_of

MOST_MEGABYTES = 200  # of the files in one upload, as in the server's own settings
MOST_UNPACKED = 400 * 2**20
STORE_BYTES = 1000 * 2**20  # a token takes 4 bytes, and at least 2 in a file
SAMPLE_TITLES = {
    "sotu": "State of the Union",
    "tiny": "Six sentences",
    "planted": "Planted topics",
    "flights": "US flights",
}
TOKEN = re.compile(r"[0-9a-f]{32}")


@dataclass(frozen=True)
class Upload:
    """A value of any kind, its name in menus, and roughly the bytes that it holds."""

    value: Any
    title: str
    size: int


@dataclass(frozen=True, eq=False, repr=False)
class UniquelyKeyed:
    """A visitor's own value. Jobs are found by their arguments' `repr`, so no two share one."""

    name: str = field(default_factory=secrets.token_hex, init=False)

    def __repr__(self) -> str:
        return self.name


@dataclass(frozen=True, eq=False, repr=False)
class OwnText(UniquelyKeyed):
    """A visitor's text, or pairs that are counted already, and how they were read."""

    corpus: Corpus | Counts
    files: tuple[str, ...]
    options: dict[str, Any] = field(default_factory=dict)  # of the reader, where not its default
    warnings: tuple[str, ...] = ()
    model: Model | None = None  # a saved model of this text, whose settings are then the defaults


@dataclass(frozen=True, eq=False, repr=False)
class OwnVectors(UniquelyKeyed):
    """Vectors without their text."""

    model: Model
    warnings: tuple[str, ...] = ()


def has_text(corpus: str | OwnText) -> bool:
    """Whether it is running text, and not a table of pairs."""
    return is_text_sample(corpus) if isinstance(corpus, str) else isinstance(corpus.corpus, Corpus)


def title_of(corpus: str | OwnText) -> str:
    """A corpus's name for a file. A token would give every reader of the file the whole text."""
    if isinstance(corpus, str):
        return SAMPLE_TITLES[corpus]
    return "Your own text" if has_text(corpus) else "Your own table"


class Store:
    """Uploads by token. The least recently used go when there is no room."""

    def __init__(self, most_bytes: int = STORE_BYTES) -> None:
        self._uploads: LRUCache[str, Upload] = LRUCache(most_bytes, lambda upload: upload.size)
        self._lock = threading.Lock()

    def keep(self, value: Any, title: str) -> str:
        """Hold a value that can be pickled. Returns its new token."""
        upload, token = Upload(value, title, size_of(value)), secrets.token_hex(16)
        if upload.size > (most := self._uploads.maxsize):
            raise InputError(
                f"This takes {upload.size / 2**20:,.1f} MB, and the server keeps at most "
                f"{most / 2**20:,.1f} MB. Use a smaller part of it."
            )
        with self._lock:
            self._uploads[token] = upload
        return token

    def find(self, token: str) -> Upload | None:
        """The upload, or None if the token is unknown or its upload has been let go."""
        with self._lock:
            return self._uploads.get(token)


_STORE = Store()
keep, find = _STORE.keep, _STORE.find
