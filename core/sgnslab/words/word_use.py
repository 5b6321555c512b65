"""One word as a text uses it: as a whole, or group by group."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from sgnslab._arrays import Floats
from sgnslab._checks import whole_number
from sgnslab._display import card
from sgnslab.cells import Cells
from sgnslab.errors import InputError
from sgnslab.model import Model
from sgnslab.words import wording
from sgnslab.words.bags import Text, text_with
from sgnslab.words.design import Design
from sgnslab.words.difference import FLIPS, Difference, flips_as_large, p_value
from sgnslab.words.placing import Placed, place
from sgnslab.words.regression import Regression
from sgnslab.words.units import Units

BATCHES, PEERS = 10, 40


@dataclass(frozen=True, eq=False, repr=False)
class WordUse:
    """What `word_use` returns. Each method takes a group's label, or None for all the text."""

    word: str
    by: str | None
    size: float | None  # these three are None without `by`
    interval: tuple[float, float] | None
    p_value: float | None
    _model: Model
    _design: Design
    _text: Text
    _placed: dict[str | None, Placed]
    _difference: Difference | None
    _seed: int

    def __repr__(self) -> str:
        return self.summary

    def _repr_html_(self) -> str:
        return card(f"The use of {self.word!r}", {}, self.summary, self.table())

    @property
    def summary(self) -> str:
        """The answer in a few sentences."""
        if self.by:
            return _difference_in_words(self, self._design.units)
        found, nearest = self._placed[None], wording.quoted(self.neighbors(n=3).index)
        said = f"Here “{self.word}” is used most like {nearest}. {found.evidence}"
        return said if found.can_resample else f"{said} That is too few to tell how sure it is."

    @property
    def groups(self) -> list[Any]:
        """The groups that use the word enough to be compared."""
        return [label for label in self._design.labels if str(label) in self._placed] or ["all"]

    @property
    def left_out(self) -> list[Any]:
        return [label for label in self._design.labels if label not in self.groups]

    @property
    def unit(self) -> str:
        """What counts as independent: a column's name, or "each document"."""
        return self._design.units.name

    @property
    def n_units(self) -> dict[Any, int]:
        """For each group, the number of its units that use the word."""
        if self._difference:
            return self._difference.n_units
        return {"all": len(self._of(None).bags.parts)}

    @property
    def vector(self) -> Floats:
        """Its vector in all the chosen documents."""
        return self._of(None).vector

    @property
    def vectors(self) -> pd.DataFrame:
        """A row for each group, in the model's own space."""
        vectors = [self._of(group).vector for group in self.groups]
        return pd.DataFrame(vectors, pd.Index(self.groups, name=self.by))

    @cached_property
    def percentile(self) -> float | None:
        """The percentage of the 40 words nearest in frequency that differ less, if there are 10."""
        text, regression, sizes = self._text, self._of(None).regression, []
        if self.size is None:
            return None
        own = text.words.index(self.word)
        gaps = np.abs(np.log((text.frequencies[: text.size] + 1) / (text.frequencies[own] + 1)))
        for w in [w for w in np.argsort(gaps, kind="stable")[: PEERS + 1] if w != own][:PEERS]:
            with suppress(InputError):
                start = self._model.word_vectors[w]
                sizes.append(Difference.of(regression, self._design, text, w, start).size()[0])
        return 100 * float(np.mean(np.less(sizes, self.size))) if len(sizes) >= 10 else None

    def table(self, n: int = 6) -> pd.DataFrame:
        """Each group's `uses` and `neighbours`, and any `contexts` that set it apart."""
        columns: dict[str, list[Any]] = {
            "uses": [self._of(group).uses for group in self.groups],
            "neighbours": [", ".join(self.neighbors(group, n).index) for group in self.groups],
        }
        if self.by:
            columns["contexts"] = [", ".join(self.contexts(g, n).index) for g in self.groups]
        return pd.DataFrame(columns, pd.Index(self.groups, name=self.by))

    def neighbors(self, group: Any = None, n: int = 10) -> pd.Series:
        """The other words nearest to it: their cosines, highest first."""
        cosines = self._model.cosines_with(self._of(group).vector[None])[0]
        return self._model.ranked(cosines, n, self._own_row)

    def stability(self, group: Any = None, n: int = 10) -> pd.DataFrame:
        """Its neighbours' `cosine`, and the `share` of resamples in which each stays in the top n.

        The word's units are resampled, and the other words stay where they are. If fewer than five
        units use it, the shares are blank.
        """
        found, own = self.neighbors(group, n), self._of(group)
        cosines = self._model.cosines_with(own.resampled(self._seed))
        cosines[:, self._own_row] = -2
        least = np.partition(cosines, -len(found), axis=1)[:, [-len(found)]]
        stays = cosines[:, self._model.index.rows(found.index)] >= least
        table = found.to_frame().assign(share=stays.mean(axis=0) if own.can_resample else np.nan)
        return wording.with_summary(table, "", own.units, {"all": len(own.bags.parts)})

    def contexts(self, group: Any, n: int = 10) -> pd.DataFrame:
        """The contexts that do most to set a group apart, with their counts `here` and `elsewhere`.

        Counts are per 1,000 pairs. `share` is a context's part in the squared distance.
        """
        if group is None or self.by is None:
            raise InputError("contexts compares one group with the rest. Give by, and a group.")
        pooled, regression = self._of(None), self._of(None).regression
        everywhere, here = (each.bags.n.sum(axis=0) for each in (pooled, self._of(group)))
        here, elsewhere = (x / x.sum() for x in (here, np.maximum(everywhere - here, 0)))
        # A real pair with context c pulls by (1 − σ(θ_c)) v_c. Negatives pull alike in all groups.
        C, p = regression.at(everywhere, pooled.vector)
        pulls = C * (1 - p)[:, None]
        hessian = regression.hessian(everywhere, pooled.vector)
        along = pulls @ np.linalg.solve(hessian, (here - elsewhere) @ pulls)
        parts = (here - elsewhere) * (along - (here + elsewhere) / 2 @ along)
        columns = {"here": 1000 * here, "elsewhere": 1000 * elsewhere}
        table = pd.DataFrame(columns | {"share": parts / (parts.sum() or 1)}, self._model.words)
        table = table[(here > elsewhere) & (parts > 0)].rename_axis("context")
        return table.nlargest(whole_number("n", n), "share")

    def passages(self, group: Any = None, **options: Any) -> pd.DataFrame:
        """Its uses in the text, with the options of `Corpus.passages`."""
        chosen = np.flatnonzero(self._design.units_in(group).of_document >= 0)
        table = self._text.corpus.select(chosen).passages(self.word, **options)
        return table.set_axis(pd.Index(chosen[table.index], name="document"))

    @property
    def _own_row(self) -> list[int]:
        return [w] if (w := self._text.words.index(self.word)) < self._text.size else []

    def _of(self, group: Any) -> Placed:
        if group is None or (self.by is None and group == "all"):
            return self._placed[None]
        if str(group) not in self._placed:
            self._design.units_in(group)  # which names the groups, if this is none of them
            raise InputError(f"The group {group!r} has too few uses of {self.word!r} to place it.")
        return self._placed[str(group)]


def word_use(
    cells: Cells,
    model: Model,
    word: str,
    *,
    by: str | None = None,
    cluster: str | None = None,
    bins: Any = None,
    only: Any = None,
    seed: int = 0,
) -> WordUse:
    """What a word or phrase means in this text, and whether groups of documents differ in that.

    Args:
        by: the metadata column whose values are the groups. Documents with a blank are left out.
        cluster: the independent unit: a column, such as the speaker, or "each document". None
            chooses it from the data. Copies of one text always share a unit.
        bins: for numbers or dates, how many ranges, or their edges, as in `fit_documents`.
        only: the documents to use, as `Corpus.select` takes them.
    """
    regression, seed = Regression.of(cells, model), whole_number("seed", seed, least=0)
    design = Design.of(cells.counts.corpus, by, cluster, bins, only)
    text, w = text_with(cells.counts, word)
    placed: dict[str | None, Placed] = {None: place(regression, model, text, w, design.units)}
    if by is None:
        return WordUse(text.words[w], by, None, None, None, model, design, text, placed, None, seed)
    found = Difference.of(regression, design, text, w, placed[None].vector)
    for label in (design.labels[j] for j in found.groups):
        placed[str(label)] = place(regression, model, text, w, design.units_in(label))
    size, low, high = found.size()
    hits = flips_as_large(found.terms(), range(BATCHES), seed)
    answer = size, (low, high), float(p_value(hits, BATCHES * FLIPS))
    return WordUse(text.words[w], by, *answer, model, design, text, placed, found, seed)


def _difference_in_words(use: WordUse, units: Units) -> str:
    assert use.p_value is not None and use.interval is not None
    digits = 3 if use.p_value < 0.1 else 2
    p = "p < 0.001" if use.p_value < 0.001 else f"p = {use.p_value:.{digits}f}"
    low, high = use.interval
    size = f"{use.size:.2f} in log odds (95% interval {low:.2f} to {high:.2f})"
    compared = {group: use.n_units[group] for group in use.groups}
    if use.p_value < wording.LEVEL:
        said = f"The use of “{use.word}” differs by {use.by} ({p}). The difference is {size}"
        rank = use.percentile
        said += "." if rank is None else f", larger than for {rank:.0f}% of words as frequent."
    elif wording.can_tell(compared):
        said = f"There is no clear difference in the use of “{use.word}” by {use.by} ({p}). "
        said += f"Its estimated size is {size}.{wording.too_few(compared)}"
    else:
        said = f"This text cannot show whether the use of “{use.word}” differs by {use.by} ({p})."
        said += wording.too_few(compared)
    said += f" {wording.evidence(units, use.n_units)} Only those that use the word are counted."
    if len(out := use.left_out) > 4:
        return f"{said} {len(out):,} groups have too few to tell, and are left out."
    return f"{said} Left out, with too few to tell: {wording.quoted(out)}." if out else said
