"""Unpacking compressed files, within a limit on the bytes that may come out."""

import bz2
import gzip
import io
import lzma
import zipfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any

from sgnslab.errors import InputError
from sgnslab.formats.input_file import File, Opener

_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}


class Budget:
    """How many more bytes may come out of archives."""

    def __init__(self, most: int) -> None:
        self.most = self.left = most

    def spend(self, size: int, name: str) -> None:
        self.left -= size
        if self.left < 0:
            raise InputError(
                f"{name!r} unpacks to more than the limit of {self.most / 2**20:,.0f} MB. "
                "Use a part of it, or unpack it and read it with the command line."
            )


class _Unpacked(io.RawIOBase):
    """What `unpack` makes of a stream. Few formats declare a size, so the bytes are counted."""

    def __init__(
        self, opener: Opener, unpack: Callable[[IO[bytes]], Any], spend: Callable[[int], None]
    ) -> None:
        self._spend, self._opened = spend, ExitStack()
        self._stream = self._opened.enter_context(unpack(self._opened.enter_context(opener())))

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size: int = self._stream.readinto(buffer)
        self._spend(size)
        return size

    def close(self) -> None:
        super().close()
        self._opened.close()


def charge_office_file(file: File, budget: Budget) -> None:
    """If it is no zip, it is left to its own reader, which can say what is wrong."""
    with file.binary() as stream, suppress(zipfile.BadZipFile):
        members = zipfile.ZipFile(io.BytesIO(stream.read())).infolist()
        budget.spend(sum(info.file_size for info in members), file.name)


def charge_parquet(file: File, budget: Budget) -> None:
    from pyarrow import ArrowException, parquet

    with file.binary() as stream, suppress(ArrowException, OSError):
        facts = parquet.read_metadata(io.BytesIO(stream.read()))
        groups = map(facts.row_group, range(facts.num_row_groups))
        budget.spend(sum(group.total_byte_size for group in groups), file.name)


def decompressed(name: str, opener: Opener, budget: Budget, within: tuple[str, ...] = ()) -> File:
    file = File(name, suffix_of(name), opener, within)
    if unpack := _DECOMPRESSORS.get(PurePosixPath(name.lower()).suffix):
        return replace(file, opener=unpacked(file, unpack, budget))
    return file


def unpacked(file: File, unpack: Callable[[IO[bytes]], Any], budget: Budget) -> Opener:
    spend = partial(budget.spend, name=file.name)
    return lambda: io.BufferedReader(_Unpacked(file.opener, unpack, spend))


def suffix_of(name: str) -> str:
    path = PurePosixPath(name.lower())
    return PurePosixPath(path.stem).suffix if path.suffix in _DECOMPRESSORS else path.suffix
