"""Paths, folders, archives and uploads, as a flat series of named streams."""

import bz2
import gzip
import io
import lzma
import os
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import IO, Any, TextIO

from sgnslab._warnings import warn
from sgnslab.errors import InputError
from sgnslab.formats import file_kinds

MAX_UNPACKED_BYTES = 4 * 2**30
TABLE_SUFFIXES = {".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".xlsx"}
HTML_SUFFIXES, SUBTITLE_SUFFIXES = {".html", ".htm", ".xhtml"}, {".srt", ".vtt"}
# What a folder or a zip offers.
COLLECTED_SUFFIXES = {".txt", ".text", ".md", ".docx", ".pdf", ".conllu"}
COLLECTED_SUFFIXES |= HTML_SUFFIXES | SUBTITLE_SUFFIXES | TABLE_SUFFIXES
# What desktops and editors leave beside people's files.
LITTER = ("~$", ".~lock.", "._", ".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini")
_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError)

Place = str | PathLike[str] | IO[bytes]  # a stream is named by its `name`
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


def files_in(
    source: Place | Iterable[Place], most_unpacked: int = MAX_UNPACKED_BYTES
) -> list[File]:
    """Every file that `source` names or holds. Those in a folder or a zip come in order of name."""
    budget = _Budget(most_unpacked)
    files = [member for file in _given(source, budget) for member in _expand(file, budget)]
    for file in files:
        if file.suffix in (".xlsx", ".docx"):  # these are zips too
            _charge_office_file(file, budget)
        elif file.suffix == ".parquet":
            _charge_parquet(file, budget)
    return [
        replace(file, name=name, is_alone=len(files) == 1)
        for file, name in zip(files, _distinct_names(files), strict=True)
    ]


def only_file(source: Place, wanted: str, most_unpacked: int) -> File:
    """The one file that `source` names or holds, whatever its ending, unpacked only as it is read.

    A zip may also hold a read-me and a licence. `wanted` says what the file should have in it.
    """
    budget = _Budget(most_unpacked)
    file, *others = _given(source, budget)
    names = [each.name for each in (file, *others)]
    if is_zip := not others and file.suffix == ".zip":
        with file.binary() as stream, zipfile.ZipFile(stream) as archive:
            names = _visible(info.filename for info in archive.infolist() if not info.is_dir())
        notes = ("readme", "license", "licence")
        names = [n for n in names if not PurePosixPath(n.lower()).name.startswith(notes)]
    if len(names) != 1:
        listed = f", such as {names[0]!r} and {names[1]!r}" if names else ""
        raise InputError(
            f"There are {len(names):,} files here{listed}. Give one file of {wanted}, "
            "unpacking it first if need be."
        )
    if not is_zip:
        return file
    return _file(names[0], _counted(file, partial(_open_member, name=names[0]), budget), budget)


def expanded(place: str | os.PathLike[str]) -> Path:
    """With ~ as the home folder. `Path.expanduser` would raise on a name such as ~notes.txt."""
    return Path(os.path.expanduser(place))  # noqa: PTH111


def paths_in(path: Path) -> list[Path]:
    """A folder's files that are worth reading, in order; or the path itself if it is no folder."""
    if not path.is_dir():
        return [path]
    names = (p.relative_to(path).as_posix() for p in path.rglob("*") if p.is_file())
    return [path / name for name in collected(names, str(path))]


def _given(source: Place | Iterable[Place], budget: _Budget) -> list[File]:
    """The files that were named, and those in the folders that were."""
    is_one = isinstance(source, str | PathLike | bytes) or not isinstance(source, Iterable)
    places: Any = [source] if is_one or hasattr(source, "read") else source
    found = [file for place in places for file in _files_at(place, budget)]
    if not found:
        raise InputError("The list of files is empty. Give at least one file.")
    # Choosing all of a folder's files, or *.docx, takes in its litter.
    return [file for file in found if not file.name.startswith(LITTER)] or found


def _files_at(place: Place, budget: _Budget) -> list[File]:
    if isinstance(place, io.BufferedIOBase):
        path = Path(str(getattr(place, "name", "text")))
        return [_file(path.name, partial(io.BytesIO, place.read()), budget, path.parent.parts)]
    if not isinstance(place, str | PathLike):
        raise InputError(f"A source must be a path or a binary file, not {type(place).__name__}.")
    path = expanded(place)
    if not path.exists():
        raise InputError(f"Cannot read {str(path)!r}: there is no such file or folder.")
    folder = path if path.is_dir() else path.parent
    within = folder.resolve().parts
    return [
        _file(p.relative_to(folder).as_posix(), partial(_open, p), budget, within)
        for p in paths_in(path)
    ]


def _distinct_names(files: list[File]) -> list[str]:
    """The files' names. If two are the same, all begin with the folders that tell them apart."""
    names = [file.name for file in files]
    if len(set(names)) == len(names):
        return names
    levels = zip(*(file.within for file in files), strict=False)
    shared = len(list(takewhile(lambda folders: len(set(folders)) == 1, levels)))
    paths = [PurePosixPath(*file.within[shared:], file.name) for file in files]
    names, seen = [], Counter[PurePosixPath]()
    for path in paths:  # uploads may come without their folders
        seen[path] += 1
        names.append(str(path.with_stem(f"{path.stem} ({seen[path]})") if seen[path] > 1 else path))
    return names


def _expand(file: File, budget: _Budget) -> list[File]:
    if file.suffix != ".zip":
        return [file]
    with file.binary() as stream:
        archive = zipfile.ZipFile(io.BytesIO(stream.read()))
    # Charged at once: zipfile never gives more than a member declares.
    budget.spend(sum(info.file_size for info in archive.infolist()), file.name)
    inside = [info.filename for info in archive.infolist() if not info.is_dir()]
    within = (*file.within, file.name)
    return [
        _file(n, partial(archive.open, n), budget, within) for n in collected(inside, file.name)
    ]


def _charge_office_file(file: File, budget: _Budget) -> None:
    """If it is no zip, it is left to its own reader, which can say what is wrong."""
    with file.binary() as stream, suppress(zipfile.BadZipFile):
        members = zipfile.ZipFile(io.BytesIO(stream.read())).infolist()
        budget.spend(sum(info.file_size for info in members), file.name)


def _charge_parquet(file: File, budget: _Budget) -> None:
    from pyarrow import ArrowException, parquet

    with file.binary() as stream, suppress(ArrowException, OSError):
        facts = parquet.read_metadata(io.BytesIO(stream.read()))
        groups = map(facts.row_group, range(facts.num_row_groups))
        budget.spend(sum(group.total_byte_size for group in groups), file.name)


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _open_member(stream: IO[bytes], name: str) -> IO[bytes]:
    return zipfile.ZipFile(stream).open(name)


def _file(name: str, opener: Opener, budget: _Budget, within: tuple[str, ...] = ()) -> File:
    file = File(name, _suffix(name), opener, within)
    if unpack := _DECOMPRESSORS.get(PurePosixPath(name.lower()).suffix):
        return replace(file, opener=_counted(file, unpack, budget))
    return file


def _counted(file: File, unpack: Callable[[IO[bytes]], Any], budget: _Budget) -> Opener:
    spend = partial(budget.spend, name=file.name)
    return lambda: io.BufferedReader(_Unpacked(file.opener, unpack, spend))


def _suffix(name: str) -> str:
    path = PurePosixPath(name.lower())
    return PurePosixPath(path.stem).suffix if path.suffix in _DECOMPRESSORS else path.suffix


def _visible(names: Iterable[str]) -> list[str]:
    """The names without litter and hidden files."""
    litter = (".", *LITTER)
    return [n for n in names if not any(p.startswith(litter) for p in PurePosixPath(n).parts)]


def collected(names: Iterable[str], container: str) -> list[str]:
    """The names worth reading as text."""
    visible = _visible(names)
    chosen = sorted(name for name in visible if _suffix(name) in COLLECTED_SUFFIXES)
    if not chosen:
        raise InputError(f"{container!r} holds no .txt, .docx, .pdf, .csv or other file of text.")
    if others := sorted(set(visible) - set(chosen)):
        warn(
            f"Left out {len(others):,} of the files in {container!r}, such as {others[0]!r}: "
            "their names do not end as those of text or tables do."
        )
    return chosen
