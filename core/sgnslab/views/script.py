"""The views' JavaScript as one classic script, because a page opened from a file cannot import."""

import json
import re
from functools import cache
from importlib.resources import files

VIEWS = "sgnslab.views"

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\.(\.[./\w]*|)/(\w+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?:async )?(?:class|function\*?|const) (\w+)", re.MULTILINE)
_COMMENT_OR_INDENT = re.compile(r"/\*\*.*?\*/|^ *(?://[^\n]*\n)?", re.MULTILINE | re.DOTALL)
_CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


def source(name: str, package: str = VIEWS, folder: str = "js") -> str:
    return (files(package) / folder / name).read_text(encoding="utf-8")


@cache
def script(entry: str = "mount", package: str = VIEWS, folder: str = "js") -> str:
    """A function that returns the exports of a module and of all that it imports, by module.

    A module imports from its own folder, or else from that of the views.
    """
    modules: dict[str, str] = {}

    def add(name: str, package: str, folder: str) -> None:
        text = _COMMENT_OR_INDENT.sub("", source(f"{name}.js", package, folder))
        for _, elsewhere, needed in _IMPORT.findall(text):
            if needed not in modules:
                add(needed, *((VIEWS, "js") if elsewhere else (package, folder)))
        exports = ", ".join(_EXPORT.findall(text))
        body = re.sub(r"(?m)^export ", "", _IMPORT.sub(r"const \1 = modules.\3;", text))
        modules[name] = f"modules.{name} = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();\n"

    add(entry, package, folder)
    style = json.dumps(_CSS_COMMENT.sub("", source("view.css") + source("lesson.css")))
    return (
        'function sgnslab() {\n"use strict";\n'
        f"const modules = {{ files: {{ style: {style}, source: String(sgnslab) }} }};\n"
        f"{''.join(text for name, text in modules.items() if name != 'files')}"
        "return modules;\n}"
    )
