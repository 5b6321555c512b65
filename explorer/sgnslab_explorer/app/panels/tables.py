"""A table on a page, with the button that saves it."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from sgnslab.formats import csv_file
from sgnslab_explorer.app.panels import downloads
from sgnslab_explorer.app.state import params


def table(frame: pd.DataFrame, key: str, **look: Any) -> None:
    """Draw a table, whose cells stay text, and a button that saves it. See `st.dataframe`."""
    st.dataframe(frame, **look)
    csv_button(frame, key, label="CSV")


def text_table(frame: pd.DataFrame, key: str) -> None:
    """The same for a small table of the app's own Markdown. Never give it users' words."""
    st.table(frame)
    csv_button(frame.replace(r"\*\*", "", regex=True), key, label="CSV")


def csv_button(frame: pd.DataFrame, name: str, *, label: str | None = None) -> None:
    """A button that saves `name`.csv, which is written only on a click. Talks have none."""
    if not params.PRESENT.get():
        write = partial(csv_file.to_bytes, frame)
        downloads.button(label or f"{name}.csv", f"{name}.csv", write, type="tertiary")
