"""The two things that are published: a whole site, and three slides."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sgnslab._warnings import warn
from sgnslab.cells import Cells
from sgnslab.diagnostics.telling_words import telling_contexts
from sgnslab.views import refits
from sgnslab.views.nouns import renamed
from sgnslab.views.refits import Refitter
from sgnslab.views.settings import N_WORDS, FitSettings
from sgnslab_explorer import links
from sgnslab_explorer.lesson import talks
from sgnslab_explorer.lesson.outline import STEPS
from sgnslab_explorer.lesson.screens import PREFIX
from sgnslab_explorer.lesson.talks import Beat, Talk
from sgnslab_explorer.site import files, wording
from sgnslab_explorer.site.parts import DIMS, KS, Site

OF_WORDS = ("word", "words", "cell", "analogy")
FOLLOWED = (
    *OF_WORDS,
    *links.CAMERAS,
    "k",
    "dim",
    "objective",
    "map_color",
    "step",
    "only",
    "theme",
)


def whole_site(
    fits: Refitter,
    settings: FitSettings,
    *,
    words: Sequence[str] = (),
    talk: Talk = (),
    is_small: bool = False,
    **site: Any,
) -> Site:
    """A site that opens on these settings. A small one has only their own objective."""
    stored = {"k": list(KS), "dim": list(DIMS)}
    for beat in talk:
        for name, text in beat.query:
            if name in stored:
                with suppress(ValueError):
                    stored[name].append(links.PARAMETERS[name].read(text))
            if name not in _followed(beat):
                warn(
                    f"A site cannot change {name} there, "
                    f"so the beat {beat.title!r} is shown without it."
                )
    cells = fits.cells(settings)
    built_in = {name: _for_this_text(talks.named(name), cells) for name in talks.NAMED}
    site |= {"objectives": ()} if is_small else {}
    site["words"] = words or fits.get(refits.opening_words, settings.map_anchor)
    own = {talks.OWN: talk} if talk else {}
    return Site(fits, settings, ks=stored["k"], dims=stored["dim"], talks=own | built_in, **site)


def slides_html(
    fits: Refitter,
    settings: FitSettings,
    *,
    source: str,
    method: str,
    words: Sequence[str] = (),
    cell: Sequence[str] = (),
    word: str = "",
) -> str:
    """Three slides in one page: the proof, Explore and the map, with real fits at several k.

    The `cell` and the `word` open marked.
    """
    words = words or fits.get(refits.opening_words, settings.map_anchor)
    cells = fits.cells(settings)
    is_traced = cell and cell[0] in words and cell[-1] in telling_contexts(cells, words)
    is_mapped = word in cells.words[:N_WORDS]
    slides = (
        Beat("The identity", "learn", (("step", "8"),)),
        Beat("The matrices", "explore", (("cell", links.join_words(cell)),) if is_traced else ()),
        Beat(
            renamed("The word map", cells.counts.names),
            "map",
            (("word", word),) if is_mapped else (),
        ),
    )
    site = Site(
        fits,
        settings,
        title=source,
        source=source,
        method=method,
        words=words,
        objectives=(),
        dims=(),
        n_chosen=0,
        offers_colors=False,
        n_searched=N_WORDS,
        pages=("learn", "explore", "map"),
        steps=(8,),
        talks={talks.OWN: slides},
        opens_talk=talks.OWN,
    )
    return files.one_page(site)


def _followed(beat: Beat) -> list[str]:
    """The parameters that a site obeys. It stores a step only at the values of its own control."""
    if beat.page == "playground":
        return [*FOLLOWED, *links.OF_PLAYGROUND.values()]
    controls = {str(number): step.CONTROL for number, step in STEPS.items()}
    control = beat.page == "learn" and controls.get(dict(beat.query).get("step", "1"))
    return [*FOLLOWED, PREFIX + control] if control else [*FOLLOWED]


def _for_this_text(talk: Talk, cells: Cells) -> Talk:
    """A built-in talk, without the pages that a site lacks and the words that this text lacks."""
    talk = tuple(beat for beat in talk if beat.page in wording.PAGES)
    if cells.counts.is_table:
        kept = (beat for beat in talk if not {"cell", "analogy"} & dict(beat.query).keys())
        talk = tuple(replace(b, title=b.title.replace("Real text", "Real data")) for b in kept)

    def is_known(name: str, text: str) -> bool:
        if name not in OF_WORDS:
            return True
        return not cells.counts.is_table and all(w in cells.counts.index for w in text.split())

    return tuple(replace(b, query=tuple(each for each in b.query if is_known(*each))) for b in talk)
