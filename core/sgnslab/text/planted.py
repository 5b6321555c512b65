"""A generated corpus with known topics and analogies, to check that a fit finds what is there."""

import tomllib
from bisect import bisect
from collections.abc import Iterator
from importlib.resources import files
from itertools import accumulate, permutations
from random import Random
from typing import Any

SEED = 0
TOKENS_PER_DOCUMENT = 60
DOCUMENTS_PER_TOPIC = 60
DOCUMENTS_PER_GRID_WORD = 15

# The share of a document that comes from each list of words. In a list, word r has weight r^-1/2.
Mixture = list[tuple[float, list[str]]]


def topics() -> dict[str, list[str]]:
    """Each planted topic's words."""
    return {name: words.split() for name, words in _lexicon()["topics"].items()}


def analogies() -> list[tuple[str, str, str, str]]:
    """Every planted (a, b, c, d) in which a is to b as c is to d."""
    return [
        (first[i], first[j], second[i], second[j])
        for grid in _lexicon()["analogies"].values()
        for first, second in permutations([row["words"].split() for row in grid["rows"]], 2)
        for i, j in permutations(range(len(first)), 2)
    ]


def generate() -> tuple[list[str], list[str]]:
    """The documents' texts, and the theme that each was drawn from."""
    # Of all Python's and NumPy's draws, only Random.random is promised never to change.
    uniform = Random(SEED).random
    texts, themes = [], []
    for theme, n_documents, mixture in _themes():
        words = [word for _, source in mixture for word in source]
        edges = list(accumulate(p for share, source in mixture for p in _zipf(share, len(source))))
        for _ in range(n_documents):
            draws = (bisect(edges, uniform() * edges[-1]) for _ in range(TOKENS_PER_DOCUMENT))
            texts.append(" ".join(words[i] for i in draws))
            themes.append(theme)
    return texts, themes


def _themes() -> Iterator[tuple[str, int, Mixture]]:
    lexicon = _lexicon()
    fillers = (0.25, lexicon["fillers"].split())
    for name, words in topics().items():
        yield name, DOCUMENTS_PER_TOPIC, [fillers, (0.75, words)]
    for name, grid in lexicon["analogies"].items():
        for row in grid["rows"]:
            for word, column in zip(row["words"].split(), grid["columns"], strict=True):
                cues = [(0.35, row["cues"].split()), (0.35, column.split())]
                # The word is rare, so its cues define it more than its own repetitions do.
                yield name, DOCUMENTS_PER_GRID_WORD, [fillers, (0.05, [word]), *cues]


def _zipf(share: float, n_words: int) -> list[float]:
    weights = [rank**-0.5 for rank in range(1, n_words + 1)]
    return [share * weight / sum(weights) for weight in weights]


def _lexicon() -> dict[str, Any]:
    return tomllib.loads((files("sgnslab_samples") / "planted.toml").read_text(encoding="utf-8"))
