"""item2vec's counts: a pair is two items in one basket."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy import sparse

from sgnslab.counts import Counts
from sgnslab.errors import InputError
from sgnslab.sources.density import check_density

MAX_CELLS = 50_000_000


def count_baskets(baskets: Iterable[Iterable[Any]]) -> Counts:
    """For each two items, the number of baskets that hold both.

    An item counts once in a basket, however often it is listed. One that is only ever alone in its
    basket is in no pair, and gets no row.
    """
    items: list[Any] = []
    sizes = []
    for basket in baskets:
        if isinstance(basket, str | bytes) or not isinstance(basket, Iterable):
            raise InputError(
                f"A basket is a list of items, such as ['tea', 'milk'], not {basket!r}."
            )
        before = len(items)
        items.extend(basket)
        sizes.append(len(items) - before)
    return count_purchases(np.repeat(np.arange(len(sizes)), sizes), items, "item")


def count_purchases(baskets: Any, items: Any, name: str) -> Counts:
    """The same from the basket and the item of each purchase. `name` is what an item is called."""
    purchases = Counts.from_pairs(baskets, items)
    holds = purchases.matrix.sign()
    holds = holds[np.diff(holds.indptr) > 1]
    if not holds.nnz:
        raise InputError("No basket holds two different items, so there are no pairs to count.")
    n_w = holds.T @ (holds.sum(axis=1) - 1)
    order = np.argsort(-n_w, kind="stable")[: np.count_nonzero(n_w)]
    holds = holds[:, order]
    is_in = holds.T.tocsr()
    remedy = "Leave out the largest baskets, or the rarest items."
    check_density(lambda rows: is_in[rows] @ holds, len(order), MAX_CELLS, remedy)
    together = is_in @ holds
    together.setdiag(0)  # an item is no pair with itself
    together.eliminate_zeros()
    together.sort_indices()
    labels = [purchases.contexts[i] for i in order]
    return Counts.from_matrix(
        sparse.csr_array(together), words=labels, contexts=labels, names=(name, f"other {name}")
    )
