"""DeepWalk's counts: a pair is two nodes near each other on a random walk (Qiu et al. 2018)."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sgnslab._arrays import Integers
from sgnslab._checks import checked
from sgnslab._messages import naming
from sgnslab._tables import unit_of
from sgnslab.counts import CHECKS, Counts
from sgnslab.observations import Observations
from sgnslab.sources.density import check_density

MAX_CELLS = 25_000_000  # so any graph of up to 5,000 nodes is counted
STEPS_PER_NODE = 800  # node2vec's 10 walks of 80 steps
BLOCK_ROWS = 256


def count_walks(sources: Any, targets: Any, weights: Any = None, *, window: int = 5) -> Counts:
    """The pairs that long random walks would give on average, with no walk drawn.

    Edges have no direction, and repeated ones add up. With adjacency A and degrees D, the counts
    are D Σ (D⁻¹A)^r over r = 1 … `window`, scaled to walks of 800 steps for each node. So the
    weights' unit does not matter, and each component is walked in proportion to its edges.
    """
    window = checked(CHECKS, "window", window)
    nodes, adjacency = _adjacency(Counts.from_pairs(sources, targets, weights))
    edges = Observations.of_cells(adjacency, unit_of(adjacency), symmetric=True)
    edges = replace(edges, noun="edges", counted=partial(_walks, window=window))
    counts = Counts.from_matrix(
        _walks(adjacency, window), words=nodes, contexts=nodes, names=("node", "nearby node")
    )
    return replace(counts, made_from=edges)


def _walks(adjacency: sparse.csr_array, window: int) -> sparse.csr_array:
    size, degrees = adjacency.shape[0], adjacency.sum(axis=1)
    # A resample of the edges may leave a node with none.
    step = sparse.csr_array(sparse.diags_array(1 / np.where(degrees > 0, degrees, 1)) @ adjacency)
    # Each step of a walk begins `window` pairs, and each of those is counted both ways, below.
    first = adjacency * (STEPS_PER_NODE * size / degrees.sum())
    rows_of = partial(_within_window, first, step, window)
    remedy = naming("Lower `window`, or use a part of the graph.")
    check_density(rows_of, size, MAX_CELLS, remedy)
    blocks = np.array_split(np.arange(size), 1 + size // BLOCK_ROWS)
    forward = sparse.vstack([rows_of(rows).sorted_indices() for rows in blocks], format="csr")
    return forward + forward.T


def _adjacency(edges: Counts) -> tuple[list[str], sparse.csr_array]:
    """The nodes that have an edge, by falling degree, and the weights between them."""
    places, nodes = pd.factorize(pd.Series(edges.words + edges.contexts))
    seen = edges.matrix.tocoo()
    ends = places[seen.row], places[len(edges.words) + seen.col]
    one_way = sparse.csr_array((seen.data, ends), shape=(len(nodes),) * 2, dtype=np.float64)
    adjacency = one_way + one_way.T - sparse.diags_array(one_way.diagonal())  # a loop is one edge
    degrees = adjacency.sum(axis=1)
    order = np.argsort(-degrees, kind="stable")[: np.count_nonzero(degrees)]
    return nodes[order].tolist(), sparse.csr_array(adjacency)[order][:, order]


def _within_window(
    first: sparse.csr_array, step: sparse.csr_array, window: int, rows: Integers
) -> sparse.csr_array:
    reached = total = first[rows]
    for _ in range(window - 1):
        if sparse.issparse(reached) and reached.nnz > np.prod(reached.shape) / 10:
            reached, total = reached.toarray(), total.toarray()  # which multiplies faster
        reached = reached @ step
        total = total + reached
    return sparse.csr_array(total)
