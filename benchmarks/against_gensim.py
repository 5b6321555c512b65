"""sgnslab beside gensim, on the same tokens and cores: every ratio, with its target and quality.

    uv run --all-groups python benchmarks/against_gensim.py [CORPUS] [--growth PICTURE.png]

Without CORPUS it takes about three minutes, on the State of the Union addresses alone.
Unset OPENBLAS_CORETYPE and OPENBLAS_L2_SIZE first, if they are set: they slow NumPy.
"""

import platform
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from time import sleep
from typing import Annotated

import numpy as np
import typer

import growth
import race
import sgnslab as sl
from race import Result, Work, ours, theirs, timed
from sgnslab._kernels.passes import loss_and_gradient
from sgnslab._kernels.tiles import all_cores
from sgnslab.solvers._shared.smooth import sgns_tile_loss

COLUMNS = "work", "sgnslab", "gensim", "ratio", "target", "quality: sgnslab, gensim"
MATRIX_SIZE = 4000  # large enough for BLAS to reach its best rate

Row = tuple[str, ...]


def refit(work: Work, k: int, repeats: int) -> tuple[float, float, float]:
    """The seconds to follow a move of k, the deviance explained then, and that of a full fit."""
    before = work.cells(work.corpus())
    start = sl.fit(before, dim=work.dim)

    def after() -> sl.Cells:
        return sl.Cells(before.counts, k=k, noise="tokens")

    model, seconds = timed(lambda: sl.fit(after(), start=start), repeats)
    full = sl.fit(after(), dim=work.dim)
    return seconds, *(after().deviance_explained(*each.factors) for each in (model, full))


def pass_rate(work: Work, repeats: int) -> tuple[float, float, float]:
    """An exact pass's seconds and GFLOP/s, and a square product's rate: the best of each."""
    cells = work.cells(work.corpus())
    W, C = sl.fit(cells, dim=work.dim, max_steps=1).factors
    tile_loss, square = sgns_tile_loss(cells), np.ones((MATRIX_SIZE, MATRIX_SIZE), np.float32)
    passes, products = [], []
    for _ in range(repeats):
        products.append(timed(lambda: square @ square, 1)[1])
        sleep(0.2)  # BLAS's own threads spin for a while after their work
        # As in a fit, one pass follows another.
        passes += [timed(lambda: loss_and_gradient(tile_loss, W, C), 1)[1] for _ in range(3)]
    operations = 6 * len(W) * W.size
    return min(passes), operations / min(passes) / 1e9, 2 * MATRIX_SIZE**3 / min(products) / 1e9


def speed(name: str, seconds: float, peer: Result, target: str, quality: str) -> Row:
    times = f"{seconds:.3g} s", f"{peer.seconds:.3g} s", f"{peer.seconds / seconds:.1f}×"
    return name, *times, target, quality


def pass_row(work: Work, words: int, repeats: int) -> Row:
    seconds, rate, best = race.in_new_process(pass_rate, work, repeats)
    name = f"one exact pass, {words:,} words, {work.dim} dimensions"
    rates = f"{rate:.0f} GFLOP/s, to a matrix product's {best:.0f}"
    return name, f"{seconds:.3g} s", "", f"{rate / best:.0%}", "65%", rates


def explained(*results: Result) -> str:
    return "deviance explained " + ", ".join(f"{result.explained:.3f}" for result in results)


def small_rows(work: Work, repeats: int) -> Iterator[Row]:
    """Machines drift, so gensim runs before and after us, and its better time counts."""
    run = race.in_new_process
    in_order, own = run(theirs, work, False), run(ours, work, None, 3 * repeats)
    peer, sampled = run(theirs, work), run(ours, work, "sampled", repeats)
    peer = replace(peer, seconds=min(peer.seconds, in_order.seconds))
    name = f"`{work.source}`, {own.words:,} words, {work.dim} dimensions: count and fit"
    quality = f"{explained(own, peer)} ({in_order.explained:.3f} with its documents in order)"
    yield speed(name, own.seconds, peer, "25×", quality)
    yield speed("the same with `sampled`", sampled.seconds, peer, "1.5×", explained(sampled, peer))

    seconds, reached, full = run(refit, work, 15, 3 * repeats)
    again = run(theirs, replace(work, k=15))
    quality = (
        f"deviance explained {reached:.3f} (a full fit: {full:.3f}), {again.explained:.3f}; "
        f"{peer.seconds / seconds:.0f}× against gensim at k = 5"
    )
    yield speed("refit after k moves from 5 to 15", seconds, again, "80×", quality)
    yield pass_row(work, own.words, 5 * repeats)


def large_row(own: Result, peer: Result, target: str) -> Row:
    gap = own.similarity - peer.similarity
    quality = (
        f"{explained(own, peer)}; analogies {own.analogies.value:.3f}, {peer.analogies.value:.3f}; "
        f"WordSim-353 {own.similarity.value:.3f}, {peer.similarity.value:.3f} "
        "(difference {:+.3f} to {:+.3f})".format(*gap.interval)
    )
    name = f"{own.words:,} words: count and fit with `{own.solver}`, in {own.gigabytes:.2f} GB"
    name += f" to gensim's {peer.gigabytes:.2f}"
    return speed(name, own.seconds, peer, target, quality)


def main(
    corpus: Annotated[Path | None, typer.Argument(exists=True, help="A large corpus.")] = None,
    picture: Annotated[
        Path | None, typer.Option("--growth", help="Also vary CORPUS's size, and plot that here.")
    ] = None,
    sample: Annotated[str, typer.Option(help="The small corpus.")] = "sotu",
    repeats: Annotated[int, typer.Option(min=1, help="More gives steadier short runs.")] = 3,
) -> None:
    """Print a Markdown table of the ratios."""
    if picture and not corpus:
        raise typer.BadParameter("--growth needs a CORPUS.")

    def show(row: Row) -> None:
        print("|", " | ".join(row), "|", flush=True)

    print(f"{platform.machine()}, {all_cores()} cores, gensim {version('gensim')}\n")
    race.in_new_process(race.load_kernels)  # so that compiling adds to no time and no memory
    show(COLUMNS)
    show(("---",) * len(COLUMNS))
    for row in small_rows(Work(sample), repeats):
        show(row)
    if corpus:
        run, large = cache(race.in_new_process), Work(corpus, 20_000, 100, 1e-4)
        for work, target in (large, "8×, 2 GB"), (replace(large, words=60_000), "8×, 1.2 GB"):
            show(large_row(run(ours, work), run(theirs, work), target))
        show(pass_row(large, run(ours, large).words, repeats))
        if picture:
            growth.print_growth(large, run, picture)


if __name__ == "__main__":
    typer.run(main)
