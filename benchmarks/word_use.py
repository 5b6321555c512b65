"""The level, the power and the speed of the test for a difference, on the addresses.

    uv run python benchmarks/word_use.py

Presidents are dealt to two groups at random, so every finding is false. For the power, some of
another word's uses in the second group are rewritten as the tested word.
"""

import warnings
from dataclasses import replace
from time import perf_counter

import numpy as np
import pandas as pd

import sgnslab as sl

DEALS, WORDS = 20, 50
# The presidents in each group, where None is half of them; the cluster; the share rewritten.
DESIGNS = {
    "two halves": (None, None, "president", 0),
    "5 presidents against 30": (5, 30, "president", 0),
    "4 against 4": (4, 4, "president", 0),
    "two halves, with no cluster named": (None, None, None, 0),
    "two halves, with a quarter of another word mixed in": (None, None, "president", 0.25),
}


def p_values(cells: sl.Cells, model: sl.Model, design: tuple, seed: int) -> pd.Series:
    first, second, cluster, share = design
    corpus, rng = cells.counts.corpus, np.random.default_rng(seed)
    presidents = rng.permutation(corpus.metadata["president"].unique())
    half = len(presidents) // 2
    groups = dict.fromkeys(presidents[::-1][: second or half], "b")
    groups |= dict.fromkeys(presidents[: first or half], "a")
    group = corpus.metadata["president"].map(groups)
    # Each tested word's donor is the next in frequency.
    rows = 2 * rng.choice(len(cells.words) // 4, WORDS, replace=False)
    words, ids = [cells.words[w] for w in rows], corpus.ids.copy()
    may_change = np.repeat(group == "b", np.diff(corpus.offsets)) & (rng.random(len(ids)) < share)
    for w in rows:
        tested, donor = map(corpus.spellings.index, cells.words[w : w + 2])
        ids[may_change & (corpus.ids == donor)] = tested
    dealt = replace(corpus, ids=ids, metadata=corpus.metadata.assign(group=group))
    changed = sl.Cells(sl.count(dealt, vocabulary=cells.words))
    return sl.shifts(changed, model, by="group", cluster=cluster, words=words, seed=seed)["p_value"]


def main() -> None:
    warnings.filterwarnings("ignore", "Too few uses")
    cells = sl.Cells(sl.count(sl.load_sample("sotu")))
    model = sl.fit(cells)
    print("| groups | tests | p < 0.05 |\n|---|---|---|")
    for name, design in DESIGNS.items():
        p = pd.concat([p_values(cells, model, design, seed) for seed in range(DEALS)])
        print(f"| {name} | {len(p):,} | {(p < 0.05).mean():.1%} |", flush=True)
    began = perf_counter()
    table = sl.shifts(cells, model, by="year", bins=[1933], cluster="president")
    print(f"\nTesting {len(table):,} words, before and after 1933: {perf_counter() - began:.1f} s")


if __name__ == "__main__":
    main()
