"""The app as a host of boards: the browser's requests come as a component's state, and the parts
go back in its data. A part whose jobs have not ended is left out, and the page runs again.
"""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import Any

import streamlit as st

import sgnslab as sl
from sgnslab.objectives import OBJECTIVES
from sgnslab.views import boards, data
from sgnslab.views.boards import Board
from sgnslab.views.provider import Provider
from sgnslab_explorer import links
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.jobs import Work
from sgnslab_explorer.app.messages import in_app_words
from sgnslab_explorer.app.panels import live, map_colors, waiting
from sgnslab_explorer.app.state import params
from sgnslab_explorer.app.state.settings import Settings, VectorSettings


class NotReady(Exception):
    """A part needs a job that has not ended."""


def show(
    board: Board,
    settings: Settings | VectorSettings,
    key: str,
    height: int,
    *,
    follows: Collection[str] = tuple(live.PARAMS),
    setters: live.Setters | None = None,
    **chosen: Any,
) -> None:
    """Draw a board, once its counts are ready. It `follows` those parts of the link's state.

    `chosen` gives any others. A board that does not follow the sliders needs no previews.
    """
    if "k" not in follows:
        board = board.without(*boards.PREVIEWS)
    follows = [name for name in follows if name in board.offers or name not in links.CAMERAS]
    counts, table, own_columns = _ON_PAGE.counts(settings), None, None
    if counts and "map" in board.parts:
        table, own_columns = map_colors.table_for(counts), map_colors.uploaded()
        board = replace(board, color=params.MAP_COLOR.get())
    provider = Provider(_ON_PAGE, settings, board, settings.title, in_app_words, table)
    state = data.state(settings.k, settings.dim_for(counts.max_dim if counts else 10**9))
    state |= {name: live.value_of(name) for name in follows if name not in ("k", "dim")} | chosen
    # A digest, because an upload's name must not reach a saved figure.
    decisive = repr((replace(settings.fit_anchor, dim=None), board, own_columns))
    series = sha256(decisive.encode()).hexdigest()[:12]
    uses_k = counts is not None and OBJECTIVES[settings.objective].uses_k
    labelled: Any = counts or settings.saved_model
    sent = board.sent(series, height, uses_k=uses_k, names=labelled.names)
    needed = {
        name: _key({"part": name, "series": series} | {each: state[each] for each in depends})
        for name, depends in sent["details"]["parts"].items()
    }
    asked = [each.get("key") for each in st.session_state.get(key, {}).get("requests") or ()]
    if not any(series in str(each) for each in asked):
        # A new board lacks everything, and to wait for it to ask would cost a run of the page.
        asked = [each for name, each in needed.items() if name != "draft_map"]
    replies: dict[str, data.Data | None] = {}
    for name, each in needed.items():
        if each in asked:
            replies[each] = None  # it is on its way
            with suppress(NotReady):
                replies[each] = provider.part(name, state)
    live.show(sent, state, key, follows=follows, setters=setters, replies=replies)


def heatmap(quantity: str, settings: Settings, words: list[str], key: str, height: int) -> None:
    """One heatmap at settings that the sliders do not move."""
    board = replace(boards.SMALL_MATRIX, quantities=(quantity,), words=tuple(words))
    show(board if quantity == "fitted" else board.without("fit"), settings, key, height, follows=())


def shown_words(settings: Settings, counts: sl.Counts) -> list[str] | None:
    """The visitor's words, or else ones that make a telling picture."""
    chosen = list(dict.fromkeys(params.known_words(params.WORDS, counts)))
    return chosen or waiting.ready(stages.opening_words(settings.map_anchor))


def _key(request: data.Data) -> str:
    """As `board.js` writes it."""
    return json.dumps(request, separators=(",", ":"), ensure_ascii=False)


def _if_ready(work: Work[Any]) -> Any:
    name = work.function.__name__
    if name == "previews":
        value = waiting.in_background(work)
    else:
        is_umap = any(getattr(each, "method", "") == "umap" for each in work.arguments)
        value = waiting.peek(work, patient=not (name == "layout" and is_umap))
    if value is None:
        raise NotReady
    return value


_ON_PAGE = stages.SharedRefitter(_if_ready)
