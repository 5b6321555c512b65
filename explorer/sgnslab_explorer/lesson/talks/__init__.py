"""A talk is a list of views. In a file, each line is a link, which may follow a title."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from importlib.resources import files
from urllib.parse import parse_qsl, urlsplit

from sgnslab.errors import InputError
from sgnslab_explorer.lesson.outline import STEPS

NAMED = ("class", "demo", "seminar")
TITLES = {
    "": "From here",
    "class": "The 50-minute class",
    "demo": "The 5-minute demo",
    "seminar": "The two-hour seminar",
}
OWN = "own"  # on a site, the name of the talk that it was published with
MOST_BEATS = 200
OF_A_TALK = ("present", "talk", "beat")  # the parts of a link that say where in a talk it is


@dataclass(frozen=True)
class Beat:
    title: str
    page: str  # in lower case
    query: tuple[tuple[str, str], ...] = ()


Talk = tuple[Beat, ...]


@dataclass(frozen=True)
class Turn:
    page: str
    query: dict[str, str]  # what a turn to this beat puts in the link
    marks: dict[str, str]  # a link is at this beat if it has these values, and this "page"


@dataclass(frozen=True)
class Plan:
    """A talk's rules, as data that the app and a site both follow."""

    title: str
    keeps: tuple[str, ...] | None  # the parameters that outlast a turn, or None for all
    turns: list[Turn]
    pages: dict[str, object]  # what `views/js/pager.js` is sent

    def beat(self, link: Mapping[str, str]) -> int | None:
        """The beat, from 1, that a link is at."""
        marked = (i for i, turn in enumerate(self.turns, 1) if turn.marks.items() <= link.items())
        return next(marked, None)

    def query_at(self, beat: int, query: Mapping[str, str]) -> dict[str, str]:
        """What a turn to this beat makes of a link's query."""
        kept = {n: text for n, text in query.items() if self.keeps is None or n in self.keeps}
        return kept | self.turns[beat - 1].query


# The talk that has no name.
TOUR: Talk = (
    Beat("Explore", "explore"),
    *(Beat(step.SHORT, "learn", (("step", str(number)),)) for number, step in STEPS.items()),
    Beat("Map", "map"),
)


def named(name: str) -> Talk:
    text = files(__name__).joinpath(f"{name}.txt").read_text(encoding="utf-8")
    return parse(text, ("explore", "learn", "map", "fit"))


def parse(text: str, pages: Collection[str]) -> Talk:
    """Read a talk whose links were copied from the app, or from a published site."""
    beats = []
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        *title, link = line.split()
        wrong = f"Line {number} of the talk must end in a link to one of: {', '.join(pages)}."
        try:
            # A site keeps its page and its settings after "#/".
            parts = urlsplit(link[link.index("#/") + 1 :] if "#/" in link else link)
        except ValueError:
            raise InputError(wrong) from None
        page = parts.path.strip("/").lower() or "explore"
        if "/" not in link or page not in pages:
            raise InputError(f"{wrong} It ends in {link[:60]!r}.")
        query = tuple(pair for pair in parse_qsl(parts.query) if pair[0] not in OF_A_TALK)
        beats.append(Beat(" ".join(title) or _title(page, dict(query)), page, query))
    if not 1 <= len(beats) <= MOST_BEATS:
        raise InputError(f"A talk has 1 to {MOST_BEATS} links, one on each line, not {len(beats)}.")
    return tuple(beats)


def plan(name: str, talk: Talk) -> Plan:
    """The tour keeps the speaker's settings, so the page and the step tell its beats apart.

    Each beat of another talk brings all its own settings, and its number.
    """
    turns = []
    for number, beat in enumerate(talk, 1):
        query, own = dict(beat.query), {"beat": str(number)} if name else {}
        turns.append(Turn(beat.page, query | own, own or query | {"page": beat.page}))
    items = [{"value": i, "label": f"{i} · {beat.title}"} for i, beat in enumerate(talk, 1)]
    return Plan(
        title=TITLES.get(name, "This site's own talk"),
        keeps=("present", "talk", "theme") if name else None,
        turns=turns,
        pages={"name": "beat", "label": "Beat", "items": items},
    )


def _title(page: str, query: dict[str, str]) -> str:
    steps = {str(number): step.SHORT for number, step in STEPS.items()}
    return steps.get(query.get("step", "1"), "Learn") if page == "learn" else page.capitalize()
