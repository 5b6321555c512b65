"""A talk is a list of views. In a file, each line is a link, which may follow a title."""

from collections.abc import Collection
from dataclasses import dataclass
from importlib.resources import files
from urllib.parse import parse_qsl, urlsplit

from sgnslab.errors import InputError
from sgnslab_explorer.lesson.outline import STEPS

NAMED = ("class", "demo")
MOST_BEATS = 200
OF_A_TALK = ("present", "talk", "beat")  # the parts of a link that say where in a talk it is


@dataclass(frozen=True)
class Beat:
    title: str
    page: str  # in lower case
    query: tuple[tuple[str, str], ...] = ()


Talk = tuple[Beat, ...]

# What "Present" shows. Unlike other talks, it keeps the speaker's settings from beat to beat.
TOUR: Talk = (
    Beat("Explore", "explore"),
    *(Beat(step.SHORT, "learn", (("step", str(number)),)) for number, step in STEPS.items()),
    Beat("Map", "map"),
)


def named(name: str) -> Talk:
    text = files(__name__).joinpath(f"{name}.txt").read_text(encoding="utf-8")
    return parse(text, ("explore", "learn", "map"))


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


def pages_of(talk: Talk) -> dict[str, object]:
    """What `views/js/pager.js` is sent."""
    items = [{"value": i, "label": f"{i} · {beat.title}"} for i, beat in enumerate(talk, 1)]
    return {"name": "beat", "label": "Beat", "items": items}


def _title(page: str, query: dict[str, str]) -> str:
    steps = {str(number): step.SHORT for number, step in STEPS.items()}
    return steps.get(query.get("step", "1"), "Learn") if page == "learn" else page.capitalize()
