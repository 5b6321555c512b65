"""The settings that a page shows, and their cells."""

import sgnslab as sl
from sgnslab.text.vocabulary import TEXT_NAMES
from sgnslab.views.nouns import Names, renamed
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.messages import markdown_text
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.state import params
from sgnslab_explorer.app.state.settings import Settings


def ready_cells(settings: Settings) -> sl.Cells | None:
    """The cells, or None with progress or an error drawn in their place."""
    counts = waiting.ready(stages.counts(settings.counting))
    return None if counts is None else settings.cells(counts)


def describe(settings: Settings, cells: sl.Cells) -> str:
    """A fit in a few words."""
    dim = settings.dim_for(cells.counts.max_dim)
    return settings.configured(cells).describe(settings.k, dim)


def present_names() -> Names:
    """What the present corpus calls a row and a column."""
    source = params.CORPUS.get()
    return TEXT_NAMES if params.has_text() else stages.corpus(source).result().names


def in_own_names(sentence: str) -> str:
    """Plain text about words and contexts, as Markdown about the present rows and columns."""
    return sentence if params.has_text() else markdown_text(renamed(sentence, present_names()))


def shape_of(counts: sl.Counts) -> str:
    """Such as "3,000 words", or "303 origins × 304 destinations"."""
    sides = "{:,} words" if counts.has_text or counts.is_symmetric else "{:,} words × {:,} contexts"
    return renamed(sides.format(*counts.shape), counts.names)


def views() -> dict[str, Settings]:
    """The present settings as "Now", after the pinned ones if there are any."""
    pinned = params.pinned()
    return ({"Pinned": pinned} if pinned else {}) | {"Now": params.settings()}
