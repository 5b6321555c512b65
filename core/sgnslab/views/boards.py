"""A board is a live view of one fit. Each kind is declared here, once for every host.

The browser is sent only the declaration. `js/board.js` then asks for the parts that it names, and
`provider.py` makes them.
"""

from dataclasses import dataclass, field, replace

from sgnslab.text.vocabulary import TEXT_NAMES
from sgnslab.views import data, wording
from sgnslab.views.data import Data
from sgnslab.views.nouns import Names, renamed
from sgnslab.views.settings import MapOptions

# Each part, and the parts of the state on which it depends.
PARTS = {
    "heatmaps": ("words",),
    "fit": ("k", "dim", "words"),
    "pair": ("k", "dim", "words", "cell"),
    "map": ("k", "dim", "words", "cell", "word", "analogy"),
    "draft_map": ("k", "dim", "words", "cell", "word", "analogy"),
    "k_previews": ("dim", "words"),
    "dim_previews": ("words",),
}
PREVIEWS = ("k_previews", "dim_previews")


@dataclass(frozen=True)
class Board:
    layout: str  # a class of `js/view.css`
    parts: tuple[str, ...]
    offers: tuple[str, ...] = ()  # the parts of the state that a gesture may change
    quantities: tuple[str, ...] = ()  # of the heatmaps; none gives the three of the paper's claim
    is_brief: bool = False  # no formulas or notes, and a map that marks one word and stays still
    words: tuple[str, ...] = ()  # until the visitor chooses some; none gives a few topics
    for_a_room: bool = False  # fewer of those, so that they can be read from the back
    whole: str = ""  # "frequency" or "topic" shows the commonest words, in that order
    passages: int = 3  # of a traced cell
    always_traced: bool = False
    map: MapOptions = field(default_factory=MapOptions)
    map_title: str = ""
    color: str = ""  # a column of the provider's table; none gives any longitude, or else clusters
    shows_geography: bool = False  # the real map beside the fitted one, if the table has one
    lists_answers: bool = False
    added: tuple[tuple[str, tuple[float, ...]], ...] = ()  # more vectors to mark, with their names
    arrows: tuple[tuple[str, str], ...] = ()  # between those

    def without(self, *parts: str) -> "Board":
        return replace(self, parts=tuple(part for part in self.parts if part not in parts))

    def sent(self, series: str, height: int, *, uses_k: bool, names: Names = TEXT_NAMES) -> Data:
        """What the browser is sent. `series` names all that decides the parts, but the state."""
        needless = {"draft_map": self.map.method == "pca", "k_previews": not uses_k}
        parts = {name: PARTS[name] for name in self.parts if not needless.get(name)}
        shown = {"title": renamed(self.map_title, names), "still": self.is_brief}
        return data.view(self.layout, height, series=series, offers=self.offers) | {
            "kind": "board",
            "objective": {"uses_k": uses_k, "shifts": False},
            "details": {"parts": parts},
            "words": wording.words(names),
            **({"map": shown | {"geography": self.shows_geography}} if "map" in parts else {}),
        }


EXPLORE = Board(
    "explore",
    ("heatmaps", "map", "draft_map", "fit", "pair", *PREVIEWS),
    offers=("cell", "word", "words", "map_camera", "matrix_camera"),
    map_title="4 · Word vectors",
)
MAP = Board(
    "single",
    ("map", "draft_map", *PREVIEWS),
    offers=("word", "words", "map_camera"),
    shows_geography=True,
    lists_answers=True,
)
MATRIX = Board(
    "traced",
    ("heatmaps", "fit", "pair", *PREVIEWS),
    offers=("cell", "matrix_camera"),
    passages=6,
    always_traced=True,
)
SMALL_MAP = Board("single", ("map", "draft_map"), offers=("word",))
SMALL_MATRIX = Board("single", ("heatmaps", "fit"), is_brief=True)
