"""item2vec's counts: a pair is two items in one basket."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sgnslab._arrays import Integers
from sgnslab.counts import Counts
from sgnslab.errors import InputError
from sgnslab.sources.density import check_density
from sgnslab.text.vocabulary import label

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
    owners = np.repeat(np.arange(len(sizes)), sizes)
    labels = pd.Series(items, dtype=object).map(label, na_action="ignore").fillna("")
    if len(blank := np.flatnonzero(labels == "")):
        raise InputError(f"Basket {owners[blank[0]] + 1:,} has a missing item. Remove that item.")
    return count_purchases(owners, pd.Categorical(labels), "item")


def count_purchases(baskets: Integers, items: pd.Categorical, name: str) -> Counts:
    """The same from the basket's number and the item of each purchase, called `name`."""
    shape = int(baskets.max(initial=0)) + 1, len(items.categories)
    holds = sparse.csr_array((np.ones(len(items)), (baskets, items.codes)), shape).sign()
    holds = holds[np.diff(holds.indptr) > 1]
    if not holds.nnz:
        raise InputError("No basket holds two different items, so there are no pairs to count.")
    n_w = holds.T @ (holds.sum(axis=1) - 1)
    order = np.lexsort((items.categories, -n_w))[: np.count_nonzero(n_w)]
    holds = holds[:, order]
    is_in = holds.T.tocsr()
    remedy = "Leave out the largest baskets, or the rarest items."
    check_density(lambda rows: is_in[rows] @ holds, len(order), MAX_CELLS, remedy)
    together = is_in @ holds
    together.setdiag(0)  # an item is no pair with itself
    together.eliminate_zeros()
    together.sort_indices()
    labels = items.categories[order].tolist()
    return Counts.from_matrix(
        sparse.csr_array(together), words=labels, contexts=labels, names=(name, f"other {name}")
    )
