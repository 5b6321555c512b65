"""What visitors have given the server, kept in memory under tokens that cannot be guessed.

A token is the only way to a value: nothing lists the store, and equal values get different tokens.
"""

import pickle
import re
import secrets
import threading
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import Any

from sgnslab.errors import InputError
from sgnslab.text.corpus import Corpus

MOST_MEGABYTES = 200  # of the files in one upload, as in the server's own settings
MOST_UNPACKED = 400 * 2**20
STORE_BYTES = 1000 * 2**20  # a token takes 4 bytes, and at least 2 in a file
OVERHEAD = 1024  # of an entry itself, so that many tiny values are bounded too
TOKEN = re.compile(r"[0-9a-f]{32}")


@dataclass(frozen=True)
class Upload:
    """A value of any kind, its name in menus, and roughly the bytes that it holds."""

    value: Any
    title: str
    size: int


@dataclass(frozen=True, eq=False)
class OwnText:
    """A visitor's corpus and how it was read. It equals only itself, so it is quick to hash."""

    corpus: Corpus
    files: tuple[str, ...]
    options: dict[str, Any] = field(default_factory=dict)  # of `read_corpus`, where not its default
    warnings: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return (
            f"OwnText({id(self):#x})"  # jobs are named by this, and two texts must never share one
        )


class Store:
    """Uploads by token, least recently used first."""

    def __init__(self, most_bytes: int = STORE_BYTES) -> None:
        self.most_bytes = most_bytes
        self._uploads: OrderedDict[str, Upload] = OrderedDict()
        self._lock = threading.Lock()

    def keep(self, value: Any, title: str) -> str:
        """Hold a value that can be pickled, making room if need be. Returns its new token."""
        arrays: list[pickle.PickleBuffer] = []  # set aside, so that measuring copies none of them
        size = len(pickle.dumps((value, title), 5, buffer_callback=arrays.append)) + OVERHEAD
        size += sum(memoryview(array).nbytes for array in arrays)
        if size > self.most_bytes:
            raise InputError(
                f"This takes {size / 2**20:,.1f} MB, and the server keeps at most "
                f"{self.most_bytes / 2**20:,.1f} MB. Use a smaller part of it."
            )
        token = secrets.token_hex(16)
        with self._lock:
            self._uploads[token] = Upload(value, title, size)
            total = sum(upload.size for upload in self._uploads.values())
            while total > self.most_bytes:
                total -= self._uploads.popitem(last=False)[1].size
        return token

    def find(self, token: str) -> Upload | None:
        """The upload, or None if the token is unknown or its upload has been let go."""
        with self._lock:
            if token in self._uploads:
                self._uploads.move_to_end(token)
            return self._uploads.get(token)


_STORE = Store()
keep, find = _STORE.keep, _STORE.find
