"""The button that saves the present view as slides."""

import sgnslab as sl
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.panels import downloads
from sgnslab_explorer.app.state import params
from sgnslab_explorer.app.state.settings import Settings
from sgnslab_explorer.site.editions import slides_html


def button(settings: Settings, counts: sl.Counts | None) -> None:
    """Nothing is fitted or drawn for the file until the click."""
    words, cell, word = params.WORDS.get(), params.CELL.get(), params.FOCUS.get()
    method = params.MAP.get()

    def build() -> str:
        counted = stages.cells(settings).counts
        index = counted.index
        pair = [*index.known(cell[:1]), *counted.context_index.known(cell[1:])]
        return slides_html(
            stages.IN_JOB,
            settings,
            source=settings.title,
            method=method,
            words=list(dict.fromkeys(index.known(words))),
            cell=pair if len(pair) == 2 else (),
            word="".join(index.known(word)),
        )

    downloads.button(
        "Save as slides",
        "talk.html",
        lambda: build().encode(),
        help="One HTML file with the formulas, the heatmaps and the map. It needs no network.",
        width="stretch",
        disabled=counts is None,
    )
