"""The three-way loss, and its minimisation.

With m_wdc = k n_wd P(c), this is the two-way problem with one row for each pair (w, d), whose
vector is v_w ⊙ v_d. The chain rule shares a row's gradient between its word and its group.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, repeat

import numpy as np

from sgnslab.arrays import Floats, Integers
from sgnslab.compiling import kernel
from sgnslab.documents.triples import Triples
from sgnslab.lanes import padded
from sgnslab.solvers import lbfgs
from sgnslab.solvers.column_sample import Sample, chances, samples
from sgnslab.solvers.column_tiles import ROWS_A_SAMPLE, Work, column_tile, sum_tiles
from sgnslab.solvers.linalg import squared_norm, weighted_gram
from sgnslab.solvers.preconditioners import gram_preconditioner
from sgnslab.tiles import tiles

Factors = tuple[Floats, Floats, Floats]  # W, D, C


@dataclass(frozen=True, eq=False)
class TensorLoss:
    """Σ n_wdc softplus(−θ) + m_wdc softplus(θ), with one fixed sample of columns for each tile."""

    triples: Triples
    k_n_wd: Floats
    noise: Floats
    work: Work
    threads: int | None

    @classmethod
    def of(
        cls, triples: Triples, k: float, noise: Floats, columns: int, seed: int, threads: int | None
    ) -> "TensorLoss":
        """The loss is exact if `columns` is at least the size of the vocabulary."""
        drawn = samples(noise, chances(noise, columns), repeat(0.0), np.random.default_rng(seed))
        rows = tiles(len(triples.word), ROWS_A_SAMPLE)
        if columns >= len(noise):
            work = [(some, every) for every in islice(drawn, 1) for some in rows]
        else:
            work = list(zip(rows, drawn, strict=False))
        return cls(triples, np.float32(k) * triples.n_wd, noise.astype(np.float32), work, threads)

    def __call__(self, W: Floats, D: Floats, C: Floats) -> tuple[float, Factors]:
        """The loss, and its gradient in each factor."""
        dim, triples = W.shape[1], self.triples
        W, D, C = map(padded, (W, D, C))

        def add_tile(
            rows: slice, sample: Sample, grad_w: Floats, grad_d: Floats, grad_c: Floats
        ) -> float:
            w, d = triples.word[rows], triples.group[rows]
            cells = triples.n_wdc, rows, self.k_n_wd[rows], self.noise, sample
            loss, grad_u = column_tile(*cells, W[w] * D[d], C, grad_c)
            _chain_rule(grad_u, w, d, W, D, grad_w, grad_d)
            return loss

        loss, (grad_w, grad_d, grad_c) = sum_tiles(add_tile, self.work, [W, D, C], self.threads)
        return loss, (grad_w[:, :dim], grad_d[:, :dim], grad_c[:, :dim])


@kernel(fastmath=True)
def _chain_rule(
    grad_u: Floats, w: Integers, d: Integers, W: Floats, D: Floats, grad_w: Floats, grad_d: Floats
) -> None:
    for r in range(len(w)):
        word, group = w[r], d[r]
        for f in range(W.shape[1]):
            grad_w[word, f] += grad_u[r, f] * D[group, f]
            grad_d[group, f] += grad_u[r, f] * W[word, f]


def descend(
    loss: TensorLoss, start: Factors, ridge: float, document_ridge: float, *, only_d: bool = False
) -> Iterator[tuple[Factors, lbfgs.Point]]:
    """L-BFGS on loss + ridge/2 (|W|² + |C|²) + document_ridge/2 |D − 1|², stacked in one array."""
    triples, sizes = loss.triples, [len(factor) for factor in start]
    cuts = np.cumsum(sizes)[:2]
    ridges = (0 if only_d else ridge, document_ridge, 0 if only_d else ridge)
    n_w, n_d = (
        np.bincount(rows, triples.n_wd, size).astype(np.float64)
        for rows, size in zip((triples.word, triples.group), sizes, strict=False)
    )
    masses = n_w, n_d, n_w  # windows look both ways, so n_c is n_w

    def split(x: Floats) -> Factors:
        W, D, C = np.split(x, cuts)
        return W, D, C

    def evaluate(x: Floats) -> lbfgs.Point:
        W, D, C = split(x)
        value, grads = loss(W, D, C)
        away = list(zip(ridges, (W, D - 1, C), strict=True))
        parts = [grad + pull * far for grad, (pull, far) in zip(grads, away, strict=True)]
        if only_d:
            parts[0][:], parts[2][:] = 0, 0
        penalty = sum(pull / 2 * squared_norm(far) for pull, far in away)
        return lbfgs.Point(x, value, penalty, np.vstack(parts))

    def inverse_hessian(x: Floats) -> lbfgs.Linear:
        # A row's rough Hessian is its count times the elementwise product of the other two Grams.
        grams = [weighted_gram(f, m / m.sum()) for f, m in zip(split(x), masses, strict=True)]
        solves = [
            gram_preconditioner(grams[i - 1] * grams[i - 2], masses[i], ridges[i]) for i in range(3)
        ]
        return lambda g: np.vstack([f(part) for f, part in zip(solves, split(g), strict=True)])

    for point in lbfgs.minimize(np.vstack(start), evaluate, inverse_hessian):
        yield split(point.x), point
