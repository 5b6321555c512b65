"""Paths, folders, archives and uploads, as a flat series of named streams."""

import gzip
import io
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import IO, Any, TextIO

from sgnslab.errors import InputError

MAX_UNPACKED_BYTES = 4 * 2**30
TABLE_SUFFIXES = {".csv", ".tsv", ".jsonl", ".ndjson", ".xlsx"}
COLLECTED_SUFFIXES = {".txt", ".text", ".md", *TABLE_SUFFIXES}  # what a folder or a zip offers

Place = str | PathLike[str] | IO[bytes]  # a stream is named by its `name`


@dataclass(frozen=True)
class File:
    """One file's bytes, unpacked. `suffix` is in lower case, and leaves out any .gz."""

    name: str
    suffix: str
    opener: Callable[[], IO[bytes]]

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                yield stream
        except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError) as error:
            raise InputError(
                f"Cannot unpack {self.name!r}: it is damaged, cut short or locked ({error})."
            ) from None
        except OSError as error:
            raise InputError(f"Cannot read {self.name!r}: {error.strerror}.") from None

    @contextmanager
    def text(self, encoding: str) -> Iterator[TextIO]:
        with self.binary() as stream:
            buffered = io.BufferedReader(stream)  # type: ignore[type-var]
            self._refuse_other_formats(buffered.peek(5))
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
                    f"{self.name!r} is not {encoding} text. Set encoding to the file's own, such "
                    "as 'cp1252' or 'utf-16', or save it as UTF-8."
                ) from None

    def checked(self, text: str) -> str:
        """Some of the file's text, unless it shows that the file is not text."""
        if "\0" in text:
            raise InputError(
                f"{self.name!r} is not plain text: it holds NUL bytes. Save it as UTF-8 text, or "
                "set encoding if it is UTF-16."
            )
        return text

    def _refuse_other_formats(self, head: bytes) -> None:
        kinds = {b"%PDF-": "a PDF", b"PK\x03\x04": "a zip or an Office file", b"{\\rtf": "RTF"}
        for magic, kind in kinds.items():
            if head.startswith(magic):
                raise InputError(f"{self.name!r} is {kind}, not plain text. Save its text as .txt.")


class _Budget:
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


class _Gunzipped(gzip.GzipFile):
    """A .gz does not declare its size reliably, so its bytes are counted as they come."""

    def __init__(self, opener: Callable[[], IO[bytes]], name: str, budget: _Budget) -> None:
        self._packed, self._spend = opener(), partial(budget.spend, name=name)
        super().__init__(fileobj=self._packed, mode="rb")

    def readinto(self, buffer: Any) -> int:
        size = super().readinto(buffer)
        self._spend(size)
        return size

    def close(self) -> None:
        super().close()
        self._packed.close()


def files_in(
    source: Place | Iterable[Place], most_unpacked: int = MAX_UNPACKED_BYTES
) -> list[File]:
    """Every file that `source` names or holds. Those in a folder or a zip come in order of name."""
    is_one = isinstance(source, str | PathLike | bytes) or not isinstance(source, Iterable)
    places: Any = [source] if is_one or hasattr(source, "read") else source
    budget = _Budget(most_unpacked)
    found = [file for place in places for file in _expand(place, budget)]
    if not found:
        raise InputError("The list of files is empty. Give at least one file.")
    return found


def paths_in(path: Path) -> list[Path]:
    """A folder's files that are worth reading, in order; or the path itself if it is no folder."""
    if not path.is_dir():
        return [path]
    names = (p.relative_to(path).as_posix() for p in path.rglob("*") if p.is_file())
    return [path / name for name in _collected(names, str(path))]


def _expand(place: Place, budget: _Budget) -> list[File]:
    opener: Callable[[], IO[bytes]]
    if isinstance(place, str | PathLike):
        path = Path(place).expanduser()
        if not path.exists():
            raise InputError(f"Cannot read {str(path)!r}: there is no such file or folder.")
        if path.is_dir():
            inside = {p.relative_to(path).as_posix(): p for p in paths_in(path)}
            return [_file(name, partial(_open, p), budget) for name, p in inside.items()]
        name, opener = path.name, partial(_open, path)
    elif isinstance(place, io.BufferedIOBase):
        name, opener = (
            Path(str(getattr(place, "name", "text"))).name,
            partial(io.BytesIO, place.read()),
        )
    else:
        raise InputError(f"A source must be a path or a binary file, not {type(place).__name__}.")
    file = _file(name, opener, budget)
    if file.suffix == ".xlsx":
        _members(file, budget)  # a workbook is a zip too
    if file.suffix != ".zip":
        return [file]
    archive = _members(file, budget)
    names = _collected([info.filename for info in archive.infolist() if not info.is_dir()], name)
    return [_file(member, partial(archive.open, member), budget) for member in names]


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _members(file: File, budget: _Budget) -> zipfile.ZipFile:
    """Open a zip, and charge for it at once: zipfile never gives more than a member declares."""
    with file.binary() as stream:
        archive = zipfile.ZipFile(io.BytesIO(stream.read()))
    budget.spend(sum(info.file_size for info in archive.infolist()), file.name)
    return archive


def _file(name: str, opener: Callable[[], IO[bytes]], budget: _Budget) -> File:
    if name.lower().endswith(".gz"):
        opener = partial(_Gunzipped, opener, name, budget)  # type: ignore[assignment]
    return File(name, _suffix(name), opener)


def _suffix(name: str) -> str:
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


def _collected(names: Iterable[str], container: str) -> list[str]:
    """The names worth reading, without the litter that desktops and editors leave."""
    litter = (".", "__MACOSX", "~$", "Thumbs.db", "desktop.ini")
    visible = [n for n in names if not any(p.startswith(litter) for p in PurePosixPath(n).parts)]
    chosen = sorted(name for name in visible if _suffix(name) in COLLECTED_SUFFIXES)
    if not chosen:
        raise InputError(f"{container!r} holds no .txt, .md, .csv, .tsv, .jsonl or .xlsx file.")
    if others := sorted(set(visible) - set(chosen)):
        warnings.warn(
            f"Left out {len(others):,} of the files in {container!r}, such as {others[0]!r}: "
            "their names do not end as those of text or tables do.",
            stacklevel=2,
        )
    return chosen
