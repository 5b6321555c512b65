"""Minimising the three-way loss: L-BFGS when it is exact, and Nesterov steps when it is sampled."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._kernels import lbfgs
from sgnslab._kernels.linalg import squared_norm, weighted_gram
from sgnslab._kernels.preconditioners import gram_preconditioner, shorten
from sgnslab.documents.tensor import Factors, TensorPass
from sgnslab.documents.triples import Triples

RATE, MOMENTUM = 0.4, 0.85


@dataclass(frozen=True, eq=False)
class Problem:
    """loss + ridge/2 (|W|² + |C|²) + document_ridge/2 |D − 1|², of W, D and C in one stack."""

    one_pass: TensorPass
    triples: Triples
    start: Factors
    ridge: float
    document_ridge: float
    only_d: bool = False  # W and C are held still

    def split(self, x: Floats) -> Factors:
        W, D, C = np.split(x, np.cumsum([len(factor) for factor in self.start[:2]]))
        return W, D, C

    def evaluate(self, x: Floats) -> lbfgs.Point:
        W, D, C = self.split(x)
        loss, grads = self.one_pass(W, D, C)
        away = list(zip(self._ridges, (W, D - 1, C), strict=True))
        parts = [grad + pull * far for grad, (pull, far) in zip(grads, away, strict=True)]
        if self.only_d:
            parts[0][:], parts[2][:] = 0, 0
        penalty = sum(pull / 2 * squared_norm(far) for pull, far in away)
        return lbfgs.Point(x, loss, penalty, np.vstack(parts))

    def grams(self, x: Floats) -> list[Floats]:
        """For each factor, the elementwise product of the other two's Gram matrices."""
        pairs = zip(self.split(x), self._masses, strict=True)
        own = [weighted_gram(factor, mass / mass.sum()) for factor, mass in pairs]
        return [own[i - 1] * own[i - 2] for i in range(3)]

    def inverse_hessian(self, x: Floats) -> lbfgs.Linear:
        """A row's rough Hessian is its count times its factor's matrix from `grams`."""
        solves = list(map(gram_preconditioner, self.grams(x), self._masses, self._ridges))
        return lambda g: np.vstack([f(part) for f, part in zip(solves, self.split(g), strict=True)])

    @cached_property
    def _ridges(self) -> tuple[float, float, float]:
        ridge = 0 if self.only_d else self.ridge
        return ridge, self.document_ridge, ridge

    @cached_property
    def _masses(self) -> Factors:
        (W, D, _), triples = self.start, self.triples
        n_w = np.bincount(triples.word, triples.n_wd, len(W)).astype(np.float64)
        n_d = np.bincount(triples.group, triples.n_wd, len(D)).astype(np.float64)
        return n_w, n_d, n_w  # windows look both ways, so n_c is n_w


def lbfgs_steps(problem: Problem) -> Iterator[lbfgs.Point]:
    """The start, and then ever better points."""
    return lbfgs.minimize(np.vstack(problem.start), problem.evaluate, problem.inverse_hessian)


def nesterov_steps(problem: Problem, steps: int) -> Iterator[lbfgs.Point]:
    """The start and `steps` more points. L-BFGS cannot compare gradients from different samples."""
    x = np.vstack(problem.start)
    velocity = np.zeros_like(x)
    for step in range(steps + 1):
        point = problem.evaluate(x)
        yield point
        direction = problem.inverse_hessian(x)(point.gradient)
        for part, gram in zip(problem.split(direction), problem.grams(x), strict=True):
            shorten(part, gram)
        velocity = MOMENTUM * velocity + direction
        rate = RATE * min(1, 2 * (1 - step / steps))  # slowing down averages out the noise
        x = x - rate * (direction + MOMENTUM * velocity)
