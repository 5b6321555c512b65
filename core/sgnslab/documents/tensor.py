"""The three-way loss: over every cell, or estimated from samples of the columns.

With m_wdc = k n_wd P(c), this is the two-way problem with one row for each pair (w, d), whose
vector is v_w ⊙ v_d. The chain rule shares a row's gradient between its word and its group.
"""

from collections.abc import Callable

import numpy as np

from sgnslab._arrays import Floats, Integers
from sgnslab._kernels.column_sample import Sample, chances, samples
from sgnslab._kernels.column_tiles import ROWS_A_SAMPLE, column_tile, sum_tiles
from sgnslab._kernels.compiling import kernel
from sgnslab._kernels.logistic import logistic_loss
from sgnslab._kernels.passes import loss_and_gradient
from sgnslab._kernels.simd import padded
from sgnslab._kernels.tiles import tiles
from sgnslab.documents.triples import Triples

Factors = tuple[Floats, Floats, Floats]  # W, D, C
# From W, D and C to Σ n_wdc softplus(−θ) + m_wdc softplus(θ), and its gradient in each.
TensorPass = Callable[[Floats, Floats, Floats], tuple[float, Factors]]


def exact_pass(triples: Triples, k: float, noise: Floats, threads: int | None) -> TensorPass:
    """A pass over every cell."""
    tile_loss = logistic_loss(triples.n_wdc, k * triples.n_wd, noise)
    w, d = triples.word, triples.group

    def one_pass(W: Floats, D: Floats, C: Floats) -> tuple[float, Factors]:
        loss, grad_u, grad_c = loss_and_gradient(tile_loss, W[w] * D[d], C, threads)
        grad_w, grad_d = np.zeros_like(W), np.zeros_like(D)
        _chain_rule(grad_u, w, d, W, D, grad_w, grad_d)
        return loss, (grad_w, grad_d, grad_c)

    return one_pass


def sampled_pass(
    triples: Triples, k: float, noise: Floats, columns: int, seed: int, threads: int | None
) -> TensorPass:
    """An unbiased estimate of `exact_pass`, from about `columns` contexts for each tile of rows.

    Every call draws afresh. A fit would learn any one sample: nothing would hold down the θ of a
    context that is outside it.
    """
    rows, by_column = tiles(len(triples.word), ROWS_A_SAMPLE), chances(noise, columns)
    # The heaviest rows hold much of every column's weight, so their tiles take more columns.
    as_many_rows = max(1, len(triples.word) * columns // len(noise))
    by_row = chances(triples.n_wd.astype(np.float64), as_many_rows)
    least = [float(by_row[some].mean()) for some in rows]
    k_n_wd, noise32 = np.float32(k) * triples.n_wd, noise.astype(np.float32)
    random = np.random.default_rng(seed)

    def one_pass(W: Floats, D: Floats, C: Floats) -> tuple[float, Factors]:
        dim = W.shape[1]
        W, D, C = map(padded, (W, D, C))

        def add_tile(
            some: slice, sample: Sample, grad_w: Floats, grad_d: Floats, grad_c: Floats
        ) -> float:
            w, d = triples.word[some], triples.group[some]
            cells = triples.rows(some), k_n_wd[some], noise32, sample
            loss, grad_u = column_tile(*cells, W[w] * D[d], C, grad_c)
            _chain_rule(grad_u, w, d, W, D, grad_w, grad_d)
            return loss

        work = list(zip(rows, samples(noise, by_column, least, random), strict=True))
        loss, (grad_w, grad_d, grad_c) = sum_tiles(add_tile, work, [W, D, C], threads)
        return loss, (grad_w[:, :dim], grad_d[:, :dim], grad_c[:, :dim])

    return one_pass


@kernel(fastmath=True)
def _chain_rule(
    grad_u: Floats, w: Integers, d: Integers, W: Floats, D: Floats, grad_w: Floats, grad_d: Floats
) -> None:
    for r in range(len(w)):
        word, group = w[r], d[r]
        for f in range(W.shape[1]):
            grad_w[word, f] += grad_u[r, f] * D[group, f]
            grad_d[group, f] += grad_u[r, f] * W[word, f]
