"""item2vec's counts: a pair is two items in one basket."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sgnslab._arrays import Floats, Integers
from sgnslab.counts import Counts
from sgnslab.errors import InputError
from sgnslab.observations import Observations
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
    baskets_of = np.diff(is_in.indptr).astype(float)
    made_from = Observations(
        "baskets", np.ones(holds.shape[0]), 1, baskets_of, partial(_pairs, holds)
    )
    labels, together = items.categories[order].tolist(), made_from.table(made_from.amounts)
    counts = Counts.from_matrix(
        together, words=labels, contexts=labels, names=(name, f"other {name}")
    )
    return replace(counts, made_from=made_from)


def _pairs(holds: sparse.csr_array, times: Floats) -> sparse.csr_array:
    """The pairs of items in the baskets, each of which is counted some number of `times`."""
    chosen = holds[times > 0]
    together = sparse.csr_array(chosen.T.tocsr() @ (chosen * times[times > 0, None]).tocsr())
    together -= sparse.diags_array(together.diagonal())  # an item is no pair with itself
    together.eliminate_zeros()
    together.sort_indices()
    return together
