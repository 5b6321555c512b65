"""The leading singular vectors of a large sparse matrix."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from sgnslab._arrays import Floats, Integers
from sgnslab._kernels.compiling import kernel
from sgnslab._kernels.linalg import gram_roots, times
from sgnslab._kernels.simd import LANES, load, padded_zeros, spread, store, times_plus
from sgnslab._kernels.tiles import even_shares, map_threads, tiles

STRIP = 4 * LANES  # the columns of a product that are summed at once, in registers


class Products(NamedTuple):
    """A matrix known only by its products with thin, dense ones."""

    shape: tuple[int, int]
    times: Callable[[Floats], Floats]
    transposed_times: Callable[[Floats], Floats]


def sparse_products(matrix: sparse.csr_array, threads: int) -> Products:
    def product(whole: sparse.csr_array) -> Callable[[Floats], Floats]:
        blocks = [whole[rows] for rows in even_shares(whole.indptr, 4 * threads)]
        return partial(sparse_product, blocks, threads=threads)

    return Products(matrix.shape, product(matrix), product(matrix.T.tocsr()))


def singular_factors(
    matrix: Products, dim: int, extra: int, seed: int
) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Ever better (U, singular values, V) of rank `dim`, by randomised subspace iteration.

    The method is Halko, Martinsson and Tropp's (2011), with `extra` columns beyond `dim`.
    """
    shape = (matrix.shape[1], min(dim + extra, *matrix.shape))
    right = np.random.default_rng(seed).standard_normal(shape, np.float32)
    while True:
        left = matrix.times(right)
        left = times(left, gram_roots(left)[0])
        # With orthonormal L, the matrix is near L Lᵀ M = L Bᵀ, so B's SVD gives its own.
        B = matrix.transposed_times(left)
        whiten, root = gram_roots(B)
        singular = np.linalg.norm(root, axis=0)
        right = times(B, whiten)
        del B
        axes = (whiten * singular)[:, :dim].astype(np.float32)
        yield left @ axes, singular[:dim].astype(np.float32), right[:, :dim]


def sparse_product(blocks: list[sparse.csr_array], dense: Floats, threads: int) -> Floats:
    """matrix @ dense in float32, for a matrix that is given as consecutive blocks of rows."""
    ends = list(accumulate((block.shape[0] for block in blocks), initial=0))
    shares = [slice(*each) for each in pairwise(ends)]
    return remade_product(lambda rows: blocks[shares.index(rows)], shares, dense, threads)


def remade_product(
    block: Callable[[slice], sparse.csr_array], shares: list[slice], dense: Floats, threads: int
) -> Floats:
    """The same for a matrix that need not be held: `block` gives each share of its rows."""
    out = np.empty((shares[-1].stop, dense.shape[1]), np.float32)
    bands = tiles(dense.shape[1], STRIP)
    strips = [padded_zeros(len(dense), STRIP) for _ in bands]
    for columns, strip in zip(bands, strips, strict=True):
        strip[:, : columns.stop - columns.start] = dense[:, columns]

    def product(rows: slice) -> None:
        made = block(rows)
        for columns, strip in zip(bands, strips, strict=True):
            found = _product(made.data, made.indices, made.indptr, strip)
            out[rows, columns] = found[:, : columns.stop - columns.start]

    list(map_threads(product, shares, threads))
    return out


@kernel()
def _product(data: Floats, indices: Integers, indptr: Integers, strip: Floats) -> Floats:
    out = np.empty((len(indptr) - 1, STRIP), np.float32)
    for w in range(len(out)):
        s0 = s1 = s2 = s3 = spread(np.float32(0))
        for p in range(np.uint64(indptr[w]), np.uint64(indptr[w + 1])):
            value, c = spread(data[p]), indices[p]
            s0 = times_plus(value, load(strip, c, 0), s0)
            s1 = times_plus(value, load(strip, c, LANES), s1)
            s2 = times_plus(value, load(strip, c, 2 * LANES), s2)
            s3 = times_plus(value, load(strip, c, 3 * LANES), s3)
        for line, summed in enumerate((s0, s1, s2, s3)):
            store(out, w, line * LANES, summed)
    return out
