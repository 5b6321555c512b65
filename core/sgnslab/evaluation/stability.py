"""Would a word have the same neighbours if the corpus had happened to hold other documents?"""

from collections import Counter
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from sgnslab._checks import Checks, checked, whole_number
from sgnslab._display import progress
from sgnslab._warnings import warnings_to
from sgnslab.errors import InputError
from sgnslab.evaluation.left_out import cells_like, count_like, refuse_table
from sgnslab.fitting import fit
from sgnslab.model import Model
from sgnslab.text.corpus import Corpus
from sgnslab.text.vocabulary import spelled_as

FIT_SETTINGS = ("objective", "solver", "dim", "ridge", "seed", "max_steps", "tol", "options")
CHECKS: Checks = {
    "n": whole_number,
    "resamples": whole_number,
    "seed": partial(whole_number, least=0),
}


def neighbor_stability(
    model: Model,
    corpus: Corpus,
    word: str,
    *,
    n: int = 10,
    resamples: int = 20,
    seed: int = 0,
    on_resample: Callable[[], object] | None = None,
) -> pd.DataFrame:
    """The word's `n` neighbours, with their `cosine` and the `share` of refits that keep them.

    Each refit draws the documents of `corpus` with replacement and starts afresh, with the
    model's own settings and vocabulary. One whose documents lack the word keeps no neighbour.
    """
    if not isinstance(model, Model) or any(name not in model.settings for name in FIT_SETTINGS):
        raise InputError("Stability is measured by fitting again; use a model that fit returned.")
    refuse_table(model, "Resampling documents")
    if not isinstance(corpus, Corpus) or len(corpus) < 2:
        raise InputError("Resampling needs a Corpus of at least two documents; split the text.")
    resamples = checked(CHECKS, "resamples", resamples)
    rng = np.random.default_rng(checked(CHECKS, "seed", seed))
    neighbors, row = model.neighbors(word, n), model.index.row(word)
    if not (spelled_as(model.words, corpus).encode(model.words) == row).any():
        raise InputError(f"The corpus never uses {word!r}; give the one the model was fitted to.")

    kept: Counter[str] = Counter()
    for _ in progress(range(resamples), "Resampling", resamples):
        counts = count_like(model, corpus.select(rng.integers(len(corpus), size=len(corpus))))
        if counts.n_w[row] > 0:
            settings = {name: model.settings[name] for name in FIT_SETTINGS}
            with warnings_to():  # the fit of the model itself has warned, if there is cause
                again = fit(cells_like(model, counts), **settings)
            if again.word_vectors[row].any():
                kept.update(again.neighbors(word, n).index)
        if on_resample is not None:
            on_resample()
    return neighbors.to_frame().assign(share=[kept[w] / resamples for w in neighbors.index])
