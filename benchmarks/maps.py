"""The share of each word's ten nearest neighbours that a UMAP map keeps among its ten nearest.

    uv run python benchmarks/maps.py [CORPUS]

The first map of a corpus starts from PCA. A later one, here at k = 15, starts from the first.
"""

import sys
from time import perf_counter

import sgnslab as sl
from sgnslab.projection import neighbors_kept

SIZES = [1000, 3000]


def main() -> None:
    corpora = {"sotu": sl.load_sample("sotu")} | {
        path: sl.read_corpus(path) for path in sys.argv[1:]
    }
    print("| text | words | first map | later map | seconds for the later |\n|---|---|---|---|---|")
    for name, corpus in corpora.items():
        counts = sl.count(corpus)
        first = sl.fit(sl.Cells(counts))
        later = sl.fit(sl.Cells(counts, k=15), start=first)
        for size in SIZES:
            layout = sl.project(first, n_words=size)
            began = perf_counter()
            aligned = sl.project(later, n_words=size, align_to=layout)
            seconds = perf_counter() - began
            kept = f"{neighbors_kept(first, layout):.1%} | {neighbors_kept(later, aligned):.1%}"
            print(f"| {name} | {size:,} | {kept} | {seconds:.2f} |")


if __name__ == "__main__":
    main()
