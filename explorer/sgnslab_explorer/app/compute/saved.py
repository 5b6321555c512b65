"""A saved model, kept as an upload that a link can name."""

import sgnslab as sl
from sgnslab.reopening import own_cells
from sgnslab.solvers import SOLVERS
from sgnslab_explorer.app.state import uploads


def keep(
    model: sl.Model,
    corpus: sl.Corpus | sl.Counts | None,
    title: str,
    files: tuple[str, ...] = (),
    warnings: list[str] | None = None,
) -> str:
    """The token of the model with its own text or table, or of its vectors alone."""
    heard = [] if warnings is None else warnings  # which may grow while the text is checked
    if corpus is None:
        return uploads.keep(uploads.OwnVectors(model, tuple(heard)), title)
    counts = own_cells(model, corpus).counts
    objective, solver = model.settings["objective"], model.settings["solver"]
    if solver not in SOLVERS.get(objective, ()):
        raise sl.InputError(
            f"The explorer has no objective {objective!r} with the solver {solver!r}. "
            "Open the model without text."
        )
    own = counts.corpus if counts.has_text else counts
    options = (counts.settings | counts.source).get("reading", {})
    return uploads.keep(uploads.OwnText(own, files, options, tuple(heard), model), title)
