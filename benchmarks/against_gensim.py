"""Speed and fit beside gensim, on the State of the Union addresses.

    uv run python benchmarks/against_gensim.py

Both programs start from the same tokens. Speed and the first score come from all the addresses.
For the second score both are fitted again without every fifth address, and scored on those.
Unset OPENBLAS_CORETYPE and OPENBLAS_L2_SIZE first, if they are set: they slow NumPy.
"""

import os
import platform
from importlib.metadata import version
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Annotated

import typer

WINDOW, SUBSAMPLE, MAX_VOCAB, K, DIM, THREADS = 5, 1e-3, 3000, 5, 50, 2


def compare(sample: str, repeats: int) -> None:
    """Print the comparison as a Markdown table."""
    import sgnslab as sl
    from gensim_peer import PeerFit, fit_gensim

    def count(corpus: sl.Corpus, vocabulary: list[str] | None = None) -> sl.Cells:
        counts = sl.count(
            corpus,
            window=WINDOW,
            subsample=SUBSAMPLE,
            max_vocab=MAX_VOCAB,
            vocabulary=vocabulary,
            threads=THREADS,
        )
        return sl.Cells(counts, k=K, noise="tokens")

    def ours(corpus: sl.Corpus) -> tuple[sl.Cells, sl.Model, float, float]:
        began = perf_counter()
        cells = count(corpus)
        counted = perf_counter()
        model = sl.fit(cells, dim=DIM, threads=THREADS)
        return cells, model, perf_counter() - began, perf_counter() - counted

    def theirs(corpus: sl.Corpus, words: list[str]) -> PeerFit:
        return fit_gensim(
            corpus, words, window=WINDOW, subsample=SUBSAMPLE, k=K, dim=DIM, threads=THREADS
        )

    def scores(cells: sl.Cells, *fits: sl.Model | PeerFit) -> str:
        explained = (cells.deviance_explained(f.word_vectors, f.context_vectors) for f in fits)
        return " | ".join(f"{share:.3f}" for share in explained)

    corpus = sl.load_sample(sample)
    cells, model, first_run, _ = ours(corpus)
    runs = [ours(corpus)[2:] for _ in range(repeats)]
    peer = theirs(corpus, model.words)

    rows = range(len(corpus))
    # Sampling drifts with a text that changes as it goes; counts do not depend on the order.
    shuffled = theirs(corpus.select(Random(0).sample(rows, len(rows))), model.words)
    kept = corpus.select([row for row in rows if row % 5 != 4])
    kept_model = ours(kept)[1]
    kept_peer = theirs(kept, kept_model.words)
    left_out = count(corpus.select(rows[4::5]), kept_model.words)

    print(f"{sample}: {len(model.words):,} words, {DIM} dimensions, k = {K}, {THREADS} threads")
    print(f"{platform.machine()}, {os.cpu_count()} cores, gensim {version('gensim')}\n")
    print(f"| | sgnslab, median of {repeats} (range) | gensim, one run | times faster |")
    print("|---|---|---|---|")
    both, fit_alone = zip(*runs, strict=True)
    for label, times in ("count and fit", both), ("fit alone", fit_alone):
        ours_took = f"{median(times):.2f} s ({min(times):.2f} to {max(times):.2f})"
        ratio = peer.seconds / median(times)
        print(f"| {label} | {ours_took} | {peer.seconds:.1f} s | {ratio:.1f} |")
    print(f"| deviance explained | {scores(cells, model, peer)} | |")
    print(f"| the same, gensim on shuffled documents | {scores(cells, model, shuffled)} | |")
    print(
        f"| deviance explained, left-out documents | {scores(left_out, kept_model, kept_peer)} | |"
    )
    print(f"\nCompiling, once for each install, added {first_run - median(both):.1f} s.")


def main(
    sample: Annotated[str, typer.Option(help="The sample corpus.")] = "sotu",
    repeats: Annotated[int, typer.Option(min=1, help="Timed runs of sgnslab.")] = 5,
) -> None:
    """Time sgnslab and gensim on the same tokens, and score both."""
    # An empty cache makes the first run compile. Numba reads this on import, hence the late ones.
    with TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache
        compare(sample, repeats)


if __name__ == "__main__":
    typer.run(main)
