"""Buttons that save a file, which is made on the click.

Streamlit's own deferred download forgets its file when the page runs again, so a click during a
run fails. Here a click is an ordinary event, and the file is sent until the browser has saved it.
"""

from base64 import b64encode
from collections.abc import Callable
from typing import Any
from uuid import uuid4

import streamlit as st

import sgnslab as sl
from sgnslab_explorer.app.messages import message_text
from sgnslab_explorer.app.panels.save_figure import component_script


def button(label: str, file_name: str, build: Callable[[], bytes], **look: Any) -> None:
    def order() -> None:
        _orders()[uuid4().hex] = file_name, build

    st.button(label, key=f"save_{file_name}", icon=":material/download:", on_click=order, **look)


def send() -> None:
    """Call once in each run, after the page is drawn."""

    def saved() -> None:
        for name in st.session_state["downloads"].get("saved") or ():
            _orders().pop(str(name), None)

    orders = _orders()
    for name, (file_name, content) in list(orders.items()):
        try:
            if callable(content):
                orders[name] = file_name, b64encode(content()).decode()
        except sl.InputError as error:
            del orders[name]
            st.toast(message_text(error))
    if orders:
        component = st.components.v2.component("downloads", js=component_script("downloads"))
        component(key="downloads", data=orders, on_saved_change=saved)


def _orders() -> dict[str, tuple[str, Any]]:
    return st.session_state.setdefault("orders", {})
