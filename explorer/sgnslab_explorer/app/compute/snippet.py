"""Python that repeats, with the library alone, what `stages` does to fit a view."""

from typing import Any

from sgnslab.views.refits import starts_from_anchor
from sgnslab.views.settings import ANCHOR_K
from sgnslab_explorer.app.state.settings import Settings
from sgnslab_explorer.app.state.uploads import OwnText

WIDTH = 88


def snippet(settings: Settings, n_words: int) -> str:
    """A script that leaves the view's fit in `model`. `n_words` is the size of the vocabulary."""
    if settings.saved_model:
        return (
            'import sgnslab as sl\n\nmodel = sl.load_model("model.npz")\n'
            "vectors = model.word_vectors\n"
        )
    settings = settings.for_fit
    counting = dict(vars(settings.counting))
    noise = {"smoothing": settings.smoothing, "noise": settings.noise}
    fitting = {
        "objective": settings.objective,
        "solver": settings.solver,
        "dim": settings.dim and min(settings.dim, n_words),
        "ridge": settings.ridge,
        "seed": settings.seed,
        "options": dict(settings.options) or None,
    }
    fitting = {name: value for name, value in fitting.items() if value is not None}
    phrases = [phrase.replace("_", " ") for phrase in counting["phrases"]]
    lines = [
        "import sgnslab as sl\n",
        _reading(counting.pop("corpus")),
        *[f"corpus = corpus.with_phrases({phrases!r})"] * bool(counting.pop("phrases")),
        *["corpus = corpus.with_phrases()"] * counting.pop("find_phrases"),
        _call("counts = sl.count", "corpus", *_named(counting)),
        _call("cells = sl.Cells", "counts", f"k={settings.k}", *_named(noise)),
    ]
    if settings.solver == "sampled":
        lines.append("# On a large vocabulary this solver's threads race, so no two runs agree.")
    start = []
    if starts_from_anchor(settings, n_words):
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


def _reading(source: str | OwnText) -> str:
    if isinstance(source, str):
        return f"corpus = sl.load_sample({source!r})"
    if sample := source.corpus.reading.get("sample"):
        return f"corpus = sl.load_sample({sample!r})"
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
