"""Which documents count as one piece of evidence, when a test or an interval is made.

One speaker's documents resemble each other, and so do one file's paragraphs. Counted apart, they
make a speaker's habits pass for a finding. docs/words.md gives the rule that chooses the unit.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from scipy import sparse

from sgnslab._arrays import Integers
from sgnslab._phrasing import counted
from sgnslab.text.corpus import Corpus
from sgnslab.text.metadata import column_of

EACH_DOCUMENT = "each document"
LEAST_UNITS = 6  # with five, no p-value can be under 5%
AMPLE_UNITS = 12
NESTED, PARTLY_NESTED = 0.9, 0.3  # on the scale of `_nesting`
SAMPLE, SAMPLE_OF_VALUE, SAMPLE_TOKENS, SHUFFLES = 400, 40, 1000, 400


@dataclass(frozen=True, eq=False)
class Units:
    """The column that gives the units, or EACH_DOCUMENT, and each document's unit, or −1."""

    name: str
    of_document: Integers
    copies: Mapping[int, int] = field(default_factory=dict)  # from a document to its original

    def counted(self, n: int) -> str:
        """3 documents, 3 files, or 3 values of “speaker”."""
        if self.name == EACH_DOCUMENT:
            return counted(n, "different document" if self.copies else "document")
        return (
            counted(n, "file") if self.name == "file" else f"{counted(n, 'value')} of “{self.name}”"
        )

    def within(self, is_chosen: np.ndarray) -> "Units":
        return replace(self, of_document=np.where(is_chosen, self.of_document, -1))


def independent_units(
    corpus: Corpus,
    cluster: str | None = None,
    groups: Integers | None = None,
    by: str | None = None,
) -> Units:
    """The units that `cluster` names, or else the data's own. Copies of a text share one.

    `groups` numbers each document's group, or is −1 to leave it out. `by` is their column.
    """
    groups = np.zeros(len(corpus), int) if groups is None else groups
    rows = np.flatnonzero(groups >= 0)
    texts = (corpus.ids[corpus.offsets[d] : corpus.offsets[d + 1]].tobytes() for d in rows)
    numbers: dict[bytes, int] = {}
    text = np.array([numbers.setdefault(each, len(numbers)) for each in texts], int)
    # A copy joins its original's unit. Merging the two units would let "Thank you" join everyone.
    originals = rows[np.unique(text, return_index=True)[1]]
    name = _choose(corpus, originals, groups[originals], by) if cluster is None else cluster
    of_document = np.full(len(corpus), -1)
    of_document[rows] = _values(corpus.metadata, name, originals)[text]
    pairs = zip(rows.tolist(), originals[text].tolist(), strict=True)
    return Units(name, of_document, {d: original for d, original in pairs if d != original})


def _values(metadata: pd.DataFrame, name: str, rows: Integers) -> Integers:
    """A number from 0 for each row's value. A blank goes with its file's other blanks, or alone."""
    alone: Integers = np.arange(len(rows))
    if name == EACH_DOCUMENT:
        return alone
    values = pd.factorize(column_of(metadata, name).iloc[rows])[0]
    if name != "file" and "file" in metadata and (values < 0).any():
        alone = _values(metadata, "file", rows)
    return pd.factorize(np.where(values < 0, -1 - alone, values))[0]


def _choose(corpus: Corpus, rows: Integers, groups: Integers, by: str | None) -> str:
    """Begin with the documents, and move to each coarser column that has a claim to be the unit."""
    documents: Integers = np.arange(len(rows))
    name, units, best = EACH_DOCUMENT, documents, -np.inf
    n_groups = len(np.unique(groups))
    columns = _columns(corpus.metadata, rows, n_groups, by)
    for column, values in sorted(columns, key=lambda each: (-each[1].max(), each[0] != "file")):
        sizes, nesting = np.bincount(values), _nesting(values, groups)
        is_nested = nesting >= NESTED or (column == "file" and n_groups == 1)
        holds_units = name == EACH_DOCUMENT or _nesting(units, values) >= NESTED
        is_first = name in (EACH_DOCUMENT, "file")
        if n_groups == 1 and len(sizes) < LEAST_UNITS:
            continue
        if is_nested:
            # Among a few documents, no resemblance could be seen.
            is_enough = len(sizes) >= LEAST_UNITS or units.max() < AMPLE_UNITS
            is_plain = holds_units and (len(sizes) >= AMPLE_UNITS or (is_first and is_enough))
            is_possible = True
        else:
            # Flipping signs allows for a unit in several groups, but a few such units waste text.
            is_ample = sizes.sum() ** 2 / (sizes @ sizes) >= AMPLE_UNITS
            is_close = is_first and nesting >= PARTLY_NESTED and len(sizes) >= LEAST_UNITS
            is_plain, is_possible = (
                False,
                (is_ample or is_close) and (holds_units or nesting >= best),
            )
        one_each = np.unique(units if holds_units else documents, return_index=True)[1]
        if is_plain or (
            is_possible and _resemble(corpus, rows[one_each], values[one_each], groups[one_each])
        ):
            name, units, best = column, values, nesting
    return name


def _columns(
    metadata: pd.DataFrame, rows: Integers, n_groups: int, by: str | None
) -> Iterator[tuple[str, Integers]]:
    """The columns, mostly filled in, with fewer values than documents and more than groups."""
    for name in metadata.columns.drop_duplicates(keep=False):
        if isinstance(name, str) and name != by:
            column = metadata[name].iloc[rows]
            if column.count() > len(rows) / 2 and n_groups < column.nunique() < column.count():
                yield name, _values(metadata, name, rows)


def _nesting(inner: Integers, outer: Integers) -> float:
    """How often two documents with one inner value share an outer one: 0 by chance, 1 if always."""

    def pairs(values: Integers) -> float:
        sizes = np.unique(values, return_counts=True)[1]
        return float(sizes @ (sizes - 1))

    chance = pairs(outer) / (len(outer) * (len(outer) - 1))
    found = pairs(inner * (outer.max() + 1) + outer) / pairs(inner)
    return (found - chance) / (1 - chance) if chance < 1 else 0.0


def _resemble(corpus: Corpus, rows: Integers, values: Integers, groups: Integers) -> bool:
    """Whether documents with one value are more alike than others of their group (p < 0.05)."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"row": rows, "value": values, "group": groups}).sample(
        frac=1, random_state=rng
    )
    table = table[table.duplicated("value", keep=False)].groupby("value").head(SAMPLE_OF_VALUE)
    table = table.sort_values("value").head(SAMPLE).sort_values("group")
    if table.empty:
        return False
    rows, values, groups = table.to_numpy().T
    cosines = _cosines(corpus, rows)
    i, j = np.nonzero(np.triu(values[:, None] == values, 1))
    shuffles = (np.lexsort([rng.random(len(rows)), groups]) for _ in range(SHUFFLES))
    by_chance = np.array([cosines[order[i], order[j]].sum() for order in shuffles])
    return bool(np.mean(by_chance >= cosines[i, j].sum() - 1e-9) < 0.05)


def _cosines(corpus: Corpus, rows: Integers) -> np.ndarray:
    """Between documents, each taken as the set of its words and pairs of adjoining words."""
    sets = []
    for d in rows:
        ids = corpus.ids[corpus.offsets[d] : corpus.offsets[d + 1]][:SAMPLE_TOKENS].astype(np.int64)
        sets.append(np.union1d(ids, (ids[:-1] + 1) * len(corpus.spellings) + ids[1:]))
    columns, sizes = pd.factorize(np.concatenate(sets))[0], np.array([*map(len, sets)])
    weights = np.repeat(np.maximum(sizes, 1) ** -0.5, sizes)
    shape = len(rows), len(columns) + 1
    matrix = sparse.csr_array((weights, columns, np.cumsum([0, *sizes])), shape)
    return (matrix @ matrix.T).toarray()
