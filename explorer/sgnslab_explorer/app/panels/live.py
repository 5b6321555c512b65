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
from sgnslab_explorer.app.panels.browser import source
from sgnslab_explorer.app.state import params, url

EVERYTHING = ("k", "dim", "cell", "word", "words")
# Each view's own script is only this, so that the library is sent once and not with every move.
JOIN = "export default (component) => {\n  (window.sgnslabViews ??= []).push(component);\n};"

Setters = dict[str, Callable[[Any], None]]


def prepare() -> None:
    st.components.v2.component("views", js=views_script())(key="views")


@cache
def views_script() -> str:
    page = f"() => ({script('page')})().page.start({json.dumps(glossary())})"
    return f"{source('host.js')}\nexport default () => start({page});"


def show(
    view: data.Data,
    state: data.Data,
    key: str,
    *,
    follows: Collection[str] = EVERYTHING,
    setters: Setters | None = None,
) -> None:
    """Draw a view. It `follows` those parts of the state while another view is changing them."""

    def changed() -> None:
        url.notices().clear()
        seen = st.session_state.get("seen_change", 0)
        for name, change in (st.session_state[key].get("changes") or {}).items():
            with suppress(KeyError, TypeError, ValueError):  # the browser may send anything
                if change["serial"] > seen:
                    (setters or SETTERS)[name](change["value"])
                    st.session_state["seen_change"] = max(_seen(), change["serial"])

    sent = {"view": view, "state": state, "follows": list(follows), "seen": _seen()}
    component = st.components.v2.component("view", js=JOIN, isolate_styles=False)
    component(key=key, data=sent, on_changes_change=changed)


def sliders(specs: list[data.Data], state: data.Data, key: str, **options: Any) -> None:
    view = data.view("only-controls", offers=[spec["name"] for spec in specs])
    show(view | {"controls": specs, "words": {}}, state, key, **options)


def setter(param: url.Param[Any]) -> Callable[[Any], None]:
    """Sets a parameter to what a view reports, which is checked as a link's text would be."""

    def set_to(value: Any) -> None:
        text = " ".join(value) if isinstance(value, list) else str(value)
        is_implied = text == str(param.implied)  # a saved model's may be one that no link can name
        param.set(param.implied if is_implied else param.parse(text) if text else param.default)

    return set_to


def _pick(word: str) -> None:
    setter(params.FOCUS)(word)
    params.ANALOGY.set(())


def _seen() -> int:
    return st.session_state.get("seen_change", 0)


SETTERS: Setters = {
    "k": setter(params.K),
    "dim": setter(params.DIM),
    "cell": setter(params.CELL),
    "words": setter(params.WORDS),
    "word": _pick,
}
