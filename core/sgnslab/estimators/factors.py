"""Fit θ = μ + A Bᵀ to a dense matrix, by the L-BFGS that fits SGNS.

It minimises loss(θ) + ridge/2 (|A|² + |B|²). The main effects μ, one a column, bear no ridge.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np
from sklearn.utils.extmath import randomized_svd, svd_flip

from sgnslab._arrays import Floats
from sgnslab._display import progress
from sgnslab._kernels import lbfgs
from sgnslab._kernels.linalg import balanced, gram_axes, squared_norm, weighted_gram
from sgnslab.glm.families import Family

PATIENCE = 10  # steps over which a gain is measured, since one step's is erratic
FULL_SVD = 500  # the most rows or columns for which the start takes an exact SVD
RIDGE_SHARE = 0.25  # chosen by how well simulated 0/1 matrices give back their true chances


@dataclass(frozen=True)
class Factors:
    """θ = μ + A Bᵀ. In SGNS, μ is 0, A holds the word vectors and B the context vectors."""

    mu: Floats  # (columns,)
    A: Floats  # (rows, rank)
    B: Floats  # (columns, rank)

    @property
    def theta(self) -> Floats:
        return self.mu + self.A @ self.B.T


@dataclass(frozen=True)
class Problem:
    """Responses x and weights w, each of shape (rows, columns), and what to fit to them."""

    family: Family
    x: Floats
    w: Floats
    main_effects: bool
    ridge: float

    def terms(self, factors: Factors) -> tuple[float, Floats, Floats]:
        """The loss, and each cell's slope and curvature."""
        losses, slope, curvature = self.family.terms(factors.theta, self.x, self.w)
        return float(losses.sum()), slope, curvature

    def without_components(self, mu: Floats) -> Factors:
        return Factors(mu, np.zeros((len(self.x), 0)), np.zeros((len(mu), 0)))

    def typical_curvature(self) -> Floats:
        """Each cell's curvature at its column's mean, kept above 0 in a constant column."""
        means = self.without_components(self.family.main_effects(self.x, self.w))
        curvature = self.terms(means)[2]
        return curvature + 1e-4 * curvature.mean()


def null_model(problem: Problem) -> Factors:
    """The best main effects alone, or θ = 0 if there are none."""
    if not problem.main_effects:
        return problem.without_components(np.zeros(problem.x.shape[1]))
    # The means are the answer already, except for a multinomial with missing cells.
    means = problem.without_components(problem.family.main_effects(problem.x, problem.w))
    return fit_factors(problem, means, 200, 1e-13 * problem.terms(means)[0])[0]


def default_ridge(problem: Problem, null: Factors, rank: int) -> float:
    """A ridge that keeps the optimum finite, and is 0 if it is finite anyway.

    A ridge removes the components whose singular value, in the null model's slopes, is below it.
    So it is measured by those values, and follows the matrix's shape and the weights' scale. It
    has a part for each kind of cell whose θ can run off: a response of 0 or 1, and a missing one.
    """
    seen = problem.w > 0
    used = np.ix_(seen.any(axis=1), seen.any(axis=0))
    slope, x, missing = problem.terms(null)[1][used], problem.x[used], 1 - seen[used].mean()
    size = 0.0
    if problem.family.bounded:  # the root mean square singular value of those cells alone
        size += np.linalg.norm(slope[(x == 0) | (x == 1)]) / min(x.shape) ** 0.5
    if missing and rank < min(x.shape):  # the largest singular value that the fit leaves out
        size += missing * randomized_svd(slope, rank + 1, random_state=0)[1][-1]
    return float(RIDGE_SHARE * size)


def spectral_start(problem: Problem, null: Factors, rank: int) -> Factors:
    """A Newton step of low rank from the null model, exact if curvature is row times column."""
    null_loss, slope, _ = problem.terms(null)
    curvature = problem.typical_curvature()
    rows = np.sqrt(curvature.mean(axis=1))[:, None]
    columns = np.sqrt(curvature.mean(axis=0) / curvature.mean())[:, None]
    residuals = -slope / rows / columns.T
    if min(residuals.shape) <= FULL_SVD:
        u, s, vt = np.linalg.svd(residuals, full_matrices=False)
    else:
        u, s, vt = randomized_svd(residuals, rank, random_state=0)
    A, B = u[:, :rank] * s[:rank] / rows, vt[:rank].T / columns
    for _ in range(lbfgs.HALVINGS):  # the step overshoots where an outcome is rare
        if problem.terms(Factors(null.mu, A, B))[0] <= null_loss:
            break
        A = A / 2
    return balance(Factors(null.mu, A, B))


def principal_axes(A: Floats, B: Floats) -> tuple[Floats, Floats]:
    """The singular values of A Bᵀ and its right singular vectors, as rows with PCA's signs."""
    Q, R = np.linalg.qr(B)
    _, singular, vt = np.linalg.svd(A @ R.T, full_matrices=False)
    return singular, svd_flip(None, vt @ Q.T, u_based_decision=False)[1]


def balance(factors: Factors) -> Factors:
    """The same θ from the factors on which a ridge is least."""
    return Factors(factors.mu, *balanced(factors.A, factors.B))


def fit_factors(
    problem: Problem, start: Factors, max_steps: int, least_gain: float
) -> tuple[Factors, int, bool]:
    """The fitted factors, the steps tried, and whether the loss stopped falling."""
    (n, rank), p, ridge = start.A.shape, len(start.mu), problem.ridge
    # A saturated cell has almost no curvature, and without a floor its row would leap.
    floor = 0.01 * problem.typical_curvature()
    latest = floor

    def pack(mu: Floats, A: Floats, B: Floats) -> Floats:
        return np.concatenate([mu, A.ravel(), B.ravel()])

    def unpack(x: Floats) -> Factors:
        both = x[p:].reshape(n + p, rank)
        return Factors(x[:p], both[:n], both[n:])

    def evaluate(x: Floats) -> lbfgs.Point:
        nonlocal latest
        at = unpack(x)
        loss, slope, latest = problem.terms(at)
        # With G the slopes in θ: ∂μ = Gᵀ1, ∂A = G B + ridge A, ∂B = Gᵀ A + ridge B.
        for_mu = slope.sum(axis=0) * problem.main_effects
        gradient = pack(for_mu, slope @ at.B + ridge * at.A, slope.T @ at.A + ridge * at.B)
        return lbfgs.Point(x, loss, ridge / 2 * squared_norm(at.A, at.B), gradient)

    def inverse_hessian(x: Floats) -> lbfgs.Linear:
        at, curvature = unpack(x), latest + floor
        for_a = _preconditioner(curvature, at.B, ridge)
        for_b = _preconditioner(curvature.T, at.A, ridge)
        mass = curvature.sum(axis=0)

        def divide(gradient: Floats) -> Floats:
            parts = unpack(gradient)
            return pack(parts.mu / mass, for_a(parts.A), for_b(parts.B))

        return divide

    values: deque[float] = deque(maxlen=PATIENCE + 1)
    points = lbfgs.minimize(pack(start.mu, start.A, start.B), evaluate, inverse_hessian)
    for step, point in enumerate(progress(points, "Fitting")):
        values.append(point.value)
        converged = step >= PATIENCE and values[0] - values[-1] <= least_gain
        if converged or step == max_steps:
            return unpack(point.x), step, converged
    return unpack(point.x), step + 1, True  # the last step tried found nothing better


def _preconditioner(curvature: Floats, other: Floats, ridge: float) -> lbfgs.Linear:
    """Divide each row by its Hessian's diagonal, on the axes that suit the average row."""
    _, axes = gram_axes(weighted_gram(other, curvature.sum(axis=0)))
    diagonal = curvature @ (other @ axes) ** 2 + ridge
    diagonal += 1e-14 * diagonal.max(initial=0) + 1e-300  # an unused axis has none
    return lambda gradient: (gradient @ axes / diagonal) @ axes.T
