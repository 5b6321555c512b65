"""The level and the power of the test for a difference, with only `by` given.

    uv run python benchmarks/word_use.py schools_wikipedia.jsonl.gz

Presidents, articles or posts are dealt to two groups at random, so every finding is false. For the
power, some of another word's uses in the second group are rewritten as the tested word.
"""

import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import typer

import sgnslab as sl

DEALS, WORDS = 20, 50
ARTICLES, POSTS = 300, 4000
SHARES = 0, 0.25, 1  # of the other word's uses that are rewritten


def dealt(owners: pd.Series, sizes: tuple[int, int] | None, rng: np.random.Generator) -> pd.Series:
    """Each document's group, which is its owner's. With no sizes, each group gets half of them."""
    order = rng.permutation(owners.unique().tolist()).tolist()
    first, second = sizes or (len(order) // 2, len(order) - len(order) // 2)
    return owners.map(dict.fromkeys(order[:first], "a") | dict.fromkeys(order[-second:], "b"))


def tested(
    cells: sl.Cells, model: sl.Model, group: pd.Series, share: float, cluster: str | None, seed: int
) -> pd.DataFrame:
    corpus, rng = cells.counts.corpus, np.random.default_rng([seed, 1])
    # Each tested word's donor is the next in frequency.
    rows = 2 * rng.choice(len(cells.words) // 4, WORDS, replace=False)
    ids = corpus.ids.copy()
    may_change = np.repeat(group == "b", np.diff(corpus.offsets)) & (rng.random(len(ids)) < share)
    for w in rows:
        word, donor = map(corpus.spellings.index, cells.words[w : w + 2])
        ids[may_change & (corpus.ids == donor)] = word
    changed = replace(corpus, ids=ids, metadata=corpus.metadata.assign(group=group))
    # The test counts from the text itself, so the matrix need not be counted again.
    frequencies = np.bincount(changed.encode(cells.words) + 1, minlength=len(cells.words) + 1)[1:]
    counts = replace(cells.counts, text=changed, frequencies=frequencies)
    words = [cells.words[w] for w in rows]
    table = sl.shifts(sl.Cells(counts), model, by="group", cluster=cluster, words=words, seed=seed)
    return table.assign(unit=table.attrs["unit"])


def report(title: str, corpus: sl.Corpus, owners: pd.Series, *designs: tuple) -> None:
    """A row for each design: its name, its groups' sizes, its cluster, and the shares to try."""
    model = sl.fit(cells := sl.Cells(sl.count(corpus)))
    for name, sizes, cluster, shares in designs:
        groups = [dealt(owners, sizes, np.random.default_rng(seed)) for seed in range(DEALS)]
        tables = [
            pd.concat(
                tested(cells, model, g, share, cluster, seed) for seed, g in enumerate(groups)
            )
            for share in shares
        ]
        found = [f"{(table['p_value'] < 0.05).mean():.1%}" for table in tables]
        found += [""] * (len(SHARES) - len(found))
        row = title, name, ", ".join(tables[0]["unit"].unique()), f"{len(tables[0]):,}", *found
        print(f"| {' | '.join(row)} |", flush=True)


def main(articles: Path) -> None:
    """ARTICLES is a JSON lines file with the fields `text` and `subject`."""
    warnings.filterwarnings("ignore", "Too few uses")
    print("| text | groups | unit | tests | no change | a quarter mixed in | all mixed in |")
    print("|---|---|---|---|---|---|---|")
    halves = "two halves", None, None, SHARES
    apart = "two halves, with each document named as the unit", None, "each document", [0]
    addresses = sl.load_sample("sotu")
    few = [(f"{a} against {b}", (a, b), None, SHARES[:1]) for a, b in [(5, 30), (4, 4)]]
    report("addresses", addresses, addresses.metadata["president"], halves, *few, apart)

    table = pd.read_json(articles, lines=True)[["text", "subject"]]
    table = table.sample(min(ARTICLES, len(table)), random_state=0)
    table = table.assign(file=table.index, text=table["text"].str.split("\n\n")).explode("text")
    corpus = sl.Corpus.from_texts(table["text"], table[["subject", "file"]])
    report("paragraphs of articles", corpus, corpus.metadata["file"], halves, apart)

    posts = np.random.default_rng(0).permutation(len(corpus))[:POSTS]
    posts = np.repeat(posts, np.where(np.arange(len(posts)) % 20, 1, 20))
    copied = corpus.select(posts).with_metadata(None)
    report("posts, 5% of them 20 times", copied, pd.Series(posts), (*halves[:3], SHARES[:1]))


if __name__ == "__main__":
    typer.run(main)
