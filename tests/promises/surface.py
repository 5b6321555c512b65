"""The names, flags and links that a release's manual shows, and a saved model of each kind.

Run at the top of that release's source, it records them:

python tests/promises/surface.py tests/promises/RELEASE
"""

import dataclasses
import gc
import inspect
import json
import pkgutil
import re
import sys
from contextlib import suppress
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path

import typer

import sgnslab as sl
from sgnslab_explorer import cli
from sgnslab_explorer.app import frame, pages

PACKAGES = [
    "sgnslab",
    "sgnslab.estimators",
    "sgnslab.evaluation",
    "sgnslab.extend",
    "sgnslab.figures",
    "sgnslab.projection",
    "sgnslab.views",
]
# What the manual and the notebooks import from deeper down.
DOCUMENTED = [
    "sgnslab.evaluation.shortfall:shortfall",
    "sgnslab.homework:check",
]
REQUIRED = "required"


def parameters(function):
    """Each parameter's name, kind and default, in order."""
    return [
        [each.name, each.kind.name, REQUIRED if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def members(cls):
    """A class's public attributes, without those that it inherits from other libraries."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("sgnslab")]
    found = {name for base in ours for name in vars(base)}
    if dataclasses.is_dataclass(cls):
        found |= {field.name for field in dataclasses.fields(cls)}
    return sorted(name for name in found if not name.startswith("_"))


def describe(value):
    """The parameters of something that is called, the keys of a table, or else None."""
    if isinstance(value, dict):
        return {"keys": list(value)}
    is_error = inspect.isclass(value) and issubclass(value, Exception)
    if is_error or isinstance(value, property | cached_property) or not callable(value):
        return None
    return {"parameters": parameters(value)}


def names():
    paths = [f"{name}:{each}" for name in PACKAGES for each in import_module(name).__all__]
    paper = inspect.getmembers(sl.paper, inspect.isfunction)
    paths += [f"sgnslab.paper:{name}" for name, f in paper if f.__module__ == "sgnslab.paper"]
    found = {}
    for path in [*paths, *DOCUMENTED]:
        value = pkgutil.resolve_name(path)
        found[path] = describe(value)
        for member in members(value) if inspect.isclass(value) else ():
            found[f"{path}.{member}"] = describe(getattr(value, member, None))
    return {path: found[path] for path in found if is_shown(re.split("[.:]", path)[-1])}


@cache
def manual():
    paths = [Path("README.md"), *Path("docs").glob("*.md"), *Path("notebooks").glob("*.ipynb")]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def is_shown(name):
    """Whether the manual has it as code, or in a link."""
    return bool(re.search(rf"([`.?&]|def |import |(?= -) ){re.escape(name)}(?![\w-])", manual()))


def commands():
    """Each command's arguments and flags, by their spelling, with their kinds and defaults."""
    root = typer.main.get_command(cli.app)

    def flags(command):
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        return {
            (f"argument {arguments.index(each) + 1}" if each in arguments else spelling): [
                "switch" if getattr(each, "is_flag", False) else "repeated" * each.multiple,
                REQUIRED if each.required else repr(each.default),
            ]
            for each in command.params
            for spelling in [*each.opts, *each.secondary_opts]
        }

    return {"": flags(root)} | {name: flags(each) for name, each in root.commands.items()}


def url_parameters():
    """Every setting that some page reads from the URL, by its name there."""
    for page in pkgutil.iter_modules(pages.__path__, f"{pages.__name__}."):
        import_module(page.name)
    kind = type(frame.params.K)
    return {each.name: each for each in gc.get_objects() if type(each) is kind}


def sample_values(param):
    """Every value of a choice, the two ends of a range, or some text of the right form."""
    bound = inspect.getclosurevars(param.parse).nonlocals if inspect.isfunction(param.parse) else {}
    if "by_text" in bound:
        return sorted(bound["by_text"])
    if "low" in bound:
        return [str(bound["low"]), str(bound["high"])]
    if "lengths" in bound:
        return [" ".join(["gold"] * n) for n in (min(bound["lengths"]), max(bound["lengths"]))]
    return sl.list_samples() if param.name == "corpus" else ["gold"]


def meanings(param):
    """What each sample means, if the setting takes it."""
    found = {}
    for text in sample_values(param):
        with suppress(ValueError):
            found[text] = repr(param.parse(text))
    return found


def links():
    return {
        name: {"default": repr(param.default), "values": meanings(param)}
        for name, param in sorted(url_parameters().items())
        if is_shown(name)
    }


def save_models(folder):
    """Write a small model of each kind, and return what they answer."""
    corpus = sl.load_sample("tiny").with_metadata(
        {"year": range(2001, 2007), "pet": list("cdcdcd")}
    )
    cells = sl.Cells(sl.count(corpus), k=2)
    model = sl.fit(cells, objective="glove", dim=3)
    documents = sl.fit_documents(cells, by="pet", dim=3)
    model.save(folder / "model.npz")
    documents.save(folder / "documents.npz")
    return answers(model, documents)


def answers(model, documents):
    def fields(value):
        found = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return {name: plain(each) for name, each in found.items()}

    def plain(value):
        value = value.toarray() if hasattr(value, "toarray") else value
        if hasattr(value, "columns"):
            return value.to_dict("list")
        return value.tolist() if hasattr(value, "tolist") else value

    asked = {"neighbors": list(model.neighbors("cat", 3).index)}
    return {"model": fields(model) | asked, "documents": fields(documents)}


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    paths = [title.lower() for title in frame.PAGES]
    shown = {
        command: {flag: kind for flag, kind in flags.items() if REQUIRED in kind or is_shown(flag)}
        for command, flags in commands().items()
    }
    record = {"names": names(), "commands": shown, "links": links(), "pages": paths}
    for part, content in (record | {"saved": save_models(folder)}).items():
        items = content.items() if isinstance(content, dict) else ((page, None) for page in content)
        lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in items)
        (folder / f"{part}.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
