"""One corpus, split three ways, with the fits and scores that `findings.py` asks of it."""

import gzip
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from time import process_time
from typing import Any

import numpy as np
from gensim.test.utils import datapath

import sgnslab as sl
from sgnslab.evaluation import left_out
from sgnslab.evaluation.analogies import analogies
from sgnslab.evaluation.score import Score
from sgnslab.evaluation.similarity import similarity
from sgnslab.evaluation.tuning import climb
from sgnslab.evaluation.word_tests import bundled, read_test

TESTS = ["WordSim-353", "SimLex-999", "3CosAdd", "3CosMul", "context ranking"]


@dataclass(frozen=True)
class Result:
    model: Any
    cpu_seconds: float
    scores: list[Score]  # one for each of TESTS

    @property
    def ridge(self) -> float:
        return self.model.settings["ridge"]


class Study:
    """Of every ten documents, eight are fitted, one chooses ridges and one is scored."""

    def __init__(self, path: Path, words: int) -> None:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            corpus = sl.Corpus.from_texts(json.loads(line)["text"] for line in lines)
        part = np.random.default_rng(0).permutation(len(corpus)) % 10
        self.counts = sl.count(corpus.select(part >= 2), max_vocab=words)
        alike = {"vocabulary": self.counts.words, "subsample": self.counts.settings["subsample"]}
        self.tuning, self.held = (sl.count(corpus.select(part == p), **alike) for p in (0, 1))
        self._simlex = read_test(Path(datapath("simlex999.txt")), "SimLex-999")
        self._small = sl.Cells(sl.count(sl.load_sample("planted")), k=1)
        self._results: dict[str, Result] = {}

    def cells(self, k: float = 5) -> sl.Cells:
        return sl.Cells(self.counts, k=k)

    def fit(self, objective: str = "sgns", dim: int = 100, k: float = 5, **more: Any) -> Result:
        """A scored fit, made once however many claims use it."""
        key = json.dumps([objective, dim, k, more], sort_keys=True)
        if key not in self._results:
            if objective != "sppmi":  # compile before the clock starts
                sl.fit(self._small, objective=objective, dim=2, max_steps=1, **more)
            cells, began = self.cells(k), process_time()
            if objective == "sppmi":
                model = sl.sppmi(cells)
            else:
                model = sl.fit(cells, objective=objective, dim=dim, **more)
            self._results[key] = Result(model, process_time() - began, self._scores(model))
        return self._results[key]

    def tuned(self, objective: str, dim: int = 100, **more: Any) -> Result:
        """Climb from the default ridge, by factors of four, to the best on the tuning documents."""
        return climb(
            self.fit(objective, dim, **more),
            lambda fit, by: self.fit(objective, dim, ridge=fit.ridge * by, **more),
            lambda fit: left_out.context_ranking(fit.model, self.counts, self.tuning),
            factor=4,
            most_moves=5,
        )

    def baseline(self) -> Score:
        return left_out.ranking_score(left_out.fixed_order(self.counts.n_c), self.held)

    def _scores(self, model: Any) -> list[Score]:
        wordsim, questions = bundled()
        return [
            similarity(model, wordsim),
            similarity(model, self._simlex),
            *analogies(model, questions).values(),
            left_out.ranking_score(left_out.model_order(model, self.counts), self.held),
        ]


def shown(score: Score, sign: str = "") -> str:
    low, high = score.interval
    return f"{score.value:{sign}.3f} ({low:{sign}.3f}, {high:{sign}.3f})"


def values(result: Result) -> list[str]:
    return [shown(score) for score in result.scores]


def gaps(first: Result, second: Result) -> list[str]:
    """First minus second, in bold where the paired interval leaves out zero."""

    def gap(score: Score) -> str:
        low, high = score.interval
        return f"**{shown(score, '+')}**" if low > 0 or high < 0 else shown(score, "+")

    return [gap(a - b) for a, b in zip(first.scores, second.scores, strict=True)]


def table(header: list[str], rows: Iterable[list[Any]]) -> None:
    """Print Markdown, a row as soon as it is known."""
    print("|", " | ".join(header), "|\n" + "|---" * len(header) + "|")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()
