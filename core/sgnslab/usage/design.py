"""Which documents are compared, in which groups, and which of them belong together."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from sgnslab._arrays import Integers
from sgnslab.documents.groups import group_documents
from sgnslab.errors import InputError
from sgnslab.text.corpus import Corpus
from sgnslab.text.metadata import column_of

MOST_GROUPS = 100


@dataclass(frozen=True, eq=False)
class Design:
    """Each document's group, or −1 if it is left out, and its cluster."""

    labels: list[Any]
    groups: Integers
    clusters: Integers
    cluster_name: str  # for messages, in the plural

    @classmethod
    def of(
        cls, corpus: Corpus, by: str | None, cluster: str | None, bins: Any, only: Any
    ) -> "Design":
        """Documents with a blank group are left out. One with a blank cluster is its own."""
        rows = np.arange(len(corpus))
        chosen = rows if only is None else np.unique(corpus.positions(only))
        if by is not None:
            chosen = chosen[column_of(corpus.metadata, by).notna().to_numpy()[chosen]]
        if not len(chosen):
            raise InputError("No document is left to compare. Choose more of them.")
        labels, groups, clusters = ["all"], np.full(len(corpus), -1), rows
        groups[chosen] = 0
        if by is not None or bins is not None:
            grouped = group_documents(corpus.metadata.iloc[chosen][[by] if by else []], by, bins)
            labels, groups[chosen] = grouped.labels, grouped.of_document
            if not 2 <= len(labels) <= MOST_GROUPS:
                raise InputError(
                    f"A comparison takes 2 to {MOST_GROUPS} groups, and {by!r} gives "
                    f"{len(labels):,}. Choose another column."
                )
        if cluster is not None:
            codes = pd.factorize(column_of(corpus.metadata, cluster))[0]
            clusters = np.where(codes < 0, codes.max() + 1 + rows, codes)
        return cls(labels, groups, clusters, f"values of {cluster!r}" if cluster else "documents")

    @property
    def parts(self) -> Integers:
        """A number for each pair of a group and a cluster, from which `split` recovers both."""
        return np.where(self.groups < 0, -1, self.groups * self._base + self.clusters)

    def split(self, parts: Integers) -> tuple[Integers, Integers]:
        return np.divmod(parts, self._base)

    @property
    def _base(self) -> int:
        return 2 * len(self.clusters) + 1

    def documents(self, group: Any = None) -> Integers:
        """The number of each document in a group, or in any for None, and −1 for the others."""
        spelled = list(map(str, self.labels))
        if group is not None and str(group) not in spelled:
            known = ", ".join(map(repr, self.labels))
            raise InputError(f"There is no group {group!r}. The groups are {known}.")
        inside = self.groups >= 0 if group is None else self.groups == spelled.index(str(group))
        return np.where(inside, np.arange(len(inside)), -1)
