"""Which documents are compared, in which groups, and which of them belong together."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from sgnslab._arrays import Integers
from sgnslab.documents.groups import group_documents, usual_bins
from sgnslab.errors import InputError
from sgnslab.text.corpus import Corpus
from sgnslab.text.metadata import column_of
from sgnslab.words.units import Units, independent_units

MOST_GROUPS = 100


@dataclass(frozen=True, eq=False)
class Design:
    """Each document's group, or −1 if it is left out, and its independent unit."""

    labels: list[Any]
    groups: Integers
    units: Units

    @classmethod
    def of(
        cls, corpus: Corpus, by: str | None, cluster: str | None, bins: Any, only: Any
    ) -> "Design":
        """Documents with a blank group are left out."""
        chosen = np.arange(len(corpus)) if only is None else np.unique(corpus.positions(only))
        if by is not None:
            chosen = chosen[column_of(corpus.metadata, by).notna().to_numpy()[chosen]]
        if not len(chosen):
            raise InputError("No document is left to compare. Choose more of them.")
        labels, groups = ["all"], np.full(len(corpus), -1)
        groups[chosen] = 0
        if by is not None or bins is not None:
            table = corpus.metadata.iloc[chosen][[by] if by else []]
            if by and np.ndim(bins) == 0 and not (usual_bins(table[by]) if bins is None else bins):
                _check_groups(by, table[by].nunique())  # first, since many take long to make
            grouped = group_documents(table, by, bins)
            labels, groups[chosen] = grouped.labels, grouped.of_document
            _check_groups(by, len(labels))
        return cls(labels, groups, independent_units(corpus, cluster, groups, by))

    @cached_property
    def parts(self) -> Integers:
        """A number for each pair of a group and a unit, from which `split` recovers both.

        A text counts once in a group, or else a much copied one would outweigh all the others.
        """
        texts = np.arange(len(self.groups))
        texts[list(self.units.copies)] = list(self.units.copies.values())
        is_repeat = pd.DataFrame({"text": texts, "group": self.groups}).duplicated().to_numpy()
        parts = self.groups * len(self.groups) + self.units.of_document
        return np.where((self.groups < 0) | is_repeat, -1, parts)

    def split(self, parts: Integers) -> tuple[Integers, Integers]:
        return np.divmod(parts, len(self.groups))

    def n_units(self, parts: Integers) -> dict[Any, int]:
        """How many units each group has among these parts. A copy adds none to its group."""
        is_own = self._own_parts.take(np.searchsorted(self._own_parts, parts), mode="clip") == parts
        own = np.unique(parts[is_own])
        sizes = np.bincount(self.split(own)[0], minlength=len(self.labels))
        return dict(zip(self.labels, sizes.tolist(), strict=True))

    @cached_property
    def _own_parts(self) -> Integers:
        parts = np.delete(self.parts, list(self.units.copies))
        return np.unique(parts[parts >= 0])

    def units_in(self, group: Any = None) -> Units:
        """The units of a group's documents, or of any group's for None."""
        spelled = list(map(str, self.labels))
        if group is None:
            return self.units
        if str(group) not in spelled:
            known = ", ".join(map(repr, self.labels))
            raise InputError(f"There is no group {group!r}. The groups are {known}.")
        return self.units.within(self.groups == spelled.index(str(group)))


def _check_groups(by: str | None, n: int) -> None:
    if not 2 <= n <= MOST_GROUPS:
        raise InputError(
            f"A comparison takes 2 to {MOST_GROUPS} groups, and {by!r} gives {n:,}. "
            "Choose another column."
        )
