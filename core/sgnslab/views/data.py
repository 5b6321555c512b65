"""What every view is sent. `js/types.js` describes each part."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from sgnslab.text.vocabulary import TEXT_NAMES
from sgnslab.views import palette
from sgnslab.views.nouns import Names, renamed
from sgnslab.views.scales import LARGEST_K
from sgnslab.views.wording import WORDS

Data = dict[str, Any]

LARGEST_DIM = 300
MOST_WORDS = 60  # that a visitor may put in the heatmaps
DIMENSIONS = [*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, LARGEST_DIM]
# Fits at these values are stored, and a drag glides between them.
K_STOPS = (1, 2, 5, 12, 25, 50)
DIM_STOPS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 25, 50, 100)
COLORS = {
    "accent": palette.BLUE,
    "chosen": palette.RED,
    "related": palette.SLATE,
    "pointed": palette.BLUE,
    "grey": palette.GREY,
    "ink": "#1B2433",
    "no_value": palette.BLANK,
    "real": palette.BLUE,
    "negative": palette.ORANGE,
    "ridge": palette.PURPLE,
    "context": palette.GREEN,
}


def pack(values: ArrayLike, kind: str = "f4") -> dict[str, str]:
    """An array as little-endian floats of 4 or 8 bytes, in base 64."""
    return {kind: b64encode(np.asarray(values, f"<{kind}").tobytes()).decode()}


def view(
    layout: str, height: int = 0, *, about: str = "", series: str = "", offers: Iterable[str] = ()
) -> Data:
    """An empty view. Add its parts with `|`."""
    return {
        "kind": "view",
        "own": {},
        "layout": layout,
        "height": height,
        "about": about,
        "series": series,
        "offers": list(offers),
        "colors": COLORS,
        "words": WORDS,
        "controls": [],
        "charts": [],
        "matrices": [],
        "objective": {"uses_k": True, "shifts": False},
        "previews": [],
        "waiting": {},
    }


def state(k: float = 0, dim: int = 0, **chosen: Any) -> Data:
    """A camera is x, y and zoom, and for a 3D map yaw and pitch. An empty one shows everything."""
    lists = ("cell", "words", "analogy", "map_camera", "matrix_camera")
    return {"k": k, "dim": dim, "word": ""} | {name: [] for name in lists} | chosen


def control(
    kind: str, name: str, label: str, values: Iterable[Any], hint: str = "", **more: Sequence[Any]
) -> Data:
    """A "slider", a "choice", a "menu" or a "text" box for one part of the state."""
    return {"kind": kind, "name": name, "label": label, "hint": hint, "values": [*values], **more}


def k_slider(k: float, label: str = "k, negatives for each pair") -> Data:
    hint = "How many noise pairs are drawn for each real pair."
    return control("slider", "k", label, sorted({*range(1, LARGEST_K + 1), k}), hint)


def search_boxes(names: Names = TEXT_NAMES) -> list[Data]:
    """For a word's neighbours, and for an analogy."""
    find = renamed("Find a word", names)
    example = "france french spain" if names == TEXT_NAMES else 'a b "c with spaces"'
    return [
        control("text", "word", find, (), find),
        control("text", "analogy", "Analogy", (), f"Analogy: {example}"),
    ]


def dim_slider(dim: int, max_dim: int) -> Data:
    """It stops at the smaller side of the matrix."""
    most = min(max_dim, LARGEST_DIM)
    steps = range(1, most) if most <= 30 else [d for d in DIMENSIONS if d < most]
    hint = "The length of each vector, which is the rank of the fitted matrix."
    return control("slider", "dim", "Dimension", sorted({*steps, dim, most}), hint)
