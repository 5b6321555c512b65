"""The app as a host of the library's live views. `browser/host.js` is its other half."""

import json
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from typing import Any

import streamlit as st

from sgnslab.views import data
from sgnslab.views.glossary import glossary
from sgnslab.views.script import script
from sgnslab_explorer import links
from sgnslab_explorer.app.panels.browser import source
from sgnslab_explorer.app.state import params, url

# The parameter of the link that holds each part of a board's state.
PARAMS: dict[str, url.Param[Any]] = {
    "k": params.K,
    "dim": params.DIM,
    "cell": params.CELL,
    "word": params.FOCUS,
    "words": params.WORDS,
    "analogy": params.ANALOGY,
    "map_camera": params.MAP_CAMERA,
    "matrix_camera": params.MATRIX_CAMERA,
}
# Each view's own script is only this, so that the library is sent once and not with every move.
JOIN = "export default (component) => {\n  (window.sgnslabViews ??= []).push(component);\n};"

Setters = dict[str, Callable[[Any], None]]


def prepare() -> None:
    name = "views" if params.has_text() else "table_views"
    st.components.v2.component(name, js=views_script(has_text=params.has_text()))(key=name)


@cache
def views_script(*, has_text: bool = True) -> str:
    terms = glossary() if has_text else glossary(("row", "column"))
    page = f"() => ({script('page')})().page.start({json.dumps(terms)})"
    return f"{source('host.js')}\nexport default () => start({page});"


def show(
    view: data.Data,
    state: data.Data,
    key: str,
    *,
    follows: Collection[str] = tuple(PARAMS),
    setters: Setters | None = None,
    replies: data.Data | None = None,
) -> None:
    """Draw a view. It `follows` those parts of the state while another view is changing them.

    `replies` are the parts that a board has asked for.
    """

    def changed() -> None:
        url.notices().clear()
        seen = st.session_state.get("seen_change", 0)
        for name, change in (st.session_state[key].get("changes") or {}).items():
            with suppress(KeyError, TypeError, ValueError):  # the browser may send anything
                if change["serial"] > seen:
                    st.session_state["seen_change"] = max(_seen(), change["serial"])
                    (setters or SETTERS)[name](change["value"])

    sent = {"view": view, "state": state, "follows": list(follows), "seen": _seen()}
    component = st.components.v2.component("view", js=JOIN, isolate_styles=False)
    component(
        key=key,
        data=sent | {"replies": replies},
        on_changes_change=changed,
        on_requests_change=lambda: None,
    )


def controls(specs: list[data.Data], state: data.Data, key: str, **options: Any) -> None:
    view = data.view("only-controls", offers=[spec["name"] for spec in specs])
    show(view | {"controls": specs, "words": {}}, state, key, **options)


def setter(param: url.Param[Any]) -> Callable[[Any], None]:
    """Sets a parameter to what a view reports, which is checked as a link's text would be."""

    def set_to(value: Any) -> None:
        text = links.join_words(map(str, value)) if isinstance(value, list) else str(value)
        is_implied = text == str(param.implied)  # a saved model's may be one that no link can name
        param.set(param.implied if is_implied else param.parse(text) if text else param.default)

    return set_to


def value_of(name: str) -> Any:
    """A part of a board's state, as the link has it."""
    value = PARAMS[name].get()
    return "".join(value) if name == "word" else list(value)


def _seen() -> int:
    return st.session_state.get("seen_change", 0)


SETTERS: Setters = {name: setter(param) for name, param in PARAMS.items()}
