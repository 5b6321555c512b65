"""The rule for every command: it replaces none of its inputs, and writes in no input folder.

A command's signature says which files it uses. The parameter `output` is written, and is a folder
if its metavar is FOLDER. Every other `Path` is read, as is text whose metavar has CORPUS or FILE.
"""

import inspect
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

from sgnslab_explorer.cli.flags import Command


def also_writes(companions: Callable[[dict[str, Any]], list[Path]]) -> Callable[[Command], Command]:
    """Declare the files that a command writes beside `output`, as a function of its arguments."""

    def decorate(command: Command) -> Command:
        vars(command)["companions"] = companions
        return command

    return decorate


def with_checked_paths(command: Callable[..., None]) -> Callable[..., None]:
    """Expand ~ in a command's paths, which Windows' shells do not, and check its outputs first."""
    metavars = {
        name: parameter.annotation.__metadata__[0].metavar or ""
        for name, parameter in inspect.signature(command).parameters.items()
    }
    companions = vars(command).get("companions", lambda _: [])

    @wraps(command)
    def checked(**typed: Any) -> None:
        arguments = {name: _expanded(value, metavars[name]) for name, value in typed.items()}
        if (output := arguments.get("output")) is not None:
            sources = [
                path
                for name, value in arguments.items()
                if name != "output"
                for path in _paths_read(value, metavars[name])
            ]
            for path in output, *companions(arguments):
                _check(path, sources, is_folder=metavars["output"] == "FOLDER")
        command(**arguments)

    return checked


def _expanded(value: Any, metavar: str) -> Any:
    if isinstance(value, list):
        return [_expanded(each, metavar) for each in value]
    is_path_text = isinstance(value, str) and ("CORPUS" in metavar or "FILE" in metavar)
    if is_path_text or isinstance(value, Path):
        # Path.expanduser would raise on a name such as ~notes.txt.
        return type(value)(os.path.expanduser(value))  # noqa: PTH111
    return value


def _paths_read(value: Any, metavar: str) -> list[Path]:
    from sgnslab_explorer.cli.inputs import is_sample

    match value:
        case list():
            return [path for each in value for path in _paths_read(each, metavar)]
        case Path():
            return [value]
        case str() if "CORPUS" in metavar and not is_sample(value):
            return [Path(value)]
        case str() if "FILE" in metavar and os.path.isfile(value):  # noqa: PTH113
            return [Path(value)]
    return []


def _check(output: Path, sources: list[Path], *, is_folder: bool) -> None:
    from sgnslab.errors import InputError
    from sgnslab.formats.writing import check_writable

    itself, folders = _identity(output), _folders_around(output)
    for source in sources:
        if is_folder and itself in _folders_around(source):
            raise InputError(
                f"{str(output)!r} holds the input {str(source)!r}. "
                "Move the input out of it, or give another folder."
            )
        for each in map(_identity, _with_contents(source)):
            if each == itself:
                raise InputError(f"{str(output)!r} is also an input. Give the output another name.")
            if each in folders:
                raise InputError(
                    f"{str(output)!r} is inside the input {str(source)!r}. "
                    "Put the output outside that folder."
                )
    if not is_folder:
        check_writable(output)


def _with_contents(path: Path) -> Iterator[Path]:
    """A path and all that is below it, since a link in a folder may lead anywhere."""
    yield path
    for folder, subfolders, files in os.walk(path):
        yield from (Path(folder, name) for name in subfolders + files)


def _folders_around(path: Path) -> set[object]:
    return {_identity(folder) for folder in Path(os.path.realpath(path)).parents}


def _identity(path: Path) -> object:
    """What all names of one file share, through links and whatever their letter case."""
    with suppress(OSError):
        if (status := path.stat()).st_ino:  # some network drives number every file 0
            return status.st_dev, status.st_ino
    return os.path.normcase(os.path.realpath(path))
