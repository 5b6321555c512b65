"""What the heatmaps are sent: counts, scales, formulas and factors. The browser does the rest."""

from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np

from sgnslab.cells import Cells
from sgnslab.diagnostics.matrices import Matrix
from sgnslab.diagnostics.telling_words import telling_contexts
from sgnslab.diagnostics.trace import strongest_pair
from sgnslab.model import Model
from sgnslab.objectives import Objective, targets
from sgnslab.views import notation
from sgnslab.views.data import Data, pack
from sgnslab.views.mathml import mathml
from sgnslab.views.scales import Scale, scale_for
from sgnslab.views.wording import note

FEW_WORDS = 200  # up to which counts travel with every digit, and beyond which with seven
# What `js/cells.js` has a formula for. Any other target or weighting is sent as a whole matrix.
TARGETS = {
    targets.LOG_ODDS: "pmi",
    targets.RESPONSE: "responses",
    targets.SPPMI: "sppmi",
    targets.LOG_COUNT: "log_counts",
}
OF_FIT = {"fitted", "predicted", "residuals"}
WEIGHTINGS = ("trials", "counts", "equal", "capped")


def explored(objective: Objective) -> dict[str, str]:
    """The three matrices of the paper's claim, with their titles."""
    fits = objective.fits
    return {fits.observed: fits.observed_title, "weights": "Weights", "predicted": "Fitted"}


def numbered(objective: Objective) -> dict[str, str]:
    """The same, with the numbers by which Explore's opening lines name them."""
    titles = explored(objective).items()
    return {name: f"{i} · {title}" for i, (name, title) in enumerate(titles, 1)}


def heatmaps(
    cells: Cells,
    words: Sequence[str],
    objective: Objective,
    titles: dict[str, str],
    contexts: Sequence[str] = (),
) -> Data:
    """A heatmap for each quantity in `titles`, with columns to go with `words` unless given."""
    counts = cells.counts
    rows = counts.index.rows(words)
    columns = counts.context_index.rows(contexts or telling_contexts(cells, words))
    words, contexts = [counts.words[w] for w in rows], [counts.contexts[c] for c in columns]
    block = cells.block(rows, columns)
    given = {}
    if objective.fits not in TARGETS or type(objective).target is not Objective.target:
        given["target"] = pack(objective.target(block), "f8")
    if (
        objective.weighting.name not in WEIGHTINGS
        or type(objective).weights is not Objective.weights
    ):
        given["weights"] = pack(objective.weights(block), "f8")
    is_symmetric = np.array_equal(block.n_wc, block.n_wc.T)
    n_wc = block.n_wc[np.tril_indices(len(rows))] if is_symmetric else block.n_wc
    word, context = strongest_pair(cells, words[:FEW_WORDS], contexts[:FEW_WORDS])
    shown = Matrix("", words, np.empty(0), contexts)
    return {
        "objective": {
            "target": TARGETS.get(objective.fits, ""),
            "weighting": objective.weighting.name,
            "x_max": getattr(objective, "x_max", 1),
            "link": objective.fits.link
            and ("identity" if objective.fits.units == "response" else "sigmoid"),
            "uses_k": objective.uses_k,
            "shifts": objective.fits is targets.LOG_ODDS,
        },
        "cells": {
            "words": words,
            **({} if contexts == words else {"contexts": contexts}),
            "has_two_vocabularies": not counts.has_one_vocabulary,
            "n_wc": pack(n_wc, "f8" if len(rows) <= FEW_WORDS else "f4"),
            "n_w": pack(cells.counts.n_w[rows], "f8"),
            "noise": pack(cells.noise[columns], "f8"),
            "given": given,
            "example": [words.index(word), contexts.index(context)],
        },
        "matrices": [
            {
                "quantity": quantity,
                "title": title,
                "formula": mathml(_tex(quantity, objective, cells)),
                "note": note(quantity, objective, counts.names),
                "scale": scale_data(_scale(quantity, cells, shown, objective)),
            }
            for quantity, title in titles.items()
        ],
    }


def fit(model: Model, words: Sequence[str] = (), contexts: Sequence[str] = ()) -> Data:
    """A fit's k and dimension, and the factors whose product is θ for `words` and `contexts`."""
    known = {"k": model.settings.get("k", 0), "dim": model.word_vectors.shape[1]}
    if not words:
        return known
    rows, (W, C) = model.index.rows(words), model.biased_factors
    return known | {"W": pack(W[rows]), "C": pack(C[model.context_index.rows(contexts or words)])}


def scale_data(scale: Scale) -> Data:
    low, high = float(scale.low), float(scale.high)
    powers = np.arange(np.ceil(low), high + 1e-9)
    ticks = powers.tolist() if scale.log and len(powers) > 1 else [low, (low + high) / 2, high]
    return asdict(scale) | {"low": low, "high": high, "ticks": ticks}


def _scale(quantity: str, cells: Cells, matrix: Matrix, objective: Objective) -> Scale:
    """The fitted matrix takes the scale of the matrix that it rebuilds."""
    shown = objective.fits.observed if quantity == "predicted" else quantity
    at_any_k = Cells(cells.counts, k=1, smoothing=cells.smoothing, noise=cells.noise_source)
    scale = scale_for(replace(matrix, quantity=shown), at_any_k, objective)
    return replace(scale, label=f"fitted {scale.label}") if quantity == "predicted" else scale


def _tex(quantity: str, objective: Objective, cells: Cells) -> str:
    meets = "is paired with" if cells.counts.is_table else "is in the window of"
    observed, fitted = objective.relation.split(r"\approx")
    return {
        "counts": rf"n_{{wc}} = \text{{ how often }} c \text{{ {meets} }} w",
        "responses": targets.RESPONSE_TEX,
        "target": objective.fits.observed_tex,
        "weights": objective.weighting.tex,
        "pmi": r"<PMI> - \log <k> = \log\dfrac{n_{wc}}{<k>\,n_w P(c)}",
        "fitted": rf"\theta_{{wc}} = {objective.score}",
        "predicted": objective.relation if objective.fits.link else objective.score,
        "residuals": f"{observed} - ({fitted})" if "+" in fitted else f"{observed} - {fitted}",
    }[quantity].replace("<PMI>", notation.pmi_symbol(cells.smoothing))
