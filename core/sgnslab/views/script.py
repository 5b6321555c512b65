"""The views' JavaScript as one classic script, because a page opened from a file cannot import."""

import json
import re
from functools import cache
from importlib.resources import files

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./(\w+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?:async )?(?:class|function\*?|const) (\w+)", re.MULTILINE)
_COMMENT_OR_INDENT = re.compile(r"/\*\*.*?\*/|^ *(?://[^\n]*\n)?", re.MULTILINE | re.DOTALL)
_CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


def source(name: str) -> str:
    return files(__package__).joinpath("js", name).read_text(encoding="utf-8")


@cache
def script(entry: str = "mount") -> str:
    """A function that returns the exports of a module and of all that it imports, by module."""
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        text = _COMMENT_OR_INDENT.sub("", source(f"{name}.js"))
        for _, needed in _IMPORT.findall(text):
            if needed not in modules:
                add(needed)
        exports = ", ".join(_EXPORT.findall(text))
        body = re.sub(r"(?m)^export ", "", _IMPORT.sub(r"const \1 = modules.\2;", text))
        modules[name] = f"modules.{name} = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();\n"

    add(entry)
    style = json.dumps(_CSS_COMMENT.sub("", source("view.css") + source("lesson.css")))
    return (
        'function sgnslab() {\n"use strict";\n'
        f"const modules = {{ files: {{ style: {style}, source: String(sgnslab) }} }};\n"
        f"{''.join(text for name, text in modules.items() if name != 'files')}"
        "return modules;\n}"
    )
