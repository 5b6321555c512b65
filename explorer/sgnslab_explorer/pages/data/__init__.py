"""The visitor's own text, matrix or vectors in, and their results out."""

import streamlit as st

from sgnslab_explorer import url
from sgnslab_explorer.pages.data import export, matrix, text, vectors

PARTS = {
    "text": ("Text", text.show),
    "matrix": ("Matrix", matrix.show),
    "vectors": ("Vectors", vectors.show),
    "export": ("Take away", export.show),
}
PART = url.choice("data", PARTS, "text")


def show() -> None:
    st.segmented_control(
        "Data",
        list(PARTS),
        format_func=lambda name: PARTS[name][0],
        required=True,
        label_visibility="collapsed",
        **PART.widget(),
    )
    PARTS[PART.get()][1]()
