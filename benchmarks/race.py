"""One piece of work, done by sgnslab or by gensim in a new process: its time, memory and quality.

Both start from the same tokens, so reading is not timed. It does count toward the peak memory.
"""

import multiprocessing
import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter
from typing import Any, TypeVar
from unittest.mock import patch
from warnings import catch_warnings

import numpy as np

import sgnslab as sl
from sgnslab._kernels import windows
from sgnslab._kernels.passes import loss_alone
from sgnslab._kernels.tiles import all_cores
from sgnslab.evaluation.analogies import analogies
from sgnslab.evaluation.score import Score
from sgnslab.evaluation.similarity import similarity
from sgnslab.evaluation.word_tests import Pairs, bundled
from sgnslab.solvers._shared.smooth import sgns_tile_loss
from sgnslab.text.vocabulary import frequent_words

T = TypeVar("T")

WINDOW, MIN_COUNT = 5, 5


@dataclass(frozen=True)
class Work:
    source: str | Path  # a sample's name, or a file
    words: int = 3000
    dim: int = 50
    subsample: float = 1e-3
    k: int = 5

    def corpus(self) -> sl.Corpus:
        source = self.source
        return sl.load_sample(source) if isinstance(source, str) else sl.read_corpus(source)

    def cells(self, corpus: sl.Corpus) -> sl.Cells:
        """Noise comes from token counts, as gensim's does, so that both solve one problem."""
        vocabulary = {"max_vocab": self.words, "min_count": MIN_COUNT}
        counts = sl.count(corpus, window=WINDOW, subsample=self.subsample, **vocabulary)
        return sl.Cells(counts, k=self.k, noise="tokens")


@dataclass(frozen=True)
class Result:
    solver: str
    tokens: int
    words: int
    seconds: float
    gigabytes: float
    explained: float  # deviance, over every cell
    similarity: Score
    analogies: Score


def in_new_process(function: Callable[..., T], *args: Any) -> T:
    """A process never forgets its peak memory, and passes it on. So the parent does no work."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *args).result()


def timed(work: Callable[[], T], repeats: int) -> tuple[T, float]:
    """The last result, and the median of the seconds."""
    seconds = []
    for _ in range(repeats):
        result, began = None, perf_counter()  # two results are never in memory at once
        result = work()
        seconds.append(perf_counter() - began)
    return result, median(seconds)


def load_kernels() -> None:
    """Run the kernels once on counts of both precisions, which compiles them after an install."""
    corpus = sl.load_sample("planted")
    for most in windows.MOST_WORDS_IN_FLOAT64, 0:
        with patch.object(windows, "MOST_WORDS_IN_FLOAT64", most), catch_warnings(action="ignore"):
            for solver in "exact", "columns", "sampled":
                sl.fit(Work("planted").cells(corpus), solver=solver, max_steps=2)


def ours(work: Work, solver: str | None = None, repeats: int = 1) -> Result:
    """Count and fit, at the solver's default settings."""
    load_kernels()

    def count_and_fit() -> tuple[sl.Cells, sl.Model]:
        cells = work.cells(corpus)
        return cells, sl.fit(cells, solver=solver, dim=work.dim)

    corpus = work.corpus()
    (cells, model), seconds = timed(count_and_fit, repeats)
    return _scored(model.settings["solver"], seconds, peak_gigabytes(), cells, *model.factors)


def theirs(work: Work, shuffled: bool = True) -> Result:
    """gensim's scan of the vocabulary and its training. Shuffled documents are its best case."""
    from gensim_peer import fit_gensim  # late, so that our own memory does not include it

    corpus = work.corpus()
    if shuffled:
        corpus = corpus.select(Random(0).sample(range(len(corpus)), len(corpus)))
    words = frequent_words(corpus.tally(), work.words, MIN_COUNT, [])
    settings = {"window": WINDOW, "subsample": work.subsample, "k": work.k, "dim": work.dim}
    W, C, seconds = fit_gensim(corpus, words, threads=all_cores(), **settings)
    return _scored("gensim", seconds, peak_gigabytes(), work.cells(corpus), W, C)


def peak_gigabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9


def _scored(
    solver: str, seconds: float, peak: float, cells: sl.Cells, W: np.ndarray, C: np.ndarray
) -> Result:
    vectors = sl.Model(cells.words, W)
    pairs, questions = sorted(bundled(), key=lambda test: not isinstance(test, Pairs))
    by_addition, _ = analogies(vectors, questions).values()
    sizes = cells.counts.corpus.n_tokens, len(cells.words)
    explained = cells.share_explained(loss_alone(sgns_tile_loss(cells), W, C))
    scores = explained, similarity(vectors, pairs), by_addition
    return Result(solver, *sizes, seconds, peak, *scores)
