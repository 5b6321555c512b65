"""The bootstrap: draw the independent units again, with replacement, and fit the model afresh.

Moving one word while the contexts stay fixed, or starting from the model, would be quicker. Both
miss that another sample may keep other dimensions, which on a table can be most of the doubt.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy import sparse

from sgnslab._arrays import Floats, Integers
from sgnslab._checks import whole_number
from sgnslab._display import progress
from sgnslab._embedding import unit_rows
from sgnslab._messages import naming
from sgnslab._warnings import warnings_to
from sgnslab.cells import CHECKS, Cells
from sgnslab.counts import Counts, count
from sgnslab.errors import InputError
from sgnslab.fitting import fit
from sgnslab.model import Model
from sgnslab.words.placing import LEAST_RESAMPLED
from sgnslab.words.units import independent_units

RESAMPLES, FEWER_RESAMPLES, MANY_CELLS = 20, 10, 1000**2
MOST_RESAMPLES = 1000
COUNTING = "window", "window_weights", "subsample"
FITTING = "objective", "solver", "dim", "ridge", "options"


@dataclass(frozen=True, eq=False)
class Refits:
    """The word vectors of each resample's fit, at length 1, or 0 where it lacks the word."""

    directions: Floats  # (resamples, words, dim)
    n_units: Floats  # for each word, the number of equal units that would be as informative
    resampled: str  # such as "43 values of “president”"


def refit(
    cells: Cells,
    model: Model,
    cluster: str | None = None,
    resamples: int | None = None,
    seed: int = 0,
    on_progress: Callable[[float], object] | None = None,
) -> Refits:
    """Fit each resample with the model's own vocabulary and settings, from a new random start."""
    _check(cells, model)
    counts, used = cells.counts, model.settings
    if resamples is None:
        resamples = RESAMPLES if cells.size <= MANY_CELLS else FEWER_RESAMPLES
    resamples = whole_number("resamples", resamples, least=5, most=MOST_RESAMPLES)
    rng = np.random.default_rng(whole_number("seed", seed, least=0))
    if counts.is_table:
        if cluster is not None:
            raise InputError(naming("A table has no documents to group. Leave `cluster` out."))
        seen = counts.observations
        draw, n_units = partial(_drawn_table, counts), seen.per_row
        resampled = f"{seen.amounts.sum() / seen.unit:,.0f} {seen.noun}"
    else:
        units = independent_units(counts.corpus, cluster)
        resampled = units.counted(size := int(units.of_document.max()) + 1)
        if size < LEAST_RESAMPLED:
            raise InputError(
                f"An interval takes {LEAST_RESAMPLED} independent units, and this text has "
                f"{resampled}. Use more documents, or split these into chapters or paragraphs."
            )
        draw = partial(_drawn_text, counts, model, units.of_document)
        n_units = _effective_units(counts, units.of_document)

    fitting = {name: used[name] for name in (*FITTING, "max_steps", "tol") if name in used}
    directions = np.zeros((resamples, *model.word_vectors.shape), np.float32)
    for r in progress(range(resamples), "Refitting", resamples):
        try:
            drawn = Cells(draw(rng), **{name: used[name] for name in CHECKS})
            with warnings_to():  # the model's own fit has given them
                vectors = fit(drawn, seed=int(rng.integers(2**31)), **fitting).word_vectors
        except InputError as error:
            raise InputError(f"A resample of the data could not be fitted. {error}") from None
        directions[r] = unit_rows(vectors) * (drawn.counts.n_w > 0)[:, None]
        if on_progress is not None:
            on_progress((r + 1) / resamples)
    return Refits(directions, n_units, resampled)


def _check(cells: Cells, model: Model) -> None:
    if not isinstance(cells, Cells) or not isinstance(model, Model):
        raise InputError("This takes Cells, and the Model that fit(cells) returned.")
    if not {*FITTING, *CHECKS, *(() if cells.counts.is_table else COUNTING)} <= set(model.settings):
        raise InputError("These vectors do not say how they were fitted; use a fitted model.")
    if not model.has_labels_of(cells.counts):
        raise InputError("The model was fitted to other words than these cells have.")


def _drawn_text(counts: Counts, model: Model, units: Integers, rng: np.random.Generator) -> Counts:
    size = units.max() + 1
    times = np.bincount(rng.integers(size, size=size), minlength=size)
    corpus = counts.corpus.select(np.repeat(np.arange(len(units)), times[units]))
    counting = {name: model.settings[name] for name in COUNTING}
    return count(corpus, vocabulary=counts.words, **counting)


def _drawn_table(counts: Counts, rng: np.random.Generator) -> Counts:
    seen = counts.observations
    total = seen.amounts.sum()
    size = max(round(total / seen.unit), 1)
    n_wc = seen.table(rng.multinomial(size, seen.amounts / total) * (total / size))
    return replace(counts, stored=n_wc, frequencies=n_wc.sum(axis=1))


def _effective_units(counts: Counts, units: Integers) -> Floats:
    """Kish's (Σ uses)² / Σ uses², over the units, for each word."""
    tokens = counts.corpus.encode(counts.words)
    of_token, known = np.repeat(units, np.diff(counts.corpus.offsets)), tokens >= 0
    entries = np.ones(known.sum()), (tokens[known], of_token[known])
    uses = sparse.csr_array(entries, (len(counts.words), units.max() + 1))
    return uses.sum(axis=1) ** 2 / np.maximum(uses.power(2).sum(axis=1), 1)
