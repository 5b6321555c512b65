"""Weighted logistic PCA, and its Gaussian and multinomial siblings, on any matrix."""

import warnings
from dataclasses import replace
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from sgnslab._arrays import Floats
from sgnslab._checks import one_of, real_number, whole_number
from sgnslab.errors import InputError
from sgnslab.estimators import factors
from sgnslab.estimators.inputs import as_input_error, dense_matrix, values_and_weights
from sgnslab.glm.families import FAMILIES
from sgnslab.glm.rows import regress_rows

CERTAIN = 1e-8  # a fitted probability this near to 0 or 1 is taken to be on its way there


class ExponentialFamilyPCA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Fit natural parameters θ = main effects + scores @ components by weighted likelihood.

    Parameters:
        n_components: The rank of θ without its main effects.
        family: "gaussian" for real numbers, which is ordinary PCA; "binomial" for proportions,
            whose weights are their trials; "multinomial" for rows of counts.
        main_effects: Whether each column has an intercept, the analogue of centring.
        ridge: Adds ridge/2 (|A|² + |B|²) to the loss, as in `sgns`, for θ = intercepts + A Bᵀ.
            None suits the data, and keeps the fit finite. 0 is plain maximum likelihood.
        max_iter: The most steps of L-BFGS.
        tol: Stop when ten steps explain less than this share of the null deviance.

    Attributes:
        components_: (n_components, n_features), orthonormal, largest singular value first.
        main_effects_: (n_features,), on the scale of θ.
        singular_values_, explained_variance_: The norm of each score, and its square over n − 1.
        deviance_, null_deviance_: Of the fit, and of main effects alone (θ = 0 if there are none).
        deviance_explained_: 1 − deviance_ / null_deviance_.
        explained_variance_ratio_: deviance_explained_, shared out by explained_variance_.
        loss_: The negative log-likelihood, without the ridge or constants.
        ridge_: The ridge that was used.
        n_iter_, converged_: The steps taken, and whether they reached a finite optimum.
    """

    def __init__(
        self,
        n_components: int = 2,
        *,
        family: str = "gaussian",
        main_effects: bool = True,
        ridge: float | None = None,
        max_iter: int = 1000,
        tol: float = 1e-8,
    ) -> None:
        self.n_components = n_components
        self.family = family
        self.main_effects = main_effects
        self.ridge = ridge
        self.max_iter = max_iter
        self.tol = tol

    def fit(self, X: Any, y: Any = None, weights: Any = None) -> Self:
        """Fit X, of shape (n_samples, n_features), in which NaN means missing. `y` is ignored.

        `weights` has X's shape, or is one row or one column. Two DataFrames are matched by label.
        """
        self._fit(X, weights)
        return self

    def fit_transform(self, X: Any, y: Any = None, weights: Any = None) -> Floats:
        """Fit, and return the scores that `transform(X, weights)` would."""
        return self._fit(X, weights)

    def transform(self, X: Any, weights: Any = None) -> Floats:
        """Each row's best scores, (n_samples, n_components). A row with no values scores 0."""
        check_is_fitted(self)
        x, w = values_and_weights(X, weights)
        with as_input_error("X must have the columns that were fitted"):
            validate_data(self, X, reset=False, skip_check_array=True)
        x, w = self._family.observe(x, w * self._seen_columns)
        return self._scores(regress_rows(self._family, x, w, self._mu, self._B, self.ridge_), w)

    def inverse_transform(self, X: Any) -> Floats:
        """The fitted means for scores X: values, probabilities, or shares of each row."""
        check_is_fitted(self)
        scores = dense_matrix(X, "X")
        if scores.shape[1] != self._n_features_out:
            raise InputError(
                f"X has {scores.shape[1]} columns, but there are {self._n_features_out} "
                "components. Pass the scores that transform returns."
            )
        return self._family.mean(self.main_effects_ + scores @ self.components_)

    def _fit(self, X: Any, weights: Any) -> Floats:
        rank = whole_number("n_components", self.n_components)
        max_iter, tol = whole_number("max_iter", self.max_iter), real_number("tol", self.tol)
        problem = self._problem(X, weights, rank)
        family, x, w = problem.family, problem.x, problem.w
        null, saturated = factors.null_model(problem), family.saturated_loss(x, w)
        null_loss = problem.terms(null)[0]
        if self.ridge is None:
            problem = replace(problem, ridge=factors.default_ridge(problem, null, rank))
        start = factors.spectral_start(problem, null, rank)
        fit, steps, converged = factors.fit_factors(
            problem, start, max_iter, tol * (null_loss - saturated)
        )
        seen = w.sum(axis=0) > 0
        B = fit.B * seen[:, None]
        if self.family == "multinomial":  # a softmax ignores whatever all its columns share
            B[seen] -= B[seen].mean(axis=0)
        fit = factors.balance(replace(fit, B=B))
        # End on the regression that `transform` runs, so that the two agree even on separable rows.
        fit = replace(fit, A=regress_rows(family, x, w, fit.mu, fit.B, problem.ridge))

        validate_data(self, X, skip_check_array=True)
        self._family, self.ridge_, self._seen_columns = family, problem.ridge, seen
        self._mu, self._B = fit.mu, fit.B
        self._set_components(fit.A, problem)
        self.loss_, _, curvature = problem.terms(fit)
        self._set_deviance(problem, null_loss, saturated)
        separated = family.bounded and not problem.ridge and bool((curvature < CERTAIN * w).any())
        self.n_iter_, self.converged_ = steps, converged and not separated
        if not self.converged_:
            reason = (
                "Some fitted probabilities are 0 or 1, so the optimum is probably infinite and the "
                "size of the scores arbitrary. Set a positive ridge, or None for the default."
                if separated
                else f"The loss was still falling after {steps} steps. Raise max_iter or ridge."
            )
            warnings.warn(reason, ConvergenceWarning, stacklevel=3)
        return self._scores(fit.A, w)

    def _problem(self, X: Any, weights: Any, rank: int) -> factors.Problem:
        family = FAMILIES[one_of("family", self.family, FAMILIES)]
        ridge = 0.0 if self.ridge is None else real_number("ridge", self.ridge)
        if not isinstance(self.main_effects, bool | np.bool_):
            raise InputError(f"main_effects must be True or False, not {self.main_effects!r}.")
        x, w = family.observe(*values_and_weights(X, weights))
        if rank > min(x.shape):
            raise InputError(
                f"n_components must be at most {min(x.shape)}, not {rank}, because X has "
                f"n_samples={len(x)} and n_features={x.shape[1]}."
            )
        if not w.any():
            raise InputError("X has nothing to fit. Give it some values with positive weight.")
        return factors.Problem(family, x, w, bool(self.main_effects), ridge)

    def _set_components(self, A: Floats, problem: factors.Problem) -> None:
        """Write the same θ as PCA does: centred, uncorrelated scores on orthonormal axes."""
        seen = problem.w.sum(axis=1) > 0
        self._centre = A[seen].mean(axis=0) * problem.main_effects
        self.main_effects_ = self._mu + self._B @ self._centre
        centred = (A - self._centre) * seen[:, None]
        self.singular_values_, self.components_ = factors.principal_axes(centred, self._B)
        self.explained_variance_ = self.singular_values_**2 / max(seen.sum() - 1, 1)

    def _set_deviance(self, problem: factors.Problem, null_loss: float, saturated: float) -> None:
        """A deviance is twice a loss's excess over that of matching every response."""
        x, w = problem.x, problem.w
        self.deviance_ = max(2 * (self.loss_ - saturated), 0.0)
        self.null_deviance_ = max(2 * (null_loss - saturated), 0.0)
        rounding = 1e-10 * w.sum() if problem.family.bounded else 1e-26 * np.sum(w * x**2)
        varies = self.null_deviance_ > rounding
        self.deviance_explained_ = 1 - self.deviance_ / self.null_deviance_ if varies else 0.0
        shares = self.explained_variance_ / (self.explained_variance_.sum() or 1)
        self.explained_variance_ratio_ = self.deviance_explained_ * shares

    def _scores(self, A: Floats, w: Floats) -> Floats:
        scores = (A - self._centre) @ (self.components_ @ self._B).T
        return np.where(w.any(axis=1, keepdims=True), scores, 0)

    @property
    def _n_features_out(self) -> int:
        return len(self.components_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        tags.input_tags.positive_only = self.family != "gaussian"
        return tags


class WeightedLogisticPCA(ExponentialFamilyPCA):
    """`ExponentialFamilyPCA` for proportions x from w trials: Σ w [x θ − log(1 + exp θ)].

    Given `cells.responses()` and `cells.weights()` and no main effects, this is SGNS with
    the same ridge.
    """

    def __init__(
        self,
        n_components: int = 2,
        *,
        main_effects: bool = True,
        ridge: float | None = None,
        max_iter: int = 1000,
        tol: float = 1e-8,
    ) -> None:
        super().__init__(
            n_components,
            family="binomial",
            main_effects=main_effects,
            ridge=ridge,
            max_iter=max_iter,
            tol=tol,
        )
