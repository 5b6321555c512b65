"""How often 95% intervals for a cosine cover it, on generated text and pairs.

    uv run python benchmarks/intervals.py

Each design draws many samples from one source, and fits each. The truth for a sample's interval is
the mean cosine of the fits to the other samples. Every share should be between 90 and 98%.
"""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
import typer

import sgnslab as sl

SIZE, TOPICS, COLUMNS, RANK = 120, 6, 90, 4
WORDS = [f"w{i}" for i in range(SIZE)]
BANDS = {"frequent": range(12), "rare": range(SIZE - 24, SIZE)}
OTHERS = 2  # samples that only give the truth, for each one that also gets intervals


def text(rng: np.random.Generator) -> sl.Counts:
    """40 speakers with 8 speeches each. Words follow Zipf's law, topics and a speaker's habits."""
    zipf, topic = (np.arange(SIZE) + 3.0) ** -1.1, np.arange(SIZE) % TOPICS
    speeches = []
    for habits in rng.gamma(2, size=(40, SIZE)):
        for mixture in rng.dirichlet(np.full(TOPICS, 0.15), 8):
            p = zipf * habits * (0.03 + mixture[topic])
            speeches.append([WORDS[w] for w in rng.choice(SIZE, 40, p=p / p.sum())])
    corpus = sl.Corpus.from_tokens(speeches, {"speaker": np.repeat(np.arange(40), 8)})
    return sl.count(corpus, vocabulary=WORDS)


def pairs(rng: np.random.Generator) -> sl.Counts:
    """Poisson counts whose log rates have rank 4, beside the margins."""
    source = np.random.default_rng(0)
    rates = np.exp(source.normal(size=(SIZE, RANK)) @ source.normal(size=(RANK, COLUMNS)) / 2)
    rates /= np.arange(COLUMNS) + 10
    totals = 3000 / (np.arange(SIZE) + 3)
    means = rates * (totals / rates.sum(axis=1))[:, None]
    return sl.Counts.from_matrix(rng.poisson(means), words=WORDS)


Source = Callable[[np.random.Generator], sl.Counts]
DESIGNS: dict[str, tuple[Source, dict[str, Any]]] = {
    "text, 6 dimensions": (text, {"dim": 6}),
    "text, 20 dimensions": (text, {"dim": 20}),
    "text, 5 dimensions and biases": (text, {"dim": 5, "options": {"biases": True}}),
    "pairs, 5 dimensions": (pairs, {"dim": 5}),
    "pairs, 20 dimensions": (pairs, {"dim": 20}),
}


def coverage(source: Source, fitting: dict[str, Any], samples: int, resamples: int) -> list[str]:
    """For each band of words: its pairs' coverage and mean width, and its neighbours' coverage."""
    rng = np.random.default_rng(1)
    drawn = [sl.Cells(source(rng)) for _ in range(samples * (1 + OTHERS))]
    models = [sl.fit(cells, seed=i, threads=1, **fitting) for i, cells in enumerate(drawn)]
    cosines = np.array([model.cosines(np.arange(SIZE)) for model in models])
    found: dict[str, tuple[list[Any], list[Any]]] = {band: ([], []) for band in BANDS}
    for i in range(samples):
        truth = np.delete(cosines, i, axis=0).mean(axis=0)
        refits = sl.bootstrap(drawn[i], models[i], resamples=resamples, seed=i)
        for band, rows in BANDS.items():
            of_pairs, of_neighbors = found[band]
            for a, b in combinations(rows, 2):
                low, high = refits.interval(WORDS[a], WORDS[b])
                of_pairs.append((low <= truth[a, b] <= high, high - low))
            for a in rows:
                table = refits.neighbors(WORDS[a])
                true = truth[a, models[i].index.rows(table.index)]
                of_neighbors.extend((table["low"] <= true) & (true <= table["high"]))
    row = []
    for of_pairs, of_neighbors in found.values():
        covered, width = np.mean(of_pairs, axis=0)
        row += [f"{covered:.1%}", f"{width:.2f}", f"{np.mean(of_neighbors):.1%}"]
    return row


def main(samples: int = 30, resamples: int = 10) -> None:
    columns = [f"{band}: {what}" for band in BANDS for what in ("covered", "width", "neighbours")]
    print("| design |", " | ".join(columns), "|")
    print("|---" * (1 + len(columns)) + "|")
    for name, (source, fitting) in DESIGNS.items():
        row = coverage(source, fitting, samples, resamples)
        print(f"| {name} |", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    typer.run(main)
