"""A table that lists the text files beside it is their metadata, and holds no documents."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from typing import Any

from sgnslab._warnings import warn, warnings_to
from sgnslab.errors import InputError
from sgnslab.formats.corpora.columns import is_text_name, plain_name
from sgnslab.formats.files import TABLE_SUFFIXES, files_in
from sgnslab.formats.input_file import File
from sgnslab.formats.tables.headers import SAMPLE_ROWS, Expected, Record
from sgnslab.formats.tables.records import records

FILE_COLUMNS = {"file", "filename", "file name", "file_name", "path", "filepath", "file_path"}
PROSE_WORDS = 30  # more than a setting has


def described(
    files: list[File], text_column: str | None, encoding: str, sheet: str | None
) -> list[tuple[File, Record]]:
    """The files that hold documents, each with what the tables that list files say of it."""
    texts = [file for file in files if file.suffix not in TABLE_SUFFIXES]
    facts: dict[File, Record] = {file: {} for file in files}
    if text_column is None and 0 < len(texts) < len(files):
        names = _Names(texts)
        for table in (file for file in files if file.suffix in TABLE_SUFFIXES):
            if table.suffix == ".json" and len(_json_sample(table, encoding, _is_known_column)) < 2:
                continue  # settings may name a file too
            with warnings_to():  # what is worth saying is said when the table is read whole
                sample = list(
                    islice(records(table, encoding, sheet, _is_known_column), SAMPLE_ROWS)
                )
            if column := _file_column(sample, names, table):
                facts.pop(table, None)
                rows = records(table, encoding, sheet, _is_known_column)
                for file, record in _matched(rows, column, names, table):
                    facts[file] |= record
    kept = _without_stray_json([file for file in files if file in facts], text_column, encoding)
    return [(file, facts[file]) for file in kept]


def _without_stray_json(files: list[File], text_column: str | None, encoding: str) -> list[File]:
    """Programs leave .json files about, so beside other texts one must show that it has text."""
    if len(files) == 1:
        return files
    is_text = partial(is_text_name, wanted=text_column)

    def has_text(file: File) -> bool:
        cells = chain.from_iterable(map(dict.items, _json_sample(file, encoding, is_text)))
        return any(
            is_text(name) or (text_column is None and cell.count(" ") >= PROSE_WORDS)
            for name, cell in cells
        )

    stray = {file: None for file in files if file.suffix == ".json" and not has_text(file)}
    if not stray or len(stray) == len(set(files)):
        return files
    warn(
        f"Left out {len(stray):,} of the .json files, such as {next(iter(stray)).name!r}: no "
        f"records with a field such as {text_column or 'text'!r} could be read from them."
    )
    return [file for file in files if file not in stray]


def _json_sample(file: File, encoding: str, expected: Expected) -> list[Record]:
    try:
        return list(islice(records(file, encoding, None, expected), SAMPLE_ROWS))
    except InputError:
        return []


def document_paths(paths: list[Path], reading: dict[str, Any]) -> list[Path]:
    """The paths without the tables that list the others, for workers that each read a few."""
    single = [path for path in paths if path.suffix.lower() != ".zip"]
    files = {path: replace(files_in(path)[0], name=path.as_posix()) for path in single}
    encoding, sheet = reading.get("encoding", "utf-8-sig"), reading.get("sheet")
    found = described(list(files.values()), reading.get("text_column"), encoding, sheet)
    kept = {file for file, _ in found}
    return [path for path in paths if path not in files or files[path] in kept]


class _Names:
    """Finds a file by enough of its path to tell it from the others, with or without its ending."""

    def __init__(self, files: list[File]) -> None:
        self.files = files
        self._named: dict[str, set[File]] = defaultdict(set)
        for file in files:
            parts = PurePosixPath(plain_name(file.name)).parts
            for tail in ("/".join(parts[i:]) for i in range(len(parts))):
                self._named[tail].add(file)
                self._named[posixpath.splitext(tail)[0]].add(file)

    def find(self, cell: str, table: File) -> File | None:
        path = plain_name(cell).replace("\\", "/")
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(plain_name(table.name)), path))
        for name in (beside, path, posixpath.basename(path)):
            if len(found := self._named.get(name, ())) == 1:
                return next(iter(found))
        return None


def _is_known_column(name: str) -> bool:
    return plain_name(name) in FILE_COLUMNS or is_text_name(name, None)


def _file_column(sample: list[Record], names: _Names, table: File) -> str | None:
    """The column that names the files, if the table has one."""
    found: dict[str, set[File]] = defaultdict(set)
    columns = dict.fromkeys(name for record in sample for name in record)
    has_text = any(is_text_name(name, None) for name in columns)
    for record in sample:
        for column, cell in record.items():
            # The ids of a table of texts may match 1.txt and 2.txt by chance.
            may_name = "." in cell or not has_text or _is_known_column(column)
            if cell and may_name and (file := names.find(cell, table)):
                found[column].add(file)
    # Row numbers may match as many as the names do, but they match other files.
    merits = {c: (plain_name(c) in FILE_COLUMNS, len(found[c]), c != "column 1") for c in found}
    best = max(merits, key=merits.__getitem__, default=None)
    if best is not None and 2 * len(found[best]) > min(len(sample), len(names.files)):
        return best
    return next((c for c in columns if plain_name(c) in FILE_COLUMNS and not has_text), None)


def _matched(
    records: Iterable[Record], column: str, names: _Names, table: File
) -> Iterator[tuple[File, Record]]:
    rows: dict[File, Record] = {}
    absent = []
    for record in records:
        cell = record.pop(column, "")
        if (file := names.find(cell, table)) is None:
            absent.append(cell)
        elif rows.setdefault(file, record) != record:
            raise InputError(
                f"{table.name!r} has two different rows for {file.name!r}. Keep one row a file."
            )
    if absent:
        warn(
            f"Left out {len(absent):,} of the rows of {table.name!r}, such as {absent[0]!r}: "
            "they name no file that is here, or several."
        )
    if unlisted := [file.name for file in names.files if file not in rows]:
        warn(
            f"{table.name!r} has no row for {len(unlisted):,} of the files, such as "
            f"{unlisted[0]!r}. Their metadata is blank."
        )
    yield from rows.items()
