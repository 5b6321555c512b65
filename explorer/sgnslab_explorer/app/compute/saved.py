"""A saved model, kept as an upload that a link can name."""

import sgnslab as sl
from sgnslab.reopening import own_cells
from sgnslab.solvers import SOLVERS
from sgnslab_explorer.app.state import uploads


def keep(
    model: sl.Model,
    corpus: sl.Corpus | None,
    title: str,
    files: tuple[str, ...] = (),
    warnings: list[str] | None = None,
) -> str:
    """The token of the model with its own text, or of its vectors alone."""
    heard = [] if warnings is None else warnings  # which may grow while the text is checked
    if corpus is None:
        return uploads.keep(uploads.OwnVectors(model, tuple(heard)), title)
    corpus = own_cells(model, corpus).counts.corpus
    objective, solver = model.settings["objective"], model.settings["solver"]
    if solver not in SOLVERS.get(objective, ()):
        raise sl.InputError(
            f"The explorer has no objective {objective!r} with the solver {solver!r}. "
            "Open the model without text."
        )
    options = corpus.reading | (corpus.tokenizing or {})
    return uploads.keep(uploads.OwnText(corpus, files, options, tuple(heard), model), title)
