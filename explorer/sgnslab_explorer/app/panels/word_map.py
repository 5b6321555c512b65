"""A map's places, with PCA standing in until UMAP is ready, and the table that goes beside it."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab.views import maps, palette
from sgnslab.views.data import Data
from sgnslab_explorer.app.compute import word_stages
from sgnslab_explorer.app.compute.maps import Layout
from sgnslab_explorer.app.jobs import Work
from sgnslab_explorer.app.messages import in_app_words
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.common import switch, table
from sgnslab_explorer.app.state import params
from sgnslab_explorer.app.state.settings import MAP_METHODS, MapOptions, Settings


def add_places(
    view: Data,
    model: sl.Model,
    layout_by: Callable[[str], Work[Layout]],
    groups: Work[pd.Series],
    options: MapOptions,
    *,
    anchor: Work[Layout],
    **marked: Any,
) -> None:
    """Give a view its map, if that is ready. Until the `anchor` map is, any wait may be long."""
    method = options.method
    try:
        layout = waiting.peek(layout_by(method), patient=method == "pca")
        # A view that has had the anchor's map glides on its previews meanwhile.
        if layout is None and not waiting.finished(anchor):
            layout = waiting.peek(layout_by(method := "pca"))
        named = waiting.peek(groups)
    except sl.InputError as error:
        view["problem"], view["waiting"]["map"] = in_app_words(error), ""
        return
    if layout is None or named is None:
        return
    caption = maps.caption(method, len(layout.points), layout.kept)
    if method == options.method:
        del view["waiting"]["map"]
    else:
        caption = f"PCA of {len(layout.points):,} words, until the UMAP map is ready."
    basis = f"{view['basis']} {method} {options.dims} {options.n_words}"
    view["map"]["places"] = maps.places(
        model, layout.points, named, caption=caption, basis=basis, **marked
    )


def able_to_answer(
    settings: Settings, model: sl.Model, question: Sequence[str]
) -> tuple[sl.Model, str]:
    """The model with a vector for each word of the question, and a note on those that it lacked."""
    outside = tuple(word for word in question if word not in model)
    return (outside and waiting.peek(word_stages.with_outsiders(settings, outside))) or (model, "")


def method_switch() -> None:
    switch("Method", {method: method.upper() for method in MAP_METHODS}, params.MAP)


def nearest_table(title: str, cosines: pd.Series, key: str) -> None:
    """Words with a bar for each one's cosine."""
    st.subheader(title, anchor=False)
    bar = st.column_config.ProgressColumn(
        format="%.2f", min_value=0, max_value=1, color=palette.BLUE, width=110
    )
    table(cosines.reset_index(), f"{key}-nearest", hide_index=True, column_config={"cosine": bar})
