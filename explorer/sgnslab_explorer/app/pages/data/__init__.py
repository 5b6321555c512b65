"""The visitor's own text, pairs, matrix or vectors in, and their results out."""

from sgnslab_explorer.app.pages.data import export, matrix, pairs, publish, text, vectors
from sgnslab_explorer.app.panels.controls import switch
from sgnslab_explorer.app.state import url

PARTS = {
    "text": ("Text", text.show),
    "pairs": ("Pairs, baskets or a graph", pairs.show),
    "matrix": ("Matrix", matrix.show),
    "vectors": ("Model or vectors", vectors.show),
    "export": ("Take away", export.show),
    "publish": ("Publish", publish.show),
}
PART = url.choice("data", PARTS, "text")


def show() -> None:
    switch("Data", {name: title for name, (title, _) in PARTS.items()}, PART)
    PARTS[PART.get()][1]()
