"""The sentence under a heatmap: what to notice, or why the objective has no use for it."""

from sgnslab.objectives import Objective

_OF_SGNS = {
    "counts": "Frequent words have large counts with everything; grey pairs were never seen.",
    "responses": "Dividing by the weight removes frequency, and the topics stand out.",
    "pmi": "The log odds of the response. k shifts every cell alike; grey cells are at −∞.",
    "fitted": "The low-rank fit keeps the blocks, and fills in pairs that were never seen.",
    "residuals": "What the fit misses: blue pairs occur more than it expects, purple ones less.",
}


def note(quantity: str, objective: Objective) -> str:
    """What to say under a quantity's heatmap."""
    notes = {**_OF_SGNS, **objective.fits.notes, "weights": objective.weighting.note}
    return notes[quantity].format(objective.title)
