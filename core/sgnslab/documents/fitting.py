"""`fit_documents`: the two-way fit, and then all three factors together."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from sgnslab._checks import positive_number, whole_number
from sgnslab._kernels import windows
from sgnslab._kernels.tiles import serial_blas
from sgnslab._phrasing import counted
from sgnslab._warnings import warn
from sgnslab.cells import Cells
from sgnslab.documents.descent import Problem, lbfgs_steps, nesterov_steps
from sgnslab.documents.groups import group_documents
from sgnslab.documents.model import DocumentModel
from sgnslab.documents.occurrences import count_occurrences
from sgnslab.documents.tensor import exact_pass, sampled_pass
from sgnslab.documents.triples import count_triples
from sgnslab.errors import InputError
from sgnslab.fitting import Step, fit, take_steps
from sgnslab.model import history_table
from sgnslab.solvers._shared.task import Iterate

EXACT_CELLS = 100_000_000  # up to this many, no columns are sampled
LEAST_COLUMNS, WORDS_A_COLUMN = 256, 12  # beyond it, the size of a sample
MAX_STEPS = 25
DOCUMENT_RIDGE = 7.5  # times the words' ridge


def fit_documents(
    cells: Cells,
    *,
    by: str | None = None,
    bins: Any = None,
    dim: int | None = None,
    ridge: float | None = None,
    document_ridge: float | None = None,
    columns: int | None = None,
    max_steps: int = MAX_STEPS,
    seed: int = 0,
    threads: int | None = None,
    on_step: Callable[[Step], object] | None = None,
) -> DocumentModel:
    """Fit a vector for each document, or group of documents, with the word and context vectors.

    One with no pair of words says nothing about its vector, and is left out with a warning.

    Whole numbers are taken for identifiers if the column's name ends in id or code, or if there are
    at most 30 and they are neither years nor dates. Blanks form the group "(none)".

    Args:
        by: a metadata column whose values are the groups. None gives each document its own vector.
        bins: for numbers or dates, a number of bins or their edges. 0 keeps every value apart.
            None is 10 bins, unless the column has at most 10 values or looks like identifiers.
        ridge, document_ridge: pull W and C toward 0, and D toward 1, which is the two-way model.
        columns: how many contexts stand for the unseen ones in each tile of rows, drawn afresh at
            every step. None is all of them in a small problem, or else a twelfth, and at least 256.
    """
    started = time.perf_counter()
    if not isinstance(cells, Cells):
        raise InputError("fit_documents takes Cells; make them with Cells(count(corpus)).")
    counts, size = cells.counts, len(cells.words)
    groups = group_documents(counts.corpus.metadata, by, bins)
    max_steps = whole_number("max_steps", max_steps)
    columns = columns if columns is None else whole_number("columns", columns)
    if document_ridge is not None:
        document_ridge = positive_number("document_ridge", document_ridge)

    two_way = fit(cells, dim=dim, ridge=ridge, seed=seed, threads=threads)
    dim, ridge = two_way.word_vectors.shape[1], two_way.settings["ridge"]
    document_ridge = document_ridge or DOCUMENT_RIDGE * (ridge or 0.1)
    kept = windows.keep_chances(counts.frequencies, counts.settings["subsample"])
    # First, since it needs much memory for a moment.
    window = counts.settings["window"]
    occurrences = count_occurrences(counts.corpus, cells.words, groups.of_document, window)
    triples = count_triples(
        counts.corpus, cells.words, groups.of_document, kept, counts.settings, threads
    )
    columns = min(columns or _usual_columns(len(triples.word), size), size)

    # D scales each dimension by itself, so first turn the vectors until every dimension matters.
    turn = np.linalg.qr(np.random.default_rng(seed).standard_normal((dim, dim)))[0]
    W, C = (factor @ turn.astype(np.float32) for factor in two_way.factors)
    D = np.ones((len(groups.labels), dim), np.float32)
    if columns == size:
        one_pass = exact_pass(triples, cells.k, cells.noise, threads)
    else:
        one_pass = sampled_pass(triples, cells.k, cells.noise, columns, seed, threads)
    problem = Problem(one_pass, triples, (W, D, C), ridge, document_ridge)

    def iterates() -> Iterator[Iterate]:
        nonlocal D
        points = lbfgs_steps(problem) if columns == size else nesterov_steps(problem, max_steps)
        for point in points:
            words, D, contexts = problem.split(point.x)
            yield Iterate(words, contexts, point.loss, point.penalty)

    with serial_blas():
        last, history, _ = take_steps(iterates(), max_steps, lambda _: False, on_step, started)
    n_wd = triples.by_group(len(D))
    used = np.flatnonzero(n_wd.sum(axis=1))
    if left_out := len(D) - len(used):
        warn(left_out_note(left_out, by))
    chosen = {"by": by, "dim": dim, "ridge": ridge, "document_ridge": document_ridge}
    chosen |= {"columns": columns, "max_steps": max_steps, "seed": seed}
    chosen |= {"tokenizing": counts.corpus.tokenizing, "left_out": left_out}
    return DocumentModel(
        documents=[groups.labels[d] for d in used],
        document_vectors=D[used],
        metadata=groups.metadata.iloc[used].reset_index(drop=True),
        words=list(cells.words),
        word_vectors=last.W.copy(),
        context_vectors=last.C.copy(),
        n_wd=n_wd[used],
        noise=cells.noise,
        kept=kept,
        settings=cells.settings | chosen,
        history=history_table(history),
        occurrences=occurrences[used] if left_out else occurrences,
    )


def left_out_note(how_many: int, by: str | None) -> str:
    """What to tell the user of the documents or groups that got no vector."""
    some = counted(how_many, "document" if by is None else "group")
    return f"Left out: {some} in which no two words of the vocabulary occur together."


def _usual_columns(rows: int, size: int) -> int:
    return size if rows * size <= EXACT_CELLS else max(LEAST_COLUMNS, size // WORDS_A_COLUMN)
