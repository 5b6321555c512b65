"""Groups of similar words, for colouring a map: spherical k-means."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from sgnslab._checks import whole_number
from sgnslab.projection.vectors import HasVectors, directions, select
from sgnslab.text.function_words import uninformative_among

RESTARTS, MAX_STEPS, NAME_WORDS = 4, 30, 3


def clusters(model: HasVectors, words: Iterable[str], n: int = 8, *, seed: int = 0) -> pd.Series:
    """Split `words` into at most `n` groups by cosine, each named by its central words.

    Returns the group's name by word, as a categorical whose largest group comes first.
    """
    n = whole_number("n", n)
    seed = whole_number("seed", seed, least=0)
    chosen = select(model, words)
    unit = directions(chosen.word_vectors)
    # SGNS vectors lean one way, to carry the shift −log k; that direction tells no words apart.
    unit = directions(unit - unit.mean(axis=0))
    random = np.random.default_rng(seed)
    runs = [_k_means(unit, min(n, len(unit)), random) for _ in range(RESTARTS)]
    cosines = max(runs, key=lambda run: run.max(axis=1).sum())
    group, centrality = cosines.argmax(axis=1), cosines.max(axis=1)

    by_size = pd.Series(group).value_counts().index
    names = {g: _name(chosen.words, np.flatnonzero(group == g), centrality) for g in by_size}
    return pd.Series(
        pd.Categorical([names[g] for g in group], categories=list(names.values())),
        index=pd.Index(chosen.words, name="word"),
        name="cluster",
    )


def _k_means(unit: np.ndarray, n: int, random: np.random.Generator) -> np.ndarray:
    """Cosines, of shape (words, n), between each word and the centres that one run finds."""
    centres = unit[[random.integers(len(unit))]]
    while len(centres) < n:  # k-means++: favour words far from every centre so far
        far = (1 - (unit @ centres.T).max(axis=1)) ** 2 + 1e-12
        centres = np.vstack([centres, unit[random.choice(len(unit), p=far / far.sum())]])
    cosines = unit @ centres.T
    for _ in range(MAX_STEPS):
        group = cosines.argmax(axis=1)
        cosines = unit @ directions((group == np.arange(n)[:, None]) @ unit).T
        if (cosines.argmax(axis=1) == group).all():
            break
    return cosines


def _name(words: list[str], members: np.ndarray, centrality: np.ndarray) -> str:
    """The most central members, with a small bonus for earlier, so more familiar, words."""
    merit = centrality[members] - 0.25 * members / len(words)
    ranked = [words[i] for i in members[np.argsort(-merit, kind="stable")]]
    # "program" and "programs" would say the same thing twice.
    distinct: dict[str, str] = {}
    for word in sorted(ranked, key=uninformative_among(words)):
        distinct.setdefault(word.removesuffix("s"), word)
    return ", ".join(list(distinct.values())[:NAME_WORDS])
