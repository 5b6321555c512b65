"""Every solver of every objective at its defaults, on the same counts.

    uv run --all-groups python benchmarks/solvers.py

Times leave out counting and compiling. Deviance explained has a meaning only for `sgns`.
Unset OPENBLAS_CORETYPE and OPENBLAS_L2_SIZE first, if they are set: they slow NumPy.
"""

import platform
from typing import Annotated
from warnings import catch_warnings

import typer

import sgnslab as sl
from race import timed
from sgnslab._kernels.tiles import all_cores
from sgnslab.solvers import SOLVERS


def timed_fit(
    cells: sl.Cells, objective: str, solver: str, threads: int, repeats: int
) -> tuple[sl.Model, float]:
    """A fit, and the median of its seconds. One step beforehand compiles its kernels."""
    with catch_warnings(action="ignore"):
        sl.fit(cells, objective=objective, solver=solver, threads=threads, max_steps=1)
    return timed(
        lambda: sl.fit(cells, objective=objective, solver=solver, threads=threads), repeats
    )


def main(
    sample: Annotated[str, typer.Option(help="The sample corpus.")] = "sotu",
    repeats: Annotated[int, typer.Option(min=1, help="Timed runs of each solver.")] = 3,
    threads: Annotated[int, typer.Option(min=1, help="Threads for every fit.")] = all_cores(),
) -> None:
    """Time every solver, and print a Markdown table."""
    cells = sl.Cells(sl.count(sl.load_sample(sample)), noise="tokens")
    exact = timed_fit(cells, "sgns", "exact", threads, repeats)

    def show(objective: str, solver: str, fit: sl.Model, seconds: float) -> None:
        score = f"{cells.deviance_explained(*fit.factors):.3f}" if objective == "sgns" else ""
        ratio = seconds / exact[1]
        print(f"| `{objective}` | `{solver}` | {seconds:.2f} | {ratio:.1f} | {score} |", flush=True)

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
            show(objective, solver, model, seconds)


if __name__ == "__main__":
    typer.run(main)
