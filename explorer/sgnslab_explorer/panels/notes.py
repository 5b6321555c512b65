"""The sentence under a heatmap: what to notice, or why the objective has no use for it."""

from sgnslab.objectives import Objective

_OF_SGNS = {
    "counts": "Frequent words have large counts with everything; grey pairs were never seen.",
    "responses": "Dividing by the weight removes frequency, and the topics stand out.",
    "pmi": "The log odds of the response. k shifts every cell alike; grey cells are at −∞.",
    "fitted": "The low-rank fit keeps the blocks, and fills in pairs that were never seen.",
    "residuals": "What the fit misses: blue pairs occur more than it expects, purple ones less.",
}
_WEIGHTS = {
    "trials": "Frequent words weigh most, even in pairs never seen. Log scale.",
    "capped": "The count alone decides the weight, which stops at 1. Unseen pairs weigh nothing.",
    "counts": "A pair weighs its count; unseen pairs enter only through the softmax. Log scale.",
    "equal": "This objective has no weights: every cell counts alike, seen or not.",
}


def note(quantity: str, objective: Objective) -> str:
    """What to say under a quantity's heatmap."""
    name = objective.title
    if quantity == "weights":
        return _WEIGHTS[objective.weight_kind]
    if objective.fits_counts:
        unused = f"{name} draws no negatives, and fits log counts in place of"
        own = {
            "target": f"{unused} responses. Grey pairs were never seen.",
            "responses": f"These are SGNS's. {unused} them.",
            "pmi": f"This is SGNS's target. {unused} it.",
            "fitted": "Fitted log counts, in the counts' colours. Unseen pairs are filled in.",
            "residuals": f"{_OF_SGNS['residuals']} Grey pairs were never seen: log 0 leaves them "
            "no residual.",
        }
    elif not objective.models_responses:
        own = {
            "target": f"{name} fits this in place of responses. A larger k turns more cells to 0.",
            "responses": f"These are SGNS's. {name} fits the positive part of their log odds.",
            "pmi": f"{name} fits this matrix with every negative or grey cell set to 0.",
        }
    else:
        own = {}
    return (_OF_SGNS | own)[quantity]
