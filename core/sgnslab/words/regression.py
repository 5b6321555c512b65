"""One word is a weighted logistic regression of its responses on the context vectors."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import expit

from sgnslab._arrays import Floats
from sgnslab.cells import Cells
from sgnslab.diagnostics.matrices import check_same_settings
from sgnslab.errors import InputError
from sgnslab.glm.families import Binomial
from sgnslab.glm.rows import regress_rows
from sgnslab.model import Model

LEAST_RIDGE = 0.01  # with none, a word of few uses has no finite vector
INTERCEPT = 1e3  # a column of this size has a coefficient too small for the ridge to matter


@dataclass(frozen=True, eq=False)
class Regression:
    """What is held fixed. A bag of contexts n has the weights n + k (Σn) P(c).

    With biases, the contexts' are an offset and the word's is an intercept. The intercept is always
    the best one for v, so that every method is about the vector alone.
    """

    C: Floats
    k_noise: Floats  # k P(c)
    ridge: float
    context_biases: Floats | None = None

    @classmethod
    def of(cls, cells: Cells, model: Model) -> "Regression":
        if not isinstance(cells, Cells) or not isinstance(model, Model):
            raise InputError("This takes Cells, and the Model that fit(cells) returned.")
        used = model.settings
        if used.get("objective") != "sgns" or model.context_vectors is None:
            kind = f"was fitted with {used['objective']!r}" if used else "has no context vectors"
            raise InputError(
                f"This needs an SGNS model with its context vectors, and this model {kind}. "
                "Fit one with the objective sgns."
            )
        if used.get("options", {}).get("weighted") is False:
            raise InputError("This needs an SGNS model that was fitted with its weights.")
        if model.words != cells.words:
            raise InputError("The model was fitted to other words than these cells have.")
        check_same_settings(cells, model)
        ridge = max(used["ridge"], LEAST_RIDGE)
        C = model.context_vectors.astype(np.float64)
        return cls(C, cells.k * cells.noise, ridge, model.context_biases)

    def weights(self, n: Floats) -> Floats:
        return n + n.sum() * self.k_noise

    def at(self, n: Floats, v: Floats) -> tuple[Floats, Floats]:
        """∂θ/∂v, which is C unless an intercept follows v, and σ(θ)."""
        if self.context_biases is None:
            return self.C, expit(self.C @ v)
        theta = self.C @ v + self.context_biases
        p = expit(theta + self._regress(n, theta, np.ones((len(n), 1)), 0))
        curvature = self.weights(n) * p * (1 - p)
        return self.C - curvature @ self.C / (curvature.sum() or 1), p

    def hessian(self, n: Floats, v: Floats) -> Floats:
        C, p = self.at(n, v)
        return (C.T * (self.weights(n) * p * (1 - p))) @ C + self.ridge * np.eye(len(v))

    def pulls(self, bags: sparse.csr_array, v: Floats) -> Floats:
        """Each bag's gradient Cᵀ(n − weight σ(Cv)), without the ridge."""
        C, p = self.at(bags.sum(axis=0), v)
        real = sparse.csr_array(
            (bags.data * (1 - p)[bags.indices], bags.indices, bags.indptr), bags.shape
        )
        return real @ C - np.outer(bags.sum(axis=1), (self.k_noise * p) @ C)

    def solve(self, n: Floats, start: Floats | None = None) -> Floats:
        """The v that minimises Σ_c (weight_c log(1 + exp θ_c) − n_c θ_c) + λ/2 |v|², at θ = C v."""
        if self.context_biases is None:
            return self._regress(n, np.zeros(len(n)), self.C, self.ridge, start)
        with_intercept = np.column_stack([self.C, np.full(len(n), INTERCEPT)])
        return self._regress(n, self.context_biases, with_intercept, self.ridge)[:-1]

    def _regress(
        self, n: Floats, offset: Floats, C: Floats, ridge: float, start: Floats | None = None
    ) -> Floats:
        w = self.weights(n)[None]
        x = np.divide(n, w, out=np.zeros_like(w), where=w > 0)
        starts = None if start is None else start[None]
        return regress_rows(Binomial(), x, w, offset, C, ridge, starts)[0]
