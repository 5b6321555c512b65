"""The paper's view of SGNS: every cell of the word-context matrix is a coin.

Cell (w, c) came up heads n_wc times, once for each real pair, and tails m_wc = k n_w P(c) times,
once for each negative. Its *weight* is the number of tosses and its *response* the share of heads.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from sgnslab._arrays import Floats, Integers
from sgnslab._checks import Checks, checked, one_of, positive_number, real_number
from sgnslab._display import CORNER, card
from sgnslab._kernels.tiles import map_tiles, rows_in_cache
from sgnslab._messages import naming
from sgnslab.counts import Counts
from sgnslab.errors import InputError
from sgnslab.text.vocabulary import Label

MAX_TABLE_CELLS = 25_000_000
MAX_K = 1e6
NOISES = ("contexts", "tokens")
CHECKS: Checks = {
    "k": partial(positive_number, most=MAX_K),
    "smoothing": partial(real_number, most=2),
    "noise": partial(one_of, choices=NOISES),
}

R = TypeVar("R")
Words = Iterable[Label] | None


@dataclass(frozen=True, eq=False)
class Block:
    """Some cells, as dense arrays of one shape: their real pairs and their negatives."""

    n_wc: Floats
    negatives: Floats

    @property
    def weights(self) -> Floats:
        """The number of trials: n_wc + k n_w P(c)."""
        return self.n_wc + self.negatives

    @property
    def responses(self) -> Floats:
        """The share of trials that were real pairs: x = n_wc / weight, and 0 if never seen."""
        return self._seen_over(self.weights)

    @property
    def shifted_pmi(self) -> Floats:
        """logit x = log(n_wc / (k n_w P(c))) = PMI − log k, which is −∞ if never seen."""
        with np.errstate(divide="ignore"):
            return np.log(self._seen_over(self.negatives))

    @property
    def log_counts(self) -> Floats:
        """log n_wc, which is −∞ if never seen."""
        with np.errstate(divide="ignore"):
            return np.log(self.n_wc)

    def _seen_over(self, divisor: Floats) -> Floats:
        return self.n_wc / np.maximum(divisor, 1e-300)  # only an unseen cell's divisor can be 0


@dataclass(frozen=True, eq=False)
class Cells:
    """Counts with `k` negatives a pair, drawn from P(c) ∝ n_c ** smoothing.

    `noise="tokens"` takes n_c from token counts before subsampling, as word2vec itself does.
    """

    counts: Counts
    k: float
    smoothing: float
    noise: Floats  # P(c)
    noise_source: str

    def __init__(
        self, counts: Counts, *, k: float = 5, smoothing: float = 0.75, noise: str = "contexts"
    ) -> None:
        if not isinstance(counts, Counts):
            raise InputError("Cells takes the Counts that count(corpus) returns.")
        smoothing = checked(CHECKS, "smoothing", smoothing)
        if checked(CHECKS, "noise", noise) == "tokens" and counts.is_table:
            raise InputError(
                "Noise from tokens needs running text, and these counts are a table of pairs. "
                + naming("Leave `noise` out.")
            )
        n_c = counts.n_c if noise == "contexts" else counts.frequencies
        mass = np.where(n_c > 0, n_c**smoothing, 0)
        vars(self).update(
            counts=counts,
            k=checked(CHECKS, "k", k),
            smoothing=smoothing,
            noise=mass / mass.sum(),
            noise_source=noise,
        )

    def __repr__(self) -> str:
        return f"Cells({self.counts.size_in_words}, k={self.k:g}, smoothing={self.smoothing:g})"

    def _repr_html_(self) -> str:
        seen = self.counts.matrix.nnz / self.size
        facts = {"real pairs": self.counts.total, "negatives": self.k * self.counts.total}
        table = self.responses(self.words[:CORNER], self.contexts[:CORNER])
        caption = f"Responses of the first {'rows' if self.counts.is_table else 'words'}"
        return card(repr(self), facts | {"cells seen": f"{seen:.1%}"}, caption, table)

    @property
    def words(self) -> list[str]:
        return self.counts.words

    @property
    def contexts(self) -> list[str]:
        return self.counts.contexts

    @property
    def size(self) -> int:
        """The number of cells, seen or not."""
        return len(self.words) * len(self.contexts)

    @property
    def settings(self) -> dict[str, Any]:
        own = {"k": self.k, "smoothing": self.smoothing, "noise": self.noise_source}
        return self.counts.settings | own

    @cached_property
    def k_n_w(self) -> Floats:
        """The negatives drawn for each word, which P(c) shares out along its row."""
        return self.k * self.counts.n_w

    def block(self, rows: slice | Integers, columns: Integers | None = None) -> Block:
        """The cells of some rows, in some columns or all."""
        n_wc, noise = self.counts.matrix[rows], self.noise
        if columns is not None:
            n_wc, noise = n_wc[:, columns], noise[columns]
        return Block(
            n_wc.toarray().astype(np.float64, copy=False), np.outer(self.k_n_w[rows], noise)
        )

    def seen(self, rows: slice = slice(None)) -> Block:
        """The seen cells of some rows, flat, in the order of the sparse matrix."""
        n_wc = self.counts.matrix[rows]
        k_n_w = np.repeat(self.k_n_w[rows], np.diff(n_wc.indptr))
        return Block(n_wc.data.astype(np.float64, copy=False), k_n_w * self.noise[n_wc.indices])

    def responses(self, words: Words = None, contexts: Words = None) -> pd.DataFrame:
        """x_wc = n_wc / (n_wc + k n_w P(c)). None means every word."""
        return self.table(lambda block: block.responses, words, contexts)

    def weights(
        self, words: Words = None, contexts: Words = None, *, normalized: bool = False
    ) -> pd.DataFrame:
        """n_wc + k n_w P(c); divided by |D| if `normalized`, that is P(w,c) + k P(w) P(c)."""
        total = self.counts.total if normalized else 1
        return self.table(lambda block: block.weights / total, words, contexts)

    def shifted_pmi(self, words: Words = None, contexts: Words = None) -> pd.DataFrame:
        """PMI − log k, with PMI = log(n_wc / (n_w P(c))): the usual PMI only at smoothing 1."""
        return self.table(lambda block: block.shifted_pmi, words, contexts)

    def table(
        self, value: Callable[[Block], Floats], words: Words = None, contexts: Words = None
    ) -> pd.DataFrame:
        """Any value of the cells, with words down the side and contexts along the top."""
        rows, columns = self.counts.index.rows(words), self.counts.context_index.rows(contexts)
        if len(rows) * len(columns) > MAX_TABLE_CELLS:
            raise InputError(
                f"A table of {len(rows):,} × {len(columns):,} cells is above the limit of "
                f"{MAX_TABLE_CELLS:,}; name the words and contexts that you want."
            )
        return pd.DataFrame(
            value(self.block(rows, columns)),
            index=pd.Index([self.words[w] for w in rows], name=self.counts.names[0]),
            columns=pd.Index([self.contexts[c] for c in columns], name=self.counts.names[1]),
            copy=False,
        )

    def sum_over_cells(
        self, term: Callable[[Block, Floats], Floats], W: ArrayLike, C: ArrayLike
    ) -> float:
        """Σ term(cell, θ) over all cells in float64, with θ = W Cᵀ formed a tile at a time."""
        return sum(map_blocks(lambda block, theta: float(term(block, theta).sum()), self, W, C))

    def log_likelihood(self, W: ArrayLike, C: ArrayLike) -> float:
        """Weighted logistic PCA's objective: Σ weight [x θ − log(1 + exp θ)]."""
        return self.sum_over_cells(
            lambda block, theta: logistic_pca_terms(block, theta, softplus(theta)), W, C
        )

    def deviance_explained(self, W: ArrayLike, C: ArrayLike) -> float:
        """How far θ = W Cᵀ goes from the null model (0) toward a perfect fit (1)."""
        return self.share_explained(-self.log_likelihood(W, C))

    def share_explained(self, loss: float) -> float:
        """The deviance explained by vectors whose SGNS loss is `loss`."""
        deviance = self.null_loss - self.saturated_loss
        if deviance <= 1e-12 * self.null_loss:
            raise InputError(
                "There is no deviance to explain: every pair occurs just as often as chance "
                "predicts. Use more varied text."
            )
        return (self.null_loss - loss) / deviance

    @property
    def null_loss(self) -> float:
        """The loss at θ = −log k everywhere, where no word prefers any context."""
        return self.counts.total * float(np.log1p(self.k) + self.k * np.log1p(1 / self.k))

    @cached_property
    def saturated_loss(self) -> float:
        """The loss at σ(θ) = x everywhere. Unseen cells then cost nothing."""

        def tile(rows: slice) -> float:
            seen = self.seen(rows)
            n, m = seen.n_wc, seen.negatives
            return float(np.sum(n * np.log1p(m / n) + m * np.log1p(n / m)))

        return sum(map_tiles(tile, len(self.words)))


def logistic_pca_terms(block: Block, theta: Floats, softplus_theta: Floats) -> Floats:
    """Each cell's part of the log-likelihood: weight [x θ − log(1 + exp θ)]."""
    return block.weights * (block.responses * theta - softplus_theta)


def map_blocks(
    work: Callable[[Block, Floats], R], cells: Cells, W: ArrayLike, C: ArrayLike
) -> Iterator[R]:
    """`work(block, θ)` for each tile of rows in order, with θ = W Cᵀ in float64."""
    words, contexts = np.asarray(W, np.float64), np.asarray(C, np.float64)
    rows, columns = cells.counts.shape
    if words.ndim != 2 or len(words) != rows or contexts.shape != (columns, words.shape[1]):
        raise InputError(
            f"W and C must have one width, and a row for each of the {rows:,} words and the "
            f"{columns:,} contexts; they have {words.shape} and {contexts.shape}."
        )
    if not (np.isfinite(words).all() and np.isfinite(contexts).all()):
        raise InputError("W and C must be finite, but they hold NaN or infinity.")

    def tile(rows: slice) -> R:
        return work(cells.block(rows), words[rows] @ contexts.T)

    return map_tiles(tile, len(words), size=rows_in_cache(columns))


def softplus(theta: Floats) -> Floats:
    """log(1 + exp θ), without overflow."""
    return np.maximum(theta, 0) + np.log1p(np.exp(-np.abs(theta)))
