"""JSON, JSON Lines and Parquet, whose records may hold others, as flat records of text."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sgnslab.errors import InputError
from sgnslab.formats.input_file import File
from sgnslab.formats.tables.headers import Expected, Record

SUFFIXES = (".json", ".jsonl", ".ndjson", ".parquet")
_EXAMPLE = '[{"text": "..."}, {"text": "..."}]'


def records(file: File, encoding: str, expected: Expected) -> Iterator[Record]:
    """Each record's fields. The name of {"user": {"name": "Al"}} is user.name."""
    if file.suffix == ".parquet":
        found = _parquet(file)
    elif file.suffix == ".json":
        found = _json(file, encoding, expected)
    else:
        found = _json_lines(file, encoding)
    return map(_flat, found)


def _flat(record: dict[str, Any]) -> Record:
    """The items of a list are joined by spaces."""
    cells = defaultdict(list)
    waiting = [(name.strip(), value) for name, value in reversed(record.items())]
    while waiting:
        name, value = waiting.pop()
        if isinstance(value, dict) and value:
            waiting += [(f"{name}.{key}", each) for key, each in reversed(value.items())]
        elif isinstance(value, list | tuple) and value:
            waiting += [(name, each) for each in reversed(value)]
        else:
            is_blank = value is None or value != value or isinstance(value, dict | list | bytes)
            # Text that was cut short may end in half of an emoji, which no file can hold.
            cell = "" if is_blank else str(value).encode(errors="ignore").decode()
            cells[name].append(cell.strip())
    return {name: " ".join(filter(None, parts)) for name, parts in cells.items()}


def _json_lines(file: File, encoding: str) -> Iterator[dict[str, Any]]:
    with file.text(encoding) as text:
        for number, line in enumerate(text, 1):
            if not file.checked(line).strip():
                continue
            try:
                record = json.loads(line)
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                raise InputError(
                    f"Line {number:,} of {file.name!r} is not a JSON object. JSON Lines has one "
                    'whole object a line, such as {"text": "..."}.'
                )
            yield record


def _json(file: File, encoding: str, expected: Expected) -> Iterator[dict[str, Any]]:
    with file.text(encoding) as text:
        content = file.checked(text.read())
    try:
        whole = json.loads(content) if content.strip() else []
    except (ValueError, RecursionError) as error:
        if str(error).startswith("Extra data"):  # JSON Lines is often named .json
            yield from _json_lines(file, encoding)
            return
        raise InputError(f"{file.name!r} is not valid JSON ({error}). Correct that.") from None
    listed = _listed(whole, expected) if isinstance(whole, dict) else whole
    if not isinstance(listed, list) or not all(isinstance(each, dict | str) for each in listed):
        raise InputError(f"{file.name!r} is not a list of records. Save it as {_EXAMPLE}.")
    yield from (each if isinstance(each, dict) else {"text": each} for each in listed)


def _listed(whole: dict[str, Any], expected: Expected) -> list[Any] | None:
    """The records that an object holds, or is. None if its rows cannot be told from its columns."""
    values = list(whole.values())
    if any(expected(name) and isinstance(value, str) for name, value in whole.items()):
        return [whole]
    if values and all(isinstance(value, dict) for value in values):
        inner = dict.fromkeys(key for value in values for key in value)
        if any(map(expected, inner)) or all(re.search(r"\.[a-zA-Z]{2,4}$", key) for key in whole):
            return [{"key": key} | value for key, value in whole.items()]
        if any(map(expected, whole)) or all(map(str.isdecimal, inner)):  # as pandas writes a table
            return [{name: column.get(key) for name, column in whole.items()} for key in inner]
        return None
    lists = [value for value in values if isinstance(value, list) and value]
    tables = [each for each in lists if isinstance(each[0], dict)]
    if tables and 2 * len(str(largest := max(tables, key=len))) > len(str(whole)):
        return largest  # as in {"data": [...], "count": 2}
    if len(lists) == len(values) and len(set(map(len, lists))) == 1:  # a list for each column
        return [dict(zip(whole, row, strict=True)) for row in zip(*lists, strict=True)]
    return [whole]


def _parquet(file: File) -> Iterator[dict[str, Any]]:
    import pyarrow
    from pyarrow import parquet

    with file.binary() as stream:
        content = pyarrow.BufferReader(stream.read())  # its index is at the end
    try:
        for batch in parquet.ParquetFile(content).iter_batches(batch_size=1000):
            for record in batch.to_pylist():
                # pandas puts the rows' labels last, where they would pass for data.
                labels = record.pop("__index_level_0__", None)
                yield record if labels is None else {"column 1": labels} | record
    except (pyarrow.ArrowException, OSError):
        raise InputError(f"{file.name!r} is not a whole Parquet file. Save it again.") from None
