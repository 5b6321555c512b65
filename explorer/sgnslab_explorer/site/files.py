"""A site's files: a folder, a zip of one, or a single page.

Everything that comes from a user travels as JSON and is shown as text. The parts are classic
scripts, because a page that was opened from a file may load nothing else.
"""

import html
import io
import json
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from string import Template
from typing import Any
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile

from sgnslab.errors import InputError
from sgnslab.formats.writing import replacing
from sgnslab.views.script import script, source
from sgnslab_explorer.site.parts import Site

OnTask = Callable[[int, int], object]

PACKAGE = "sgnslab_explorer.site"
MARK = '<meta name="generator" content="sgnslab publish">'
LATEST = "sgnslab-latest.js"  # names the folder of the parts: see `js/loader.js`
_PARTS = re.compile(r"sgnslab-[0-9a-f]{12}")  # the folder of one run's parts
# What a folder may hold before its first site: hidden files, a repository's own, and our own parts.
_SPARED = re.compile(rf"\..*|CNAME|(README|LICENSE)(\.\w+)?|{LATEST}|{_PARTS.pattern}")


def check_folder(folder: Path) -> None:
    """Refuse a folder that holds anything, unless it holds a site that was written here."""
    try:
        if folder.exists() and not _is_ours(folder):
            raise InputError(
                f"{str(folder)!r} exists and is not a site that sgnslab wrote. "
                "Give a new folder, or an empty one."
            )
    except OSError as error:
        raise InputError(f"Cannot write {str(folder)!r}: {error.strerror}.") from error
    if not folder.parent.is_dir():
        raise InputError(f"Cannot write {str(folder)!r}. Give a name in a folder that exists.")


def write_folder(site: Site, folder: Path, on_task: OnTask) -> int:
    """Write a site, and return its bytes. Files that the owner has added to the folder stay.

    The parts go in a new subfolder, and the file that names it is replaced last. So an
    interrupted run leaves the older site whole.
    """
    check_folder(folder)
    parts, size = folder / f"sgnslab-{uuid4().hex[:12]}", 0
    try:
        parts.mkdir(parents=True)
        for name, content in _files(site, parts.name, on_task):
            with replacing(folder / name) as file:
                size += file.write(content)
    except BaseException as error:
        latest = folder / LATEST
        if not (latest.is_file() and parts.name.encode() in latest.read_bytes()):
            shutil.rmtree(parts, ignore_errors=True)
        if isinstance(error, OSError):
            raise InputError(f"Cannot write {str(folder)!r}: {error.strerror}.") from error
        raise
    for older in folder.iterdir():
        if _PARTS.fullmatch(older.name) and older != parts:
            shutil.rmtree(older, ignore_errors=True)
    return size


def zipped(site: Site, on_task: OnTask) -> bytes:
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, each in _files(site, f"sgnslab-{uuid4().hex[:12]}", on_task):
            archive.writestr(name, each)
    return content.getvalue()


def one_page(site: Site) -> str:
    return _page(site.title, _opening(dict(site.parts(lambda *_: None)), folder=""))


def _is_ours(folder: Path) -> bool:
    if not folder.is_dir():
        return False
    if (page := folder / "index.html").is_file():
        return MARK.encode() in page.read_bytes()[:1000]
    return all(_SPARED.fullmatch(each.name) for each in folder.iterdir())


def _files(site: Site, folder: str, on_task: OnTask) -> Iterator[tuple[str, bytes]]:
    for name, part in site.parts(on_task):
        if name == "site":
            yield f"{folder}/site.js", _opening({name: part}, folder).encode()
        else:
            yield f"{folder}/{name}.js", f"sgnslabPart({_json(name)}, {_json(part)});".encode()
    yield LATEST, f"sgnslabLatest({_json(folder)});".encode()
    yield "index.html", _page(site.title, source("loader.js", PACKAGE), MARK).encode()


def _opening(parts: dict[str, Any], folder: str) -> str:
    """The script that opens the site, with the parts that come with it."""
    parts["site"]["style"] = source("site.css", PACKAGE)
    return f"({script('site', PACKAGE)})().site.open({_json(parts)}, {_json(folder)});"


def _page(title: str, code: str, mark: str = "") -> str:
    page = Template(source("page.html", PACKAGE))
    return page.substitute(mark=mark, title=html.escape(title), script=code)


def _json(value: Any) -> str:
    # With no "<" in it, no word can end the script element that holds it.
    return json.dumps(value, separators=(",", ":")).replace("<", r"\u003c")
