"""One pass over every cell: a map over tiles of the matrix, and a sum.

A tile takes three products and one kernel:

    θ = W Cᵀ,    R = ∂loss/∂θ,    ∂loss/∂W += R C,    ∂loss/∂C += Rᵀ W
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._kernels.tiles import map_threads, tiles

# A tile of θ is then 3 MB: enough for quick products, and little enough to stay in the cache.
TILE_HEIGHT, TILE_WIDTH = 256, 3072
MOST_TILE_CELLS = 2**25  # for a loss that needs whole rows, however wide

Tile = tuple[slice, slice]  # rows and columns
# From W and C to the loss, ∂loss/∂W and ∂loss/∂C.
Pass = Callable[[Floats, Floats], tuple[float, Floats, Floats]]


@dataclass(frozen=True)
class TileLoss:
    """A loss that is a sum over tiles."""

    kernel: Callable[[Tile, Floats], float]  # overwrites θ with ∂loss/∂θ, and returns the loss
    width: int = TILE_WIDTH

    def tiles(self, W: Floats, C: Floats) -> list[Tile]:
        height = min(TILE_HEIGHT, MOST_TILE_CELLS // self.width + 1)
        return list(product(tiles(len(W), height), tiles(len(C), self.width)))


def loss_and_gradient(
    tile_loss: TileLoss, W: Floats, C: Floats, threads: int | None = None
) -> tuple[float, Floats, Floats]:
    """The loss over every cell, ∂loss/∂W and ∂loss/∂C."""

    def work(tile: Tile) -> tuple[Tile, float, Floats, Floats]:
        words, contexts = W[tile[0]], C[tile[1]]
        theta = words @ contexts.T
        return tile, tile_loss.kernel(tile, theta), theta @ contexts, theta.T @ words

    loss, grad_w, grad_c = 0.0, np.zeros_like(W), np.zeros_like(C)
    for (rows, columns), part, for_w, for_c in map_threads(work, tile_loss.tiles(W, C), threads):
        loss += part
        grad_w[rows] += for_w
        grad_c[columns] += for_c
    return loss, grad_w, grad_c


def loss_alone(tile_loss: TileLoss, W: Floats, C: Floats, threads: int | None = None) -> float:
    """The loss over every cell, for a solver that finds its gradients another way."""

    def work(tile: Tile) -> float:
        return tile_loss.kernel(tile, W[tile[0]] @ C[tile[1]].T)

    return sum(map_threads(work, tile_loss.tiles(W, C), threads))
