"""The two things that are published: a whole site, and three slides."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from sgnslab.cells import Cells
from sgnslab.diagnostics.telling_words import telling_words
from sgnslab.errors import warn
from sgnslab.model import Model
from sgnslab.projection import project
from sgnslab.views.data import LARGEST_DIM
from sgnslab.views.scales import LARGEST_K
from sgnslab_explorer.lesson import talks
from sgnslab_explorer.lesson.talks import Beat, Talk
from sgnslab_explorer.site import files
from sgnslab_explorer.site.grid import DIMS, KS, Grid
from sgnslab_explorer.site.parts import Site

LayOut = Callable[..., pd.DataFrame]

OF_WORDS = ("word", "words", "cell", "analogy")
FOLLOWED = (*OF_WORDS, "k", "dim", "objective", "step")  # with those that begin "lesson_"


def whole_site(
    cells: Cells,
    model: Model,
    lay_out: LayOut,
    *,
    talk: Talk = (),
    is_small: bool = False,
    **site: Any,
) -> Site:
    """A site around `model`. A small one has only the model's own objective."""
    ks, dims = list(KS), list(DIMS)
    for beat in talk:
        for name, text in beat.query:
            with suppress(ValueError):
                ks += [int(text)] if name == "k" and 1 <= int(text) <= LARGEST_K else []
                dims += [int(text)] if name == "dim" and 1 <= int(text) <= LARGEST_DIM else []
            is_followed = name in FOLLOWED or name.startswith("lesson_")
            if not is_followed and (name, beat.page) != ("text", "playground"):
                warn(
                    f"A site cannot change {name}, so the beat {beat.title!r} is shown without it."
                )
    grid = Grid(cells, model, lay_out, ks=ks, dims=dims)
    built_in = {name: _for_this_text(talks.named(name), cells) for name in talks.NAMED}
    site.setdefault("words", telling_words(cells.counts, topic_size=4))
    own = {"own": talk} if talk else {}
    return Site(replace(grid, objectives=()) if is_small else grid, talks=own | built_in, **site)


def slides_html(
    cells: Cells,
    model: Model,
    layout: pd.DataFrame,
    *,
    source: str,
    method: str,
    words: Sequence[str],
    groups: object = None,
    chosen: tuple[str, str] | None = None,
    focus: Iterable[str] = (),
    lay_out: LayOut | None = None,
) -> str:
    """Three slides in one page: the proof, Explore and the map, with real fits at several k.

    `layout` is the model's map by `method`. The `chosen` cell and a word in `focus` open marked.
    `groups` is accepted for older programs, and not used: the map finds its own regions.
    """
    others = lay_out or partial(project, method=method)

    def each_map(fitted: Model, **options: Any) -> pd.DataFrame:
        return layout if fitted is model else others(fitted, keep=list(layout.index), **options)

    words = [cells.words[w] for w in cells.counts.index.rows(words)]
    cell = (("cell", " ".join(chosen)),) if chosen and set(chosen) <= set(words) else ()
    slides = (
        Beat("The identity", "learn", (("step", "8"),)),
        Beat("The matrices", "explore", cell),
        Beat("The word map", "map", tuple(("word", word) for word in list(focus)[:1])),
    )
    site = Site(
        Grid(cells, model, each_map, objectives=(), dims=()),
        title=source,
        source=source,
        method=method,
        words=words,
        n_chosen=0,
        n_searched=len(layout),
        pages=("explore", "map"),
        steps=(8,),
        talks={"own": slides},
        opening={"present": "true", "talk": "own"},
    )
    return files.one_page(site)


def _for_this_text(talk: Talk, cells: Cells) -> Talk:
    """A built-in talk, without the words that this text lacks."""

    def is_known(name: str, text: str) -> bool:
        return name not in OF_WORDS or all(word in cells.counts.index for word in text.split())

    return tuple(replace(b, query=tuple(each for each in b.query if is_known(*each))) for b in talk)
