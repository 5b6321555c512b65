"""The word map, with PCA standing in until UMAP is ready, and the table that goes beside it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab.figures import style
from sgnslab.figures.maps import word_map
from sgnslab_explorer.compute import maps, stages, umap_worker
from sgnslab_explorer.jobs import Work
from sgnslab_explorer.panels import waiting
from sgnslab_explorer.panels.common import chart, quick_chart, switch, table
from sgnslab_explorer.state import params
from sgnslab_explorer.state.settings import MAP_METHODS, N_WORDS, Settings


def prepare(settings: Settings) -> None:
    """Begin the fit, so that it runs while the figures above the map are made."""
    waiting.start(stages.model(settings))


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
    """Draw a view's map. `look` goes to the figure; a click picks a word."""
    settings = settings.for_fit
    model = waiting.ready(stages.model(settings))
    if model is None:
        return
    marked = {*look.get("focus", ()), *look.get("related", ())}
    marked.update(word for arrow in look.get("arrows", ()) for word in arrow)
    keep = maps.beyond(model, marked, n_words)

    def pick(word: str) -> None:
        params.FOCUS.set((word,))
        params.ANALOGY.set(())

    draw(
        lambda by: stages.layout(settings, by, dims, n_words, keep),
        stages.groups(settings.map_anchor, n_words),
        key,
        method=method,
        on_pick=pick if dims == 2 else None,
        remark="" if brief else " Words in like company lie close.",
        **look,
    )


def draw(
    layout_by: Callable[[str], Work[pd.DataFrame]],
    groups: Work[pd.Series],
    key: str,
    *,
    method: str,
    on_pick: Callable[[str], None] | None,
    remark: str,
    **look: Any,
) -> None:
    """Draw any vectors' map, given the work that lays it out by either method."""
    waiting.start(groups)
    standing_in = method == "umap" and _waits_for_umap(layout_by(method))
    layout = waiting.ready(layout_by("pca" if standing_in else method))
    if layout is None or (colors := waiting.ready(groups)) is None:
        return

    def clicked(point: dict[str, Any]) -> None:
        if on_pick and isinstance(word := point.get("customdata"), str):
            on_pick(word)

    figure = word_map(layout, groups=colors, **look)
    is_svg = figure.data[0].type == "scatter"
    show_figure = partial(quick_chart, width=look["width"]) if is_svg else chart
    show_figure(figure, key, on_click=clicked if on_pick else None)
    name, wait = ("PCA", ", while UMAP warms up") if standing_in else (method.upper(), "")
    st.caption(f"**{name}** of {len(layout):,} words{wait}.{remark}")


def method_switch() -> None:
    switch("Method", {method: method.upper() for method in MAP_METHODS}, params.MAP)


def nearest_table(title: str, cosines: pd.Series, key: str) -> None:
    """Words with a bar for each one's cosine."""
    st.subheader(title, anchor=False)
    bar = st.column_config.ProgressColumn(
        format="%.2f", min_value=0, max_value=1, color=style.BLUE, width=110
    )
    table(cosines.reset_index(), f"{key}-nearest", hide_index=True, column_config={"cosine": bar})


def _waits_for_umap(layout: Work[pd.DataFrame]) -> bool:
    if umap_worker.is_warm():
        return False
    try:
        return waiting.peek(layout, patient=False) is None
    except sl.InputError:
        return False
