"""The principal components of the fitted matrix θ = W Cᵀ, in order.

A fit finds a subspace, not axes: W → WA, C → CA⁻ᵀ leaves θ alone. The singular value
decomposition of θ gives the axes that make it a PCA, and is the same for every A.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sgnslab._arrays import Floats
from sgnslab._checks import whole_number
from sgnslab.cells import Cells
from sgnslab.errors import InputError
from sgnslab.model import Model
from sgnslab.text.function_words import uninformative_among


@dataclass(frozen=True, eq=False)
class PrincipalComponents:
    """Components numbered from 1, largest first: centred θ = `scores @ loadings.T`.

    Under the masses, loadings are orthonormal, and scores are orthogonal with standard
    deviations `singular_values`, in θ's own units.
    """

    singular_values: pd.Series  # by component
    scores: pd.DataFrame  # words × components
    loadings: pd.DataFrame  # contexts × components
    mass: pd.Series  # by word, summing to 1
    context_mass: pd.Series
    spends_on_constant: bool  # whether, for want of biases, a dimension only holds θ's means

    @property
    def share(self) -> pd.Series:
        """Each component's share of the variance of centred θ, for a scree plot."""
        variance = self.singular_values**2
        return (variance / variance.sum()).rename("share")

    def top_words(self, component: int, n: int = 8) -> pd.DataFrame:
        """The words at each end of a component, strongest first: columns positive and negative.

        Words rank by the variance they bring to it, mass × score², with function words last. An
        end with fewer words than the other is filled with empty strings.
        """
        return self._top(self.scores, self.mass, component, n)

    def top_contexts(self, component: int, n: int = 8) -> pd.DataFrame:
        """As `top_words`, for the contexts and their loadings."""
        return self._top(self.loadings, self.context_mass, component, n)

    def summary(self, n: int = 5) -> pd.DataFrame:
        """A row a component: its share of the variance, and `n` words from each end."""
        share = self.share
        rows = [
            {end: ", ".join(words) for end, words in ends.items()}
            for ends in _ends(self.scores, self.mass, n)
        ]
        return pd.concat([share, pd.DataFrame(rows, share.index)], axis=1).rename_axis("component")

    def _top(self, values: pd.DataFrame, mass: pd.Series, component: int, n: int) -> pd.DataFrame:
        component = whole_number("component", component, most=len(self.singular_values))
        [ends] = _ends(values[[component]], mass, n)
        columns = {end: pd.Series(words, dtype="str") for end, words in ends.items()}
        return pd.DataFrame(columns).fillna("")


def _ends(values: pd.DataFrame, mass: pd.Series, n: int) -> list[dict[str, list[str]]]:
    n, words = whole_number("n", n), mass.index.tolist()
    is_uninformative = uninformative_among(words)

    def strongest(pull: Floats) -> list[str]:
        ranked = [words[w] for w in np.argsort(-pull, kind="stable")[: 5 * n] if pull[w] > 0]
        return sorted(ranked, key=is_uninformative)[:n]

    pulls = values.to_numpy().T * np.sqrt(mass.to_numpy())
    return [{"positive": strongest(pull), "negative": strongest(-pull)} for pull in pulls]


def principal_components(model: Model, cells: Cells) -> PrincipalComponents:
    """Decompose the model's θ, in O(V d²) and with no V × V array.

    Row and column means are removed first: they hold any biases, the shift −log k and the effects
    of frequency, and would otherwise be the largest components. Each word has a mass in proportion
    to √n_w as a row, and to √n_c as a column. Equal masses would let the many rare, noisy words
    choose the axes, and n_w itself would leave them to a few very frequent ones.
    """
    if not isinstance(model, Model) or not isinstance(cells, Cells):
        raise InputError("principal_components takes a fitted model, and then its Cells.")
    W, C = (v.astype(np.float64) for v in model.biased_factors)
    if not model.has_labels_of(cells.counts):
        raise InputError(
            "The model and the cells have different words. Pass the model's own cells."
        )
    mass, mass_c = (np.sqrt(n) / np.sqrt(n).sum() for n in (cells.counts.n_w, cells.counts.n_c))
    size = np.sqrt(mass @ (W**2).sum(axis=1) * (mass_c @ (C**2).sum(axis=1)))
    uncentred = np.linalg.svd(_root(W, mass) @ _root(C, mass_c).T, compute_uv=False)
    W, C = W - mass @ W, C - mass_c @ C

    # With √mass W = Q_w R_w and √mass C = Q_c R_c, only the d × d core R_w R_cᵀ needs an SVD.
    R_w, R_c = _root(W, mass), _root(C, mass_c)
    U, s, Vt = np.linalg.svd(R_w @ R_c.T, full_matrices=False)
    rounding = max(1e-7 * size, 1e-9)  # of float32
    real = s > rounding
    if not real.any():
        raise InputError("The fit is flat, so it has no components. Lower k or the ridge.")
    # The means took a dimension if θ used its last one, and centring left that far below the rest.
    has_biases = model.word_biases is not None or model.context_biases is not None
    is_emptied = uncentred[-1] > 100 * rounding and s[-1] < min([0.75 * uncentred[-1], *s[:-1] / 2])
    U, s, V = U[:, real], s[real], Vt[real].T
    scores, loadings = W @ (R_c.T @ V), C @ (R_w.T @ U) / s
    sign = np.where(mass @ scores**3 < 0, -1, 1)  # the longer tail is the positive end

    numbers = pd.RangeIndex(1, len(s) + 1, name="component")
    words = pd.Index(model.words, name=model.names[0])
    contexts = pd.Index(model.contexts, name=model.names[1])
    return PrincipalComponents(
        singular_values=pd.Series(s, index=numbers, name="singular value"),
        scores=pd.DataFrame(scores * sign, index=words, columns=numbers),
        loadings=pd.DataFrame(loadings * sign, index=contexts, columns=numbers),
        mass=pd.Series(mass, index=words, name="mass"),
        context_mass=pd.Series(mass_c, index=contexts, name="mass"),
        spends_on_constant=bool(is_emptied and not has_biases),
    )


def _root(factor: Floats, mass: Floats) -> Floats:
    """The triangle R of √mass × factor = Q R."""
    return np.linalg.qr(np.sqrt(mass)[:, None] * factor).R
