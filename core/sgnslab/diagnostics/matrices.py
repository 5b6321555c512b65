"""Ways to see the word-context matrix, for chosen words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from sgnslab._arrays import Floats, Integers
from sgnslab._checks import one_of
from sgnslab.cells import Block, Cells
from sgnslab.errors import InputError
from sgnslab.model import Model
from sgnslab.objectives import OBJECTIVES, Objective, objective_of


@dataclass(frozen=True, eq=False)
class Matrix:
    """One quantity over some words, with NaN where it has no finite value."""

    quantity: str
    words: list[str]
    values: Floats  # (words, contexts)
    contexts: list[str]


def residuals(block: Block, theta: Floats, objective: Objective) -> Floats:
    """Observed less fitted: in responses if the objective models them, else in its own target."""
    fitted = objective.link(theta)
    return objective.target(block) - theta if fitted is None else block.responses - fitted


OF_CELLS: dict[str, Callable[[Block], Floats]] = {
    "counts": lambda block: block.n_wc,
    "responses": lambda block: block.responses,
    "pmi": lambda block: block.shifted_pmi,
}
OF_OBJECTIVE: dict[str, Callable[[Block, Objective], Floats]] = {
    "weights": lambda block, objective: objective.weights(block),
    "target": lambda block, objective: objective.target(block),
}
OF_MODEL: dict[str, Callable[[Block, Floats, Objective], Floats]] = {
    "fitted": lambda block, theta, objective: theta,
    "residuals": residuals,
}
QUANTITIES = ("counts", "responses", "weights", "pmi", *OF_MODEL)


def check_model(cells: Cells, *models: Model) -> None:
    if not isinstance(cells, Cells):
        raise InputError("This takes Cells first; make them with Cells(count(corpus)).")
    if not all(isinstance(model, Model) and model.has_labels_of(cells.counts) for model in models):
        raise InputError("The model must have the same words as the cells; fit it to them.")


def check_same_settings(cells: Cells, model: Model) -> None:
    """Refuse cells that were made in another way than those that the model was fitted to."""
    for name in "k", "smoothing", "noise", "window", "window_weights", "subsample":
        if (own := cells.settings.get(name)) != model.settings.get(name, own):
            raise InputError(
                f"The model was fitted with {name}={model.settings[name]!r}, and these cells have "
                f"{name}={own!r}. Make the cells as the model's were, or fit these."
            )


def objective_for(model: Model | None) -> Objective:
    """The objective whose weights and targets go with a model; with no model, SGNS."""
    if model is None:
        return OBJECTIVES["sgns"]
    if "objective" not in model.settings:
        raise InputError("These vectors do not say what they were fitted to; use a fitted model.")
    return objective_of(model.settings)


def columns_for(cells: Cells, words: Sequence[str], contexts: Sequence[str] | None) -> list[str]:
    """`contexts` if given. Otherwise the words, if they are columns too, or the first columns."""
    if contexts is not None:
        return list(contexts)
    return list(words) if cells.counts.has_one_vocabulary else cells.contexts[: len(words)]


def for_words(
    quantity: str,
    cells: Cells,
    words: Sequence[str],
    model: Model | None = None,
    objective: Objective | None = None,
    contexts: Sequence[str] | None = None,
) -> Matrix:
    """A quantity with `words` as rows, and the columns that `columns_for` gives.

    Weights and targets are those of `objective`, or else of the model's, or else of SGNS.
    """
    rows = cells.counts.index.rows(words)
    columns = cells.counts.context_index.rows(columns_for(cells, words, contexts))
    values = _values(quantity, cells, model, objective, rows)[:, columns]
    labels = [cells.contexts[c] for c in columns]
    return Matrix(quantity, [cells.words[w] for w in rows], values, labels)


def _values(
    quantity: str,
    cells: Cells,
    model: Model | None,
    objective: Objective | None,
    rows: slice | Integers,
) -> Floats:
    block = cells.block(rows)
    objective = objective or objective_for(model)
    if one_of("quantity", quantity, [*OF_CELLS, *OF_OBJECTIVE, *OF_MODEL]) in OF_CELLS:
        values = OF_CELLS[quantity](block)
    elif quantity in OF_OBJECTIVE:
        values = OF_OBJECTIVE[quantity](block, objective)
    elif model is None:
        raise InputError(f"The {quantity} matrix needs a model; fit one first.")
    else:
        values = OF_MODEL[quantity](block, model.fitted(rows), objective)
    return np.where(np.isfinite(values), values, np.nan)
