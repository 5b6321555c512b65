"""The button that saves the present view as slides."""

import streamlit as st

import sgnslab as sl
from sgnslab.publishing.slides import slides_html
from sgnslab_explorer.compute import stages
from sgnslab_explorer.compute.maps import beyond
from sgnslab_explorer.panels.corpora import SAMPLE_TITLES
from sgnslab_explorer.state import params
from sgnslab_explorer.state.settings import N_WORDS, Settings


def button(settings: Settings, counts: sl.Counts | None) -> None:
    """Nothing is fitted or drawn for the file until the click."""
    # Never an upload's token, which would give every reader of the file the whole text.
    source = SAMPLE_TITLES.get(params.corpus_name(), "Your own text")
    words, cell, focus = (
        params.known_words(param, counts) if counts else ()
        for param in (params.WORDS, params.CELL, params.FOCUS)
    )
    method = params.MAP.get()

    # Streamlit calls this on a thread that cannot see the visitor's URL.
    def build() -> str:
        cells, fitted = stages.cells(settings), settings.for_fit
        model = stages.model(settings).result()
        return slides_html(
            cells,
            model,
            stages.layout(fitted, method, 2, N_WORDS, beyond(model, focus)).result(),
            source=source,
            method=method,
            words=list(dict.fromkeys(words)) or stages.opening_words(settings.counting).result(),
            groups=stages.groups(fitted.map_anchor, N_WORDS).result(),
            chosen=(cell[0], cell[1]) if cell else None,
            focus=focus,
        )

    st.download_button(
        "Save as slides",
        build,
        file_name="talk.html",
        mime="text/html",
        icon=":material/download:",
        help="One HTML file with the formulas, the heatmaps and the map. It needs no network.",
        width="stretch",
        on_click="ignore",
        disabled=counts is None,
    )
