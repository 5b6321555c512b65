"""The word map, with PCA standing in until UMAP is ready."""

from typing import Any

import streamlit as st

import sgnslab as sl
from sgnslab.figures.maps import word_map
from sgnslab_explorer import params, stages, umap_worker, waiting
from sgnslab_explorer.panels.common import chart
from sgnslab_explorer.settings import Settings

N_WORDS = 1000


def show(
    settings: Settings,
    key: str,
    *,
    method: str = "umap",
    dims: int = 2,
    n_words: int = N_WORDS,
    brief: bool = False,
    **look: Any,
) -> None:
    """Draw the map and say how it was made. `look` goes to the figure; a click picks a word."""
    settings = settings.for_fit
    model = waiting.ready(stages.model(settings))
    if model is None:
        return
    marked = {*look.get("focus", ()), *look.get("related", ())}
    marked.update(word for arrow in look.get("arrows", ()) for word in arrow)
    keep = tuple(sorted(word for word in marked if model.index.row(word) >= n_words))
    wanted = stages.layout(settings, method, dims, n_words, keep)
    groups = stages.groups(settings.map_anchor, n_words)
    waiting.start(groups)

    standing_in = needs_stand_in(method, wanted)
    layout = waiting.ready(
        stages.layout(settings, "pca", dims, n_words, keep) if standing_in else wanted
    )
    if layout is None or (colors := waiting.ready(groups)) is None:
        return

    def pick(point: dict[str, Any]) -> None:
        if isinstance(word := point.get("customdata"), str):
            params.FOCUS.set((word,))
            params.ANALOGY.set(())

    chart(word_map(layout, groups=colors, **look), key, on_click=pick if dims == 2 else None)
    name, wait = ("PCA", ", while UMAP warms up") if standing_in else (method.upper(), "")
    lesson = "" if brief else " Words in like company lie close."
    st.caption(f"**{name}** of {len(layout):,} words{wait}.{lesson}")


def needs_stand_in(method: str, work: Any) -> bool:
    """Whether this layout still waits for UMAP to warm up, so that PCA should be shown."""
    if method != "umap" or umap_worker.is_warm():
        return False
    try:
        return waiting.peek(work, patient=False) is None
    except sl.InputError:
        return False
