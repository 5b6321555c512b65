"""The button that saves the present view as slides."""

from functools import partial

import sgnslab as sl
from sgnslab_explorer.app.compute import maps, stages
from sgnslab_explorer.app.panels import downloads
from sgnslab_explorer.app.state import params
from sgnslab_explorer.app.state.settings import MapOptions, Settings
from sgnslab_explorer.app.state.uploads import title_of
from sgnslab_explorer.site.editions import slides_html


def button(settings: Settings, counts: sl.Counts | None) -> None:
    """Nothing is fitted or drawn for the file until the click."""
    source = title_of(settings.counting.corpus)
    words, cell = (
        params.known_words(param, counts) if counts else () for param in (params.WORDS, params.CELL)
    )
    focus = params.FOCUS.get()
    method = params.MAP.get()

    def build() -> str:
        cells, fitted = stages.cells(settings), settings.for_fit
        model = stages.model(settings).result()
        layout = stages.layout(fitted, MapOptions(method)).result().points
        return slides_html(
            cells,
            model,
            layout,
            source=source,
            method=method,
            words=list(dict.fromkeys(words)) or stages.opening_words(settings.counting).result(),
            chosen=(cell[0], cell[1]) if cell else None,
            focus=[word for word in focus if word in layout.index],
            lay_out=partial(maps.project, method=method),
        )

    downloads.button(
        "Save as slides",
        "talk.html",
        lambda: build().encode(),
        help="One HTML file with the formulas, the heatmaps and the map. It needs no network.",
        width="stretch",
        disabled=counts is None,
    )
