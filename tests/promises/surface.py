"""What programs and links may rely on. Run by a release's Python, it records that release:

python tests/promises/surface.py tests/promises/VERSION
"""

import dataclasses
import gc
import inspect
import json
import pkgutil
import sys
from functools import cached_property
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
    "sgnslab.figures",
    "sgnslab.projection",
]
# What the manual and the notebooks import from deeper down, and what that hands them.
DOCUMENTED = [
    "sgnslab.evaluation.shortfall:shortfall",
    "sgnslab.objectives:OBJECTIVES",
    "sgnslab.objectives.base:Objective",
    "sgnslab.objectives.sgns:SGNS",
    "sgnslab.solvers:SOLVERS",
    "sgnslab.solvers.exact:descend",
    "sgnslab.solvers.passes:TileLoss",
    "sgnslab.solvers.passes:loss_and_gradient",
    "sgnslab.solvers.preconditioners:by_counts",
    "sgnslab.solvers.start:logit_start",
    "sgnslab.solvers.task:Iterate",
    "sgnslab.solvers.task:Solver",
    "sgnslab.solvers.task:Task",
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
    found = {}
    for path in [*paths, *DOCUMENTED]:
        value = pkgutil.resolve_name(path)
        found[path] = describe(value)
        for member in members(value) if inspect.isclass(value) else ():
            found[f"{path}.{member}"] = describe(getattr(value, member, None))
    return found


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
    special = {"corpus": sl.list_samples(), "pin": ["5 50 sgns", "15 10 glove no-biases"]}
    return special.get(param.name, ["gold"])


def links():
    return {
        name: {"default": repr(param.default)}
        | {"values": {text: repr(param.parse(text)) for text in sample_values(param)}}
        for name, param in sorted(url_parameters().items())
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
    record = {"names": names(), "commands": commands(), "links": links(), "pages": paths}
    for part, content in (record | {"saved": save_models(folder)}).items():
        items = content.items() if isinstance(content, dict) else ((page, None) for page in content)
        lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in items)
        (folder / f"{part}.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
