"""A talk in one HTML file, which opens with no Python and no network.

The slides are drawn at 1280 × 720 and scaled to the window. Everything that comes from a user
travels as JSON and is shown as text: none of it is ever part of the markup.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np
import pandas as pd
from plotly.offline import get_plotlyjs
from plotly.utils import PlotlyJSONEncoder

from sgnslab.cells import Cells
from sgnslab.figures import formulas, style
from sgnslab.figures.heatmaps import LARGEST_K, heatmap, scale_for
from sgnslab.figures.maps import word_map
from sgnslab.inspection.matrices import for_words
from sgnslab.inspection.trace import strongest_pair
from sgnslab.model import Model
from sgnslab.objectives import OBJECTIVES

HEATMAP_WIDTH, HEATMAP_HEIGHT = 490, 530
MAP_WIDTH, MAP_HEIGHT = 1200, 525


def slides_html(
    cells: Cells,
    model: Model,
    layout: pd.DataFrame,
    *,
    source: str,
    method: str,
    words: Sequence[str],
    groups: pd.Series | None = None,
    chosen: tuple[str, str] | None = None,
    focus: Iterable[str] = (),
) -> str:
    """Three slides: the identity, heatmaps of `words` with a slider for k, and the word map.

    `model` was fitted to `cells`, which count the corpus named `source`. `layout` is the model's
    map by `method`. The `chosen` cell is open at first, and words in `focus` stand out on the map.
    """
    rows = cells.counts.index.rows(words)
    shown = [cells.words[w] for w in rows]
    n_wc = cells.block(rows, rows).n_wc
    if chosen is None or not set(chosen) <= set(shown):
        chosen = strongest_pair(cells, shown)
    data = {
        "words": shown,
        "labels": [style.plain(word) for word in shown],
        "n_wc": n_wc.tolist(),
        "n_w": cells.counts.n_w[rows].tolist(),
        "noise": cells.noise[rows].tolist(),
        "k": cells.k,
        "stops": sorted({*range(1, LARGEST_K + 1), cells.k}),
        "chosen": [shown.index(word) for word in chosen],
        "texts": _texts(cells, model, source, f"{method.upper()} of {len(layout):,} words"),
        "figures": {
            "responses": _heatmap("responses", cells, shown, chosen),
            "weights": _heatmap("weights", cells, shown, chosen),
            "map": word_map(layout, groups=groups, focus=focus, width=MAP_WIDTH, height=MAP_HEIGHT),
        },
    }
    return Template(_read("page.html")).substitute(
        css=_read("page.css"),
        script=_read("page.js"),
        plotly=get_plotlyjs(),
        # With no "<" in it, no word can end the script element that holds it.
        data=json.dumps(data, cls=PlotlyJSONEncoder).replace("<", r"\u003c"),
    )


def _read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def _heatmap(quantity: str, cells: Cells, words: list[str], chosen: tuple[str, str]) -> Any:
    """A heatmap whose one scale holds every k on the slider, even an unusual k of the cells'."""
    matrix = for_words(quantity, cells, words)
    scale = scale_for(matrix, cells)
    if scale.log and len(powers := np.log10(matrix.values[matrix.values > 0])):
        scale = replace(scale, low=min(scale.low, powers.min()), high=max(scale.high, powers.max()))
    return heatmap(matrix, scale, chosen=chosen, width=HEATMAP_WIDTH, height=HEATMAP_HEIGHT)


def _texts(cells: Cells, model: Model, source: str, mapped: str) -> dict[str, str]:
    """What goes in each element of the page that has a `data-text` attribute."""
    used = dict(model.settings)
    fitted = OBJECTIVES[used["objective"]].describe(used["k"], used["dim"])
    used |= used.pop("options")
    return {
        "source": source,
        "size": f"{cells.counts.corpus.n_tokens:,} tokens, {len(cells.words):,} words",
        "alpha": f"{cells.smoothing:g}",
        "noise": "token counts" if cells.noise_source == "tokens" else "the column sums",
        "pmi": formulas.pmi_name("PMI", cells.smoothing),
        "map": f"{mapped}. {fitted}. The slider does not refit it.",
        "settings": " · ".join(
            f"{name}={value:g}" if isinstance(value, float) else f"{name}={value}"
            for name, value in used.items()
            if name != "keep" or value
        ),
    }
