"""The notebooks that come with the package, written out for students."""

import re
from importlib.resources import files
from pathlib import Path

from sgnslab.errors import InputError
from sgnslab.formats.writing import replacing

_LINK_INTO_THE_CLONE = re.compile(r"\[([^][\n]+)\]\(\.\./[^)]*\)")


def write_notebooks(folder: Path) -> dict[Path, bool]:
    """Each notebook's path, and whether it was written. An older one may hold answers: it stays."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {str(folder)!r}: {error.strerror}.") from None
    written = {}
    for notebook in sorted(files("sgnslab_notebooks").iterdir(), key=lambda each: each.name):
        path = folder / notebook.name
        written[path] = not path.exists()
        if written[path]:
            with replacing(path) as file:
                file.write(_LINK_INTO_THE_CLONE.sub(r"\1", notebook.read_text("utf-8")).encode())
    return written
