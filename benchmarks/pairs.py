"""Read, count and fit a file of pairs, and set gensim's item2vec on the same baskets beside it.

    uv run python benchmarks/pairs.py --pairs 10000000

Each basket mixes a few tastes. One more item is drawn for it and left out, and recall is the share
of these that are among a method's 20 best guesses. sgnslab ranks by θ + log P(item). item2vec has
no vector for a basket, so gensim ranks by the mean PMI with the basket's items, plus log P(item).
That PMI is stretched by whichever factor gives gensim its best recall.
"""

import csv
from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import pandas as pd
import typer

import sgnslab as sl
from race import in_new_process, load_kernels, peak_gigabytes
from sgnslab._kernels.tiles import all_cores

BASKET, PAIRS_AN_ITEM = 200, 1000  # so ten million pairs have 50,000 rows and 10,000 columns
TASTES, TASTES_A_BASKET = 100, 3
DIM, K, SMOOTHING = 50, 5, 0.75
GUESSES, BASKETS_SCORED = 20, 2000
STRETCHES = 1, 2, 4, 8, 16, 32

Result = tuple[float, float, float]  # seconds, peak gigabytes and recall
LeftOut = dict[str, tuple[list[str], str]]  # by basket: its items, and one that it lacks


def write_pairs(path: Path, pairs: int) -> LeftOut:
    random = np.random.default_rng(0)
    n_baskets, n_items = max(pairs // BASKET, 1), max(pairs // PAIRS_AN_ITEM, 2 * BASKET)
    liking = np.exp(2 * random.normal(size=(TASTES, n_items))) / np.arange(1, n_items + 1) ** 0.5
    own = random.integers(TASTES, size=(n_baskets, TASTES_A_BASKET))
    taste = np.take_along_axis(own, random.integers(own.shape[1], size=(n_baskets, 2 * BASKET)), 1)
    drawn = np.empty(taste.shape, np.int32)
    for each, row in enumerate(liking):
        chosen = taste == each
        drawn[chosen] = random.choice(n_items, chosen.sum(), p=row / row.sum())
    labels = np.array([f"item {i}" for i in range(n_items)], object)
    baskets = np.repeat(np.array([f"basket {b}" for b in range(n_baskets)], object), BASKET)
    table = pd.DataFrame({"basket": baskets, "item": labels[drawn[:, :BASKET].ravel()]})
    table.to_csv(path, index=False)
    left_out = {}
    for b, items in enumerate(labels[drawn[:BASKETS_SCORED]].tolist()):
        held = items[:BASKET]
        left_out[f"basket {b}"] = held, next(item for item in items[BASKET:] if item not in held)
    return left_out


def recall(left_out: LeftOut, items: list[str], scores: Callable[[str], np.ndarray]) -> float:
    """`scores` ranks `items` for a basket. Those that it holds already are not guessed."""
    index, hits = pd.Index(items), 0
    for basket, (held, wanted) in left_out.items():
        guesses = pd.Series(scores(basket), index).drop(held).nlargest(GUESSES)
        hits += wanted in guesses.index
    return hits / len(left_out)


def ours(path: Path, left_out: LeftOut) -> tuple[sl.Model, Result, float]:
    """The model, its result, and the recall of guessing the commonest items."""
    load_kernels()
    began = perf_counter()
    counts = sl.read_counts(path, kind="pairs")
    cells = sl.Cells(counts, k=K, smoothing=SMOOTHING)
    model = sl.fit(cells, dim=min(DIM, counts.max_dim))
    cost, log_noise = (perf_counter() - began, peak_gigabytes()), np.log(cells.noise)
    found = recall(left_out, model.contexts, lambda basket: model.fitted([basket])[0] + log_noise)
    return model, (*cost, found), recall(left_out, model.contexts, lambda basket: log_noise)


def theirs(path: Path, left_out: LeftOut) -> Result:
    """gensim's usual window of 5 and 5 epochs, on baskets whose items are in a random order."""
    from gensim.models import Word2Vec

    began, shared = perf_counter(), dict[str, str]()  # one string for each item saves memory
    with path.open(newline="", encoding="utf-8") as file:
        next(rows := csv.reader(file))
        grouped = groupby(rows, lambda row: row[0])
        baskets = [[shared.setdefault(item, item) for _, item in own] for _, own in grouped]
    model = Word2Vec(
        baskets, sg=1, min_count=1, sample=0, negative=K, vector_size=DIM, workers=all_cores()
    )
    cost, items = (perf_counter() - began, peak_gigabytes()), model.wv.index_to_key
    log_n = np.log([model.wv.get_vecattr(item, "count") for item in items])

    def scores(stretch: float, basket: str) -> np.ndarray:
        theta = model.syn1neg @ model.wv[left_out[basket][0]].mean(axis=0)
        return stretch * (theta - (1 - SMOOTHING) * log_n) + log_n

    return *cost, max(recall(left_out, items, partial(scores, by)) for by in STRETCHES)


def main(pairs: int = 10_000_000) -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "pairs.csv"
        left_out = in_new_process(write_pairs, path, pairs)
        model, result, baseline = in_new_process(ours, path, left_out)
        print(f"{model.size_in_words}. The commonest items have a recall of {baseline:.3f}.\n")
        print(f"| method | seconds | peak GB | recall at {GUESSES} |\n|---|---|---|---|")
        row = "| {} | {:.1f} | {:.2f} | {:.3f} |".format
        print(row(f"sgnslab, {model.settings['solver']}", *result), flush=True)
        print(row("gensim", *in_new_process(theirs, path, left_out)))


if __name__ == "__main__":
    typer.run(main)
