"""One file to be read, as bytes or as text."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, TextIO

from sgnslab._messages import naming
from sgnslab.errors import InputError
from sgnslab.formats import file_kinds

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError)

Opener = Callable[[], IO[bytes]]


@dataclass(frozen=True)
class File:
    """One file's bytes, unpacked. `suffix` is in lower case, and leaves out .gz and its like."""

    name: str
    suffix: str
    opener: Opener
    within: tuple[str, ...] = ()  # the path of the folder or zip from which `name` starts
    is_alone: bool = True  # no other file is read with it

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                yield stream
        except _DAMAGE as error:
            if isinstance(error, OSError) and error.strerror:  # gzip's and bz2's have none
                raise InputError(f"Cannot read {self.name!r}: {error.strerror}.") from None
            raise InputError(
                f"Cannot unpack {self.name!r}: it is damaged, cut short or locked ({error})."
            ) from None

    @contextmanager
    def text(self, encoding: str) -> Iterator[TextIO]:
        with self.binary() as stream:
            buffered = io.BufferedReader(stream)  # type: ignore[type-var]
            head = buffered.peek(file_kinds.HEAD)
            file_kinds.refuse_known(head, self.name, "plain text", "Save its text as .txt.")
            try:
                text = io.TextIOWrapper(buffered, encoding)
            except (LookupError, TypeError):
                raise InputError(
                    f"There is no text encoding {encoding!r}. Try 'utf-8', 'cp1252' or 'utf-16'."
                ) from None
            try:
                yield text
            except UnicodeError:
                raise InputError(
                    f"{self.name!r} is not {encoding} text. "
                    + naming("Set `encoding` to the file's own, such as 'cp1252' or 'utf-16', ")
                    + "or save it as UTF-8."
                ) from None

    def checked(self, text: str) -> str:
        """Some of the file's text, unless it shows that the file is not text."""
        if "\0" in text:
            raise InputError(
                f"{self.name!r} is not plain text: it holds NUL bytes. Save it as UTF-8 text, or "
                + naming("set `encoding` if it is UTF-16.")
            )
        return text
