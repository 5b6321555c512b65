"""The settings that a page shows, and their cells."""

import sgnslab as sl
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.state import params
from sgnslab_explorer.app.state.settings import Settings


def ready_cells(settings: Settings) -> sl.Cells | None:
    """The cells, or None with progress or an error drawn in their place."""
    counts = waiting.ready(stages.counts(settings.counting))
    return None if counts is None else settings.cells(counts)


def describe(settings: Settings, cells: sl.Cells) -> str:
    """A fit in a few words."""
    dim = settings.dim_for(len(cells.words))
    return settings.configured(cells).describe(settings.k, dim)


def views() -> dict[str, Settings]:
    """The present settings as "Now", after the pinned ones if there are any."""
    pinned = params.pinned()
    return ({"Pinned": pinned} if pinned else {}) | {"Now": params.settings()}
