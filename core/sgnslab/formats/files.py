"""Which files some paths, folders, zips and uploads hold."""

import io
import os
import zipfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import IO, Any

from sgnslab._warnings import warn
from sgnslab.errors import InputError
from sgnslab.formats.input_file import File
from sgnslab.formats.unpacking import (
    Budget,
    charge_office_file,
    charge_parquet,
    decompressed,
    suffix_of,
    unpacked,
)

MAX_UNPACKED_BYTES = 4 * 2**30
TABLE_SUFFIXES = {".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".xlsx"}
HTML_SUFFIXES, SUBTITLE_SUFFIXES = {".html", ".htm", ".xhtml"}, {".srt", ".vtt"}
# What a folder or a zip offers.
COLLECTED_SUFFIXES = {".txt", ".text", ".md", ".docx", ".pdf", ".conllu"}
COLLECTED_SUFFIXES |= HTML_SUFFIXES | SUBTITLE_SUFFIXES | TABLE_SUFFIXES
# What desktops and editors leave beside people's files.
LITTER = ("~$", ".~lock.", "._", ".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini")

Place = str | PathLike[str] | IO[bytes]  # a stream is named by its `name`


def files_in(
    source: Place | Iterable[Place], most_unpacked: int = MAX_UNPACKED_BYTES
) -> list[File]:
    """Every file that `source` names or holds. Those in a folder or a zip come in order of name."""
    budget = Budget(most_unpacked)
    files = [member for file in _given(source, budget) for member in _expand(file, budget)]
    for file in files:
        if file.suffix in (".xlsx", ".docx"):  # these are zips too
            charge_office_file(file, budget)
        elif file.suffix == ".parquet":
            charge_parquet(file, budget)
    return [
        replace(file, name=name, is_alone=len(files) == 1)
        for file, name in zip(files, _distinct_names(files), strict=True)
    ]


def one_table(source: Place, most_unpacked: int) -> File:
    """The one file that `source` names or holds, among those that `files_in` would read."""
    file, *others = files_in(source, most_unpacked)
    if others:
        raise InputError(f"A table is one file, and this holds {len(others) + 1}. Give just one.")
    return file


def only_file(source: Place, wanted: str, most_unpacked: int) -> File:
    """The one file that `source` names or holds, whatever its ending, unpacked only as it is read.

    A zip may also hold a read-me and a licence. `wanted` says what the file should have in it.
    """
    budget = Budget(most_unpacked)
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
    return decompressed(
        names[0], unpacked(file, partial(_open_member, name=names[0]), budget), budget
    )


def expanded(place: str | os.PathLike[str]) -> Path:
    """With ~ as the home folder. `Path.expanduser` would raise on a name such as ~notes.txt."""
    return Path(os.path.expanduser(place))  # noqa: PTH111


def paths_in(path: Path) -> list[Path]:
    """A folder's files that are worth reading, in order; or the path itself if it is no folder."""
    if not path.is_dir():
        return [path]
    names = (p.relative_to(path).as_posix() for p in path.rglob("*") if p.is_file())
    return [path / name for name in collected(names, str(path))]


def _given(source: Place | Iterable[Place], budget: Budget) -> list[File]:
    """The files that were named, and those in the folders that were."""
    is_one = isinstance(source, str | PathLike | bytes) or not isinstance(source, Iterable)
    places: Any = [source] if is_one or hasattr(source, "read") else source
    found = [file for place in places for file in _files_at(place, budget)]
    if not found:
        raise InputError("The list of files is empty. Give at least one file.")
    # Choosing all of a folder's files, or *.docx, takes in its litter.
    return [file for file in found if not file.name.startswith(LITTER)] or found


def _files_at(place: Place, budget: Budget) -> list[File]:
    if isinstance(place, io.BufferedIOBase):
        path = Path(str(getattr(place, "name", "text")))
        return [
            decompressed(path.name, partial(io.BytesIO, place.read()), budget, path.parent.parts)
        ]
    if not isinstance(place, str | PathLike):
        raise InputError(f"A source must be a path or a binary file, not {type(place).__name__}.")
    path = expanded(place)
    if not path.exists():
        raise InputError(f"Cannot read {str(path)!r}: there is no such file or folder.")
    folder = path if path.is_dir() else path.parent
    within = folder.resolve().parts
    return [
        decompressed(p.relative_to(folder).as_posix(), partial(_open, p), budget, within)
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


def _expand(file: File, budget: Budget) -> list[File]:
    if file.suffix != ".zip":
        return [file]
    with file.binary() as stream:
        archive = zipfile.ZipFile(io.BytesIO(stream.read()))
    # Charged at once: zipfile never gives more than a member declares.
    budget.spend(sum(info.file_size for info in archive.infolist()), file.name)
    inside = [info.filename for info in archive.infolist() if not info.is_dir()]
    within = (*file.within, file.name)
    return [
        decompressed(n, partial(archive.open, n), budget, within)
        for n in collected(inside, file.name)
    ]


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _open_member(stream: IO[bytes], name: str) -> IO[bytes]:
    return zipfile.ZipFile(stream).open(name)


def _visible(names: Iterable[str]) -> list[str]:
    """The names without litter and hidden files."""
    litter = (".", *LITTER)
    return [n for n in names if not any(p.startswith(litter) for p in PurePosixPath(n).parts)]


def collected(names: Iterable[str], container: str) -> list[str]:
    """The names worth reading as text."""
    visible = _visible(names)
    chosen = sorted(name for name in visible if suffix_of(name) in COLLECTED_SUFFIXES)
    if not chosen:
        raise InputError(f"{container!r} holds no .txt, .docx, .pdf, .csv or other file of text.")
    if others := sorted(set(visible) - set(chosen)):
        warn(
            f"Left out {len(others):,} of the files in {container!r}, such as {others[0]!r}: "
            "their names do not end as those of text or tables do."
        )
    return chosen
