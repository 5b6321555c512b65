"""Test the claims of Landgraf and Bellay, and of Levy and Goldberg, on one corpus.

    python benchmarks/findings.py CORPUS.jsonl.gz [CLAIM ...]

The corpus is gzipped JSON Lines, a document a line, with a `text` field. It prints a table for
each claim.
"""

import argparse
from pathlib import Path
from time import process_time

import numpy as np

import sgnslab as sl
from findings_study import TESTS, Result, Study, gaps, shown, table, values
from sgnslab.cells import Block
from sgnslab.diagnostics.checks import unseen_share
from sgnslab.evaluation.shortfall import shortfall
from sgnslab.objectives import OBJECTIVES
from sgnslab.objectives.sgns import negative_sampling_objective

KS = (1, 5, 15)


def identity(study: Study) -> None:
    """SGNS's objective is that of a weighted logistic PCA."""
    cells = study.cells()
    random = np.random.default_rng(0).normal(0, 0.3, (2, len(cells.words), 100))

    def row(name: str, W: np.ndarray, C: np.ndarray) -> list[str]:
        sgns, pca = negative_sampling_objective(cells, W, C), cells.log_likelihood(W, C)
        return [name, f"{sgns:,.4f}", f"{pca:,.4f}", f"{abs(sgns / pca - 1):.0e}"]

    rows = [row("random", *random), row("fitted", *study.fit().model.factors)]
    table(["vectors", "SGNS", "weighted logistic PCA", "relative gap"], rows)


def optimum(study: Study) -> None:
    """With enough dimensions, θ = PMI − log k."""
    cells = sl.Cells(sl.count(study.counts.corpus, max_vocab=100))
    target = cells.shifted_pmi().to_numpy()
    seen = np.isfinite(target)

    def row(dim: int) -> list[object]:
        model = sl.fit(cells, dim=dim, ridge=0, tol=1e-9)
        errors = np.abs(model.fitted(slice(None)) - target)[seen]
        return [dim, f"{np.median(errors):.2g}", f"{errors.max():.2g}"]

    print(f"100 words, no ridge, {seen.sum():,} seen cells.\n")
    table(["dimensions", "median error", "largest error"], map(row, (10, 50, 90, 100)))


def negatives(study: Study) -> None:
    """A larger k lowers the responses, and the counts' share of the weights."""

    def row(k: int) -> list[object]:
        cells = study.cells(k)
        x, total = cells.seen().responses, cells.counts.total
        share = total / (total + cells.k_n_w.sum())
        return [k, f"{np.median(x):.3f}", f"{np.mean(x > 0.5):.1%}", f"{share:.1%}"]

    header = ["k", "median seen response", "seen responses above ½", "counts' share of all weight"]
    table(header, map(row, KS))


def dimensions(study: Study) -> None:
    """The logistic form needs fewer dimensions than least squares."""
    dims = (12, 25, 50, 100)
    fits = {(name, dim): study.tuned(name, dim) for dim in dims for name in ("sgns", "sgns-ls")}
    rows = ([name, dim, _ridge(fit), *values(fit)] for (name, dim), fit in fits.items())
    table(["objective", "dimensions", "ridge", *TESTS], rows)
    sizes = [(dim, dim) for dim in dims] + [(25, 50), (50, 100)]
    rows = ([f"{a} − {b}", *gaps(fits["sgns", a], fits["sgns-ls", b])] for a, b in sizes)
    table(["dimensions, sgns − sgns-ls", *TESTS], rows)


def efficiency(study: Study) -> None:
    """SGNS-LS may be quicker to fit."""

    def row(name: str, dim: int) -> list[object]:
        fit = study.fit(name, dim)
        return [name, dim, len(fit.model.history), f"{fit.cpu_seconds:.1f}", shown(fit.scores[-1])]

    rows = (row(name, dim) for dim in (25, 100) for name in ("sgns", "sgns-ls"))
    table(["objective", "dimensions", "steps", "CPU seconds", TESTS[-1]], rows)


def glove(study: Study) -> None:
    """SGNS-LS weights cells better than GloVe does."""
    seen = study.cells().seen()
    once = np.flatnonzero(np.abs(seen.n_wc - 1) < 0.05)
    tenths = np.array_split(once[np.argsort(seen.negatives[once])], 10)
    ours, biased = study.fit("sgns-ls"), study.fit("glove")
    f = OBJECTIVES["glove"].variant(biased.model.settings["options"]).weights

    def row(name: str, chosen: np.ndarray) -> list[str]:
        block = Block(seen.n_wc[chosen], seen.negatives[chosen])
        return [name, *(f"{np.median(v):.3g}" for v in (f(block), block.responses, block.weights))]

    print(f"Medians over the {len(once):,} cells with a count within 0.05 of 1.\n")
    header = ["words", "GloVe's weight", "response", "SGNS's weight"]
    table(header, [row("rarest tenth", tenths[0]), row("most frequent tenth", tenths[-1])])
    plain = study.fit("glove", options={"biases": False})
    _against(ours, "sgns-ls", {"glove": biased, "glove without biases": plain})


def zeros(study: Study) -> None:
    """SGNS must draw the unseen cells too."""
    cells = study.cells()
    unseen = 1 - cells.seen().weights.sum() / (study.counts.total * (1 + cells.k))
    share = unseen_share(cells)
    print(f"Unseen cells are {share:.1%} of the matrix and hold {unseen:.1%} of its weight.\n")
    every = study.fit(dim=50, solver="adagrad")
    some = study.fit(dim=50, solver="adagrad", options={"seen_only": True})
    rows = [
        [name, f"{cells.deviance_explained(*fit.model.factors):.3f}", *values(fit)]
        for name, fit in (("all", every), ("seen only", some))
    ]
    table(["cells drawn", "deviance explained", *TESTS], [*rows, ["gap", "", *gaps(every, some)]])


def solvers(study: Study) -> None:
    """Other ways to train reach the same loss."""
    cells, exact = study.cells(), study.fit(dim=50)

    def row(solver: str) -> list[str]:
        fit = exact if solver == "exact" else study.fit(dim=50, solver=solver)
        explained = cells.deviance_explained(*fit.model.factors)
        scores = values(fit) if fit is exact else gaps(fit, exact)
        return [solver, f"{explained:.3f}", f"{fit.cpu_seconds:.1f}", *scores]

    rows = map(row, ("exact", "adagrad", "alternating", "columns", "sampled"))
    table(["solver", "deviance explained", "CPU seconds", *TESTS], rows)


def tasks(study: Study) -> None:
    """SVD and SPPMI are better at similarity, and SGNS at analogy."""
    names = ("sgns", "svd", "sppmi")
    rows = ([name, k, *values(study.fit(name, k=k))] for name in names for k in KS)
    table(["method", "k", *TESTS], rows)
    rows = (
        [f"{name} − sgns", k, *gaps(study.fit(name, k=k), study.fit(k=k))]
        for name in names[1:]
        for k in KS
    )
    table(["gap", "k", *TESTS], rows)


def weighting(study: Study) -> None:
    """Weighting is why SGNS wins at analogy."""
    unweighted = study.tuned("sgns", options={"weighted": False})
    _against(study.tuned("sgns"), "weighted", {"unweighted": unweighted})


def table1(study: Study) -> None:
    """How far each method falls short of SGNS's optimum."""
    methods = [("sppmi", 100), ("svd", 25), ("svd", 100), ("sgns", 25), ("sgns", 100)]

    def row(k: int) -> list[object]:
        cells = study.cells(k)
        return [k, *(f"{shortfall(cells, study.fit(*m, k).model):.1%}" for m in methods)]

    table(["k", "sppmi", *(f"{name}, {dim}" for name, dim in methods[1:])], map(row, KS))


def _against(first: Result, name: str, others: dict[str, Result]) -> None:
    rows = [[label, _ridge(fit), *values(fit)] for label, fit in ({name: first} | others).items()]
    rows += [[f"{name} − {label}", "", *gaps(first, fit)] for label, fit in others.items()]
    table(["fit", "ridge", *TESTS], rows)


def _ridge(result: Result) -> str:
    return f"{result.ridge:.3g}"


PAPER = (identity, optimum, negatives, dimensions, efficiency, glove, zeros, solvers)
CLAIMS = {claim.__name__: claim for claim in (*PAPER, tasks, weighting, table1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path, help="gzipped JSON Lines with a `text` field")
    parser.add_argument("claims", nargs="*", help=f"any of {', '.join(CLAIMS)}; all by default")
    parser.add_argument("--words", type=int, default=5000, help="the size of the vocabulary")
    arguments = parser.parse_args()
    if unknown := set(arguments.claims) - set(CLAIMS):
        parser.error(f"no claim {', '.join(sorted(unknown))}; choose from {', '.join(CLAIMS)}")
    if not arguments.corpus.is_file():
        parser.error(f"there is no file {arguments.corpus}")

    study = Study(arguments.corpus, arguments.words)
    print(f"Fitted: {study.counts.corpus}, {study.counts}, {study.counts.settings}")
    for name, score in zip(TESTS, study.fit().scores, strict=True):
        print(f"{name}: {score.note}; coverage {score.coverage:.1%}")
    print(f"Frequency baseline: {shown(study.baseline())}\n")
    for name in arguments.claims or CLAIMS:
        print(f"## {CLAIMS[name].__doc__}\n", flush=True)
        CLAIMS[name](study)
        print(f"{process_time():.0f} CPU seconds so far.\n", flush=True)


if __name__ == "__main__":
    main()
