"""Controls that several pages have: links to other pages, switches and lists of phrases."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from sgnslab.views.settings import MAP_METHODS
from sgnslab_explorer.app.state import params, url


def link_to(title: str, label: str, icon: str, **changes: str) -> None:
    """A link to another page, with the settings kept. A change to "" drops a setting."""
    if st.button(label, icon=icon, type="tertiary"):
        for name, text in changes.items():
            url.Param(name, "", str).set(text)
        turn_to(title)


def turn_to(title: str) -> None:
    """Go to another page, with the settings kept."""
    page = st.Page(lambda: None, title=title, url_path=title.lower(), default=title == "Explore")
    st.switch_page(page, query_params=url.query())


def method_switch() -> None:
    titles = {method: method.upper() for method in MAP_METHODS}
    switch("Method", titles, params.MAP, params.MAP_CAMERA)


def switch(
    label: str,
    titles: Mapping[Any, str],
    param: url.Param[Any],
    *reset: url.Param[Any],
    variant: str = "",
) -> None:
    """A row of buttons, one for each of a setting's values. Only screen readers get the label.

    A change also clears the settings in `reset`. A page that draws it twice gives each a `variant`.
    """
    st.segmented_control(
        label,
        list(titles),
        format_func=titles.__getitem__,
        required=True,
        label_visibility="collapsed",
        **param.widget(read=url.resetting(*reset), variant=variant),
    )


def phrases_in(text: str) -> tuple[str, ...]:
    """What was typed between commas, with each phrase as one word."""
    return tuple(dict.fromkeys("_".join(part.split()) for part in text.split(",") if part.strip()))
