"""Python that repeats, with the library alone, what `stages` does to fit a view."""

import math
from typing import Any

from sgnslab.views.refits import starts_from_anchor
from sgnslab.views.settings import ANCHOR_K
from sgnslab_explorer.app.state.settings import CountSettings, Settings
from sgnslab_explorer.app.state.uploads import OwnText, has_text

WIDTH = 88


def snippet(settings: Settings, shape: tuple[int, int]) -> str:
    """A script that leaves the view's fit in `model`. `shape` is that of the counts."""
    if settings.saved_model:
        return (
            'import sgnslab as sl\n\nmodel = sl.load_model("model.npz")\n'
            "vectors = model.word_vectors\n"
        )
    settings = settings.for_fit
    noise = {"smoothing": settings.smoothing, "noise": settings.noise}
    fitting = {
        "objective": settings.objective,
        "solver": settings.solver,
        "dim": settings.dim and min(settings.dim, *shape),
        "ridge": settings.ridge,
        "seed": settings.seed,
        "options": dict(settings.options) or None,
    }
    fitting = {name: value for name, value in fitting.items() if value is not None}
    lines = [
        "import sgnslab as sl\n",
        *(
            _counting(settings.counting)
            if settings.has_text
            else [_reading(settings.counting.corpus)]
        ),
        _call("cells = sl.Cells", "counts", f"k={settings.k}", *_named(noise)),
    ]
    if settings.solver == "sampled":
        lines.append("# On a large vocabulary this solver's threads race, so no two runs agree.")
    start = []
    if starts_from_anchor(settings, math.isqrt(math.prod(shape))):
        lines += [
            f"\n# The explorer starts every fit from the same fit at k = {ANCHOR_K}.",
            _call("anchor_cells = sl.Cells", "counts", f"k={ANCHOR_K}", *_named(noise)),
            _call("anchor = sl.fit", "anchor_cells", *_named(fitting)),
        ]
        start = ["start=anchor"]
    lines += [
        _call("model = sl.fit", "cells", *_named(fitting), *start),
        "vectors = model.word_vectors  # a row for each of model.words\n",
    ]
    return "\n".join(lines)


def _counting(settings: CountSettings) -> list[str]:
    counting = dict(vars(settings))
    phrases = [phrase.replace("_", " ") for phrase in counting["phrases"]]
    return [
        _reading(counting.pop("corpus")),
        *[f"corpus = corpus.with_phrases({phrases!r})"] * bool(counting.pop("phrases")),
        *["corpus = corpus.with_phrases()"] * counting.pop("find_phrases"),
        _call("counts = sl.count", "corpus", *_named(counting)),
    ]


def _reading(source: str | OwnText) -> str:
    """The line that makes a text's `corpus`, or a table's `counts`."""
    name = "corpus" if has_text(source) else "counts"
    if isinstance(source, str):
        return f"{name} = sl.load_sample({source!r})"
    if sample := source.options.get("sample"):
        return f"{name} = sl.load_sample({sample!r})"
    if not has_text(source):
        return "# Run this beside your file.\n" + _call(
            "counts = sl.read_counts", repr(source.files[0]), *_named(source.options)
        )
    return "# Run this beside your files. Save pasted text under the name below.\n" + _call(
        "corpus = sl.read_corpus", repr(list(source.files)), *_named(source.options)
    )


def _named(arguments: dict[str, Any]) -> list[str]:
    return [f"{name}={value!r}" for name, value in arguments.items()]


def _call(head: str, *arguments: str) -> str:
    line = f"{head}({', '.join(arguments)})"
    if len(line) <= WIDTH:
        return line
    return f"{head}(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"
