"""What the word map is sent: its points, their regions, and the words that were asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sgnslab._arrays import Integers
from sgnslab.model import Model
from sgnslab.projection.k_means import clusters
from sgnslab.projection.vectors import directions, nearest
from sgnslab.text.function_words import uninformative_among
from sgnslab.views import geography, matrices, palette
from sgnslab.views.coloring import Coloring
from sgnslab.views.data import Data, pack
from sgnslab.views.nouns import renamed

TOP_CONTEXTS = 5  # that are listed beside a map
HOLLOW = " A hollow dot is a rarer word, drawn beside its nearest."


@dataclass(frozen=True)
class Marks:
    """A word with its neighbours, or an analogy's words with its two arrows."""

    focus: Sequence[str] = ()
    related: Sequence[str] = ()
    arrows: Sequence[tuple[str, str]] = ()


def answer(model: Model, question: Sequence[str]) -> tuple[pd.Series, Marks]:
    """The cosines of one word's neighbours or of an analogy's answers, and what to mark."""
    words = [model.words[w] for w in model.index.rows(question)]
    if len(words) == 1:
        found = model.neighbors(words[0])
        return found, Marks(words, list(found.index))
    a, b, c = words
    found = model.analogy(a, b, c)
    return found, Marks(words, (), [(a, b), (c, found.index[0])] if len(found) else [])


def groups(model: Model, n_words: int) -> pd.Series:
    """The clusters that colour a map: eight, or fewer if they would average under four words."""
    words = model.words[:n_words]
    return clusters(model, words, n=max(1, min(len(palette.CATEGORIES), len(words) // 4)))


def caption(method: str, n_words: int, kept: float | None) -> str:
    said = f"{method.upper()} of {n_words:,} words."
    if kept is None:
        return said
    return f"{said} On average {kept:.0%} of a word's ten nearest neighbours stay nearest here."


def places(
    model: Model,
    layout: pd.DataFrame,
    named: pd.Series,
    *,
    caption: str,
    marks: Marks = Marks(),
    also: Sequence[str] = (),
) -> Data:
    """A model's `layout`, coloured by the groups in `named`.

    Marked words and those in `also` that the layout lacks stand beside their nearest words.
    """
    wanted = [*marks.focus, *marks.related, *(end for pair in marks.arrows for end in pair), *also]
    others = [word for word in dict.fromkeys(wanted) if word not in layout.index]
    words = [*layout.index, *others]
    row = {word: i for i, word in enumerate(words)}
    beside = []
    if others:
        unit = directions(model.word_vectors[model.index.rows(words)])
        beside = nearest(unit[len(layout) :], unit[: len(layout)], min(3, len(layout)))[0].tolist()
    is_hollow = any(word in others for word in wanted[: -len(also) or None])
    codes = pd.Categorical(named.reindex(words))
    return {
        "fit": matrices.fit(model) | {"points": pack(layout)},
        "caption": renamed(caption + HOLLOW * is_hollow, model.names),
        "dims": layout.shape[1],
        "words": words,
        "beside": beside,
        "groups": codes.codes.tolist(),
        "regions": [
            {"color": color, "words": _named_in(name, words)}
            for name, color in zip(codes.categories, palette.CATEGORIES, strict=False)
        ],
        "labels": np.argsort([*map(uninformative_among(words), words)], kind="stable").tolist(),
        "focus": [row[word] for word in marks.focus],
        "related": [row[word] for word in marks.related],
        "arrows": [[row[word] for word in pair] for pair in marks.arrows],
    }


def _named_in(name: str, words: Sequence[str]) -> list[int]:
    """The rows of the words that a cluster's name lists. A label may itself hold a comma."""
    found = [(f", {name}, ".find(f", {word}, "), i) for i, word in enumerate(words)]
    return [i for place, i in sorted(found) if place >= 0]


def colored(coloring: Coloring, rows: Integers) -> Data:
    """What a column's colours change in `places`. Its key replaces the regions' names."""
    key = {"title": coloring.title, "labels": coloring.labels, "is_scale": coloring.is_scale}
    regions = [{"color": color, "words": []} for color in coloring.colors]
    return {"groups": coloring.codes[rows].tolist(), "regions": regions, "key": key}


def real_points(degrees: pd.DataFrame, words: Sequence[str]) -> dict[str, str]:
    """East and north by word, or NaN."""
    return pack(geography.flattened(degrees).reindex(words))
