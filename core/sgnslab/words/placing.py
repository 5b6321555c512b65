"""A vector for any word of the text, and how far it would move with other documents."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from sgnslab._arrays import Floats
from sgnslab._checks import whole_number
from sgnslab._embedding import poles, unit_rows, zero_vector
from sgnslab._phrasing import counted
from sgnslab.cells import Cells
from sgnslab.errors import InputError
from sgnslab.model import Model
from sgnslab.text.vocabulary import word_list
from sgnslab.words import wording
from sgnslab.words.bags import Bags, Text, text_with
from sgnslab.words.regression import Regression
from sgnslab.words.units import EACH_DOCUMENT, Units, independent_units

LEAST_USES, LEAST_RESAMPLED = 5, 5
RESAMPLES = 400


@dataclass(frozen=True, eq=False)
class Placed:
    """A word's vector, and the bags, one for each unit, on which it rests."""

    word: str
    vector: Floats
    bags: Bags
    units: Units
    regression: Regression
    is_fitted: bool  # whether the vector is the model's own

    @property
    def uses(self) -> int:
        return int(self.bags.uses.sum())

    @property
    def can_resample(self) -> bool:
        """Whether enough units use it to tell how sure its place is."""
        return len(self.bags.parts) >= LEAST_RESAMPLED

    @property
    def evidence(self) -> str:
        """A sentence on how much text its place rests on."""
        how = (
            "Its place" if self.is_fitted else "It is placed by regression, with no refit, and that"
        )
        uses, units = counted(self.uses, "use"), self.units.counted(len(self.bags.parts))
        return f"{how} rests on {uses} in {units}."

    def resampled(self, seed: int = 0) -> Floats:
        """Its vector for each of many draws of the units, by one Newton step.

        A unit is drawn a Poisson number of times, and equally often for every word.
        """
        n, v = self.bags.n, self.vector
        pulls, share = self.regression.pulls(n, v), n.sum(axis=1) / n.sum()
        pulls -= np.outer(share, pulls.sum(axis=0))
        pulls /= np.sqrt(np.maximum(1 - share, 1e-9))[:, None]
        moved = np.zeros((RESAMPLES, len(v)))
        for unit, pull in zip(self.bags.parts.tolist(), pulls, strict=True):
            moved += np.outer(np.random.default_rng([seed, unit]).poisson(1, RESAMPLES) - 1, pull)
        return v + np.linalg.solve(self.regression.hessian(n.sum(axis=0), v), moved.T).T

    @property
    def degrees_of_freedom(self) -> float:
        """One less than the number of equal units that would be as informative."""
        return max(self.uses**2 / float((self.bags.uses**2.0).sum()) - 1, 1)


def place(
    regression: Regression, model: Model, text: Text, w: int, units: Units, least: int = LEAST_USES
) -> Placed:
    """Word w in the documents that have a unit."""
    bags, word = text.bags(w, units.of_document), text.words[w]
    is_fitted = w < text.size and bool((units.of_document >= 0).all())
    if not is_fitted and ((uses := bags.uses.sum()) < least or not bags.n.nnz):
        raise InputError(
            f"{word!r} occurs {'once' if uses == 1 else f'{uses} times'}, and it takes "
            f"{counted(least, 'use')} among other words to place it."
        )
    vector = model.word_vectors[w] if is_fitted else regression.solve(bags.n.sum(axis=0))
    if not vector.any():
        raise zero_vector(word)
    return Placed(word, vector.astype(np.float64), bags, units, regression, is_fitted)


def placed(cells: Cells, model: Model, word: str) -> Placed:
    """A word in the whole text."""
    regression = Regression.of(cells, model)
    text, w = text_with(cells.counts, word)
    return place(regression, model, text, w, Units(EACH_DOCUMENT, np.arange(len(text.corpus))))


def embed(cells: Cells, model: Model, word: str) -> Floats:
    """A vector for a word or phrase of the text, in the vocabulary or not, with no refit.

    It is the word's logistic regression on the model's context vectors. For a word in the
    vocabulary that is the model's own vector, as nearly as the fit converged.
    """
    found = placed(cells, model, word)
    return found.regression.solve(found.bags.n.sum(axis=0), found.vector)


def with_words(model: Model, vectors: Mapping[str, Floats]) -> Model:
    """The model's word vectors and some more, to search or to draw."""
    more = {word: vector for word, vector in vectors.items() if word not in model.words}
    if not more:
        return model
    stacked = np.vstack([model.word_vectors, *more.values()])
    return Model([*model.words, *more], stacked, settings=model.settings)


def on_axis(
    cells: Cells,
    model: Model,
    words: Iterable[str],
    first: str | Iterable[str],
    second: str | Iterable[str],
    *,
    cluster: str | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """Any words' `position` as in `model.axis`, with a 95% interval from `low` to `high`.

    The interval comes from resampling the independent units, for the words and the poles together.
    `cluster` is as in `word_use`. If fewer than five `units` use a word or a pole, there is no
    interval. The table's `attrs["summary"]` gives the answer in words.
    """
    ends, signs = poles(first, second)
    if not (asked := word_list("words", words)):
        raise InputError("Give some words to place on the axis.")
    seed = whole_number("seed", seed, least=0)
    regression = Regression.of(cells, model)
    units = independent_units(cells.counts.corpus, cluster)
    found = {
        word: place(regression, model, *text_with(cells.counts, word), units, least=1)
        for word in dict.fromkeys(ends + asked)
    }
    directions = {
        word: unit_rows(np.vstack([each.vector, each.resampled(seed)]))
        for word, each in found.items()
    }
    line = np.tensordot(signs, [directions[word] for word in ends], 1)
    if np.linalg.norm(line[0]) < 1e-6:
        raise InputError("The two ends of the axis are at one place. Give different words.")
    rare_poles = [word for word in ends if not found[word].can_resample]
    rows = {}
    for word in asked:
        each = found[word]
        position, *draws = (directions[word] * unit_rows(line)).sum(axis=1)
        # Noise pulls a cosine toward 0. The draws show by how much, and the interval allows for it.
        corrected = 2 * position - np.mean(draws)
        margin = stdtrit(each.degrees_of_freedom, 0.975) * np.std(draws)
        low, high = min(position, corrected) - margin, max(position, corrected) + margin
        if rare_poles or not each.can_resample:
            low = high = np.nan
        rows[each.word] = position, *np.clip([low, high], -1, 1), each.uses, len(each.bags.parts)
    columns = ["position", "low", "high", "uses", "units"]
    table = pd.DataFrame.from_dict(rows, "index", columns=columns).rename_axis("word")
    sides = [
        [word for word, sign in zip(ends, signs, strict=True) if sign * s > 0] for s in (1, -1)
    ]
    summary = wording.leaning(table, sides[0], sides[1], rare_poles)
    return wording.with_summary(table, summary, units, {"all": units.of_document.max() + 1})


def shared_contexts(cells: Cells, model: Model, a: str, b: str, *, n: int = 10) -> pd.DataFrame:
    """The contexts that both words have well beyond chance, strongest first.

    `count_a` is n_wc for `a`, and `ratio_a` that count over what chance predicts. A context's
    strength for one word is count × log ratio, and for both it is the smaller of the two.
    """
    found = [placed(cells, model, word) for word in (a, b)]
    counts = np.array([each.bags.n.sum(axis=0) for each in found])
    chance = np.outer(counts.sum(axis=1), cells.counts.n_c / cells.counts.total)
    ratios = np.divide(counts, chance, out=np.zeros_like(counts), where=counts > 0)
    strength = (counts * np.log(np.maximum(ratios, 1))).min(axis=0)
    columns = ["count_a", "count_b", "ratio_a", "ratio_b"]
    table = pd.DataFrame(np.vstack([counts, ratios]).T, cells.words, columns)
    table = table.assign(strength=strength).drop([each.word for each in found], errors="ignore")
    return (
        table[table["strength"] > 0]
        .nlargest(whole_number("n", n), "strength")
        .rename_axis("context")
    )


def sharing(cells: Cells, model: Model, a: str, b: str, n: int = 10) -> tuple[str, pd.DataFrame]:
    """Why two words are near, in a sentence, and their shared contexts."""
    found = [placed(cells, model, word) for word in (a, b)]
    first, second = unit_rows(np.array([each.vector for each in found]))
    table = shared_contexts(cells, model, a, b, n=n)
    return wording.sharing(found[0].word, found[1].word, first @ second, table), table
