"""The parameters of a link, as plain data. The app and a published site both read links by them.

`app/state/url.py` ties them to Streamlit, and `site/js/link.js` is sent them. A parameter that
only one of the app's pages has may be made beside that page, with the same functions.
"""

import math
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from sgnslab._kernels.windows import WINDOW_WEIGHTS
from sgnslab.cells import NOISES
from sgnslab.objectives import OBJECTIVES
from sgnslab.solvers import SOLVERS
from sgnslab.views import playgrounds
from sgnslab.views.data import LARGEST_DIM
from sgnslab.views.scales import LARGEST_K
from sgnslab.views.settings import MAP_METHODS, N_WORDS, FitSettings
from sgnslab_explorer.lesson.outline import CONTROLS, STEPS
from sgnslab_explorer.lesson.screens import PREFIX
from sgnslab_explorer.lesson.talks import MOST_BEATS
from sgnslab_explorer.lesson.text import SENTENCES, Choices

MAX_VOCAB, MAX_WORDS = 10_000, 60


def split_words(text: str) -> tuple[str, ...]:
    """Spaces part the words of a list, except within quotes, as in `views/js/lists.js`."""
    found = re.findall(r'"((?:[^"]|"")+)"(?!\S)|(\S+)', text)
    return tuple(bare or quoted.replace('""', '"') for quoted, bare in found)


def join_words(words: Iterable[str]) -> str:
    return " ".join(
        '"{}"'.format(word.replace('"', '""')) if re.search(r'[\s"]', word) else word
        for word in words
    )


@dataclass(frozen=True)
class Parameter:
    """`low` and `high` bound a number, or else how many words or characters there are."""

    name: str
    kind: Literal["choice", "integer", "number", "text", "words", "camera"]
    default: Any
    values: tuple[Any, ...] = ()  # of a choice; or how many numbers a camera may have
    low: float = 0
    high: float = 10**6

    def read(self, text: str) -> Any:
        """Raises ValueError for text that is not a value of it."""
        value: Any
        match self.kind:
            case "choice":
                return self.values[[*map(self.write, self.values)].index(text.lower())]
            case "camera":  # x, y and zoom, and then any angles
                value = tuple(map(float, text.split()))
                is_valid = len(value) in self.values and all(map(math.isfinite, value))
                is_valid = is_valid and value[2] > 0
            case "integer" | "number":
                value = int(text) if self.kind == "integer" else float(text)
                is_valid = self.low <= value <= self.high
            case "text" | "words":
                value = text if self.kind == "text" else split_words(text)
                if self.kind == "words" and self.high == 1 and value:
                    value = (text.strip(),)  # a phrase, or a label with spaces
                is_valid = self.low <= len(value) <= self.high
        if not is_valid:
            raise ValueError(text)
        return value

    def write(self, value: Any) -> str:
        if self.kind == "camera":
            return " ".join(str(each).removesuffix(".0") for each in value)
        if self.kind == "words":
            return " ".join(value) if self.high == 1 else join_words(value)
        return str(value).lower() if self.kind == "choice" else str(value)


def choice(name: str, values: Iterable[Any], default: Any) -> Parameter:
    return Parameter(name, "choice", default, tuple(values))


def number(name: str, kind: type, low: float, high: float, default: Any) -> Parameter:
    return Parameter(name, "integer" if kind is int else "number", default, low=low, high=high)


def words(name: str, lengths: Collection[int]) -> Parameter:
    return Parameter(name, "words", (), low=min(lengths), high=max(lengths))


def switch(name: str, *, default: bool = False) -> Parameter:
    return choice(name, [True, False], default)


_COUNTING = (
    Parameter("corpus", "text", "sotu"),  # a sample's name, or an upload's token
    number("window", int, 1, 15, 5),
    choice("window_weights", WINDOW_WEIGHTS, "dynamic"),
    number("max_vocab", int, 2, MAX_VOCAB, 3000),
    number("min_count", int, 1, 10**6, None),
    choice("subsample", ["auto", None, 1e-2, 1e-3, 1e-4, 1e-5], "auto"),
    words("phrases", range(1, 200)),
    switch("find_phrases"),
)
_FITTING = (
    number("k", int, 1, LARGEST_K, FitSettings.k),
    number("smoothing", float, 0, 1, FitSettings.smoothing),
    choice("noise", NOISES, FitSettings.noise),
    choice("objective", OBJECTIVES, FitSettings.objective),
    choice("solver", sorted({name for names in SOLVERS.values() for name in names}), None),
    number("dim", int, 1, LARGEST_DIM, FitSettings.dim),
    number("ridge", float, 0, 1e4, FitSettings.ridge),
    number("seed", int, 0, 9999, FitSettings.seed),
    choice("biases", [True, False], None),  # None is the objective's own: on for GloVe alone
)
_BOARDS = (
    words("words", range(1, MAX_WORDS + 1)),
    words("cell", [2]),
    words("word", [1]),
    words("analogy", range(1, MAX_WORDS + 1)),  # the map says that it takes three
    Parameter("map_camera", "camera", (), (3, 5)),
    Parameter("matrix_camera", "camera", (), (3,)),
    choice("map", MAP_METHODS, "umap"),
    Parameter("map_color", "text", ""),  # see `Board.color`
    choice("map_dims", [2, 3], 2),
    choice("map_words", [300, N_WORDS, 3000, MAX_VOCAB], N_WORDS),
    Parameter("pinned", "text", None),  # the pinned view's settings, as a query of their own
)
_LESSON = (
    number("step", int, 1, len(STEPS), 1),
    Parameter("text", "text", SENTENCES, high=playgrounds.MOST_CHARACTERS),
    choice("source", ["sentences", "corpus"], "sentences"),
    *(
        choice(PREFIX + name, values, getattr(Choices, name))
        for name, (_, _, values) in CONTROLS.items()
        if values
    ),
    words(PREFIX + "word", [1]),
    number(PREFIX + "ridge", float, 0, max(playgrounds.RIDGES), playgrounds.START["ridge"]),
    switch(PREFIX + "weighted", default=True),
    choice(PREFIX + "update", playgrounds.CONTROLS["update"]["values"], "whole"),
)
_TALKS = (
    switch("present"),
    Parameter("talk", "text", ""),  # a name or an upload's token; the tour has none
    number("beat", int, 1, MOST_BEATS, 1),
)
_SITES = (
    switch("embed"),
    choice("only", ["responses", "weights", "predicted"], ""),
    choice("theme", ["light", "dark"], ""),
)

PARAMETERS = {p.name: p for p in (*_COUNTING, *_FITTING, *_BOARDS, *_LESSON, *_TALKS, *_SITES)}
OF_A_MODEL = tuple(each.name for each in (*_COUNTING, *_FITTING))
# A change of these alone replaces its entry in the browser's history, so that Back skips it.
CAMERAS = tuple(name for name, each in PARAMETERS.items() if each.kind == "camera")
# The playground's, by their names in its state. It shares the first three with the lesson.
OF_PLAYGROUND = {"text": "text"} | {
    name: PREFIX + name for name in ("k", "window", "ridge", "weighted", "update")
}
