"""Every solver of every objective at its defaults, on the same counts, with gensim as a peer.

    uv run python benchmarks/solvers.py

Times leave out counting and compiling; gensim's includes its scan of the vocabulary. Noise comes
from token counts, as gensim's does. Deviance explained has a meaning only for `sgns`.
Unset OPENBLAS_CORETYPE and OPENBLAS_L2_SIZE first, if they are set: they slow NumPy.
"""

import platform
from importlib.metadata import version
from statistics import median
from time import perf_counter
from typing import Annotated

import typer

import sgnslab as sl
from gensim_peer import PeerFit, fit_gensim
from sgnslab.solvers import SOLVERS
from sgnslab.tiles import all_cores


def timed_fit(
    cells: sl.Cells, objective: str, solver: str, threads: int, repeats: int
) -> tuple[sl.Model, float]:
    """A fit, and the median of its seconds. One step beforehand compiles its kernels."""
    sl.fit(cells, objective=objective, solver=solver, threads=threads, max_steps=1)
    seconds = []
    for _ in range(repeats):
        began = perf_counter()
        model = sl.fit(cells, objective=objective, solver=solver, threads=threads)
        seconds.append(perf_counter() - began)
    return model, median(seconds)


def peer_of(model: sl.Model, cells: sl.Cells, threads: int) -> PeerFit:
    """gensim's fit at the settings of one of `sampled`'s."""
    settings = model.settings
    return fit_gensim(
        cells.counts.corpus,
        cells.words,
        window=settings["window"],
        subsample=settings["subsample"] or 0,
        k=int(settings["k"]),
        dim=settings["dim"],
        threads=threads,
        epochs=settings["options"]["epochs"],
    )


def main(
    sample: Annotated[str, typer.Option(help="The sample corpus.")] = "sotu",
    repeats: Annotated[int, typer.Option(min=1, help="Timed runs of each solver.")] = 3,
    threads: Annotated[int, typer.Option(min=1, help="Threads for every fit.")] = all_cores(),
) -> None:
    """Time every solver, and print a Markdown table."""
    cells = sl.Cells(sl.count(sl.load_sample(sample)), noise="tokens")
    exact = timed_fit(cells, "sgns", "exact", threads, repeats)

    def show(objective: str, solver: str, fit: sl.Model | PeerFit, seconds: float) -> None:
        vectors = fit.word_vectors, fit.context_vectors
        score = f"{cells.deviance_explained(*vectors):.3f}" if objective == "sgns" else ""
        ratio = seconds / exact[1]
        print(f"| `{objective}` | {solver} | {seconds:.2f} | {ratio:.1f} | {score} |", flush=True)

    dim = exact[0].settings["dim"]
    print(f"{sample}: {len(cells.words):,} words, {dim} dimensions, k = {cells.k:g}")
    print(f"{platform.machine()}, {threads} threads, median of {repeats} runs\n")
    print("| objective | solver | seconds | times exact SGNS | deviance explained |")
    print("|---|---|---|---|---|")
    for objective, solvers in SOLVERS.items():
        for solver in solvers:
            if (objective, solver) == ("sgns", "exact"):
                model, seconds = exact
            else:
                model, seconds = timed_fit(cells, objective, solver, threads, repeats)
            show(objective, f"`{solver}`", model, seconds)
            if solver == "sampled":
                peer = peer_of(model, cells, threads)
                show(objective, f"gensim {version('gensim')}, one run", peer, peer.seconds)


if __name__ == "__main__":
    typer.run(main)
