"""A vector for any word of the text, and how far it would move with other documents."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from sgnslab._arrays import Floats, Integers
from sgnslab._embedding import poles, unit_rows, zero_vector
from sgnslab._phrasing import counted
from sgnslab.cells import Cells
from sgnslab.errors import InputError, whole_number
from sgnslab.model import Model
from sgnslab.text.vocabulary import word_list
from sgnslab.usage import wording
from sgnslab.usage.bags import Bags, Text, text_with
from sgnslab.usage.regression import Regression

LEAST_USES, LEAST_DOCUMENTS = 5, 5
RESAMPLES = 400


@dataclass(frozen=True, eq=False)
class Placed:
    """A word's vector, and the bags, one for each document, on which it rests."""

    word: str
    vector: Floats
    bags: Bags
    regression: Regression
    is_fitted: bool  # whether the vector is the model's own

    @property
    def uses(self) -> int:
        return int(self.bags.uses.sum())

    def resampled(self, seed: int = 0) -> Floats:
        """Its vector for each of many draws of the documents, by one Newton step.

        A document is drawn a Poisson number of times, and equally often for every word.
        """
        if (documents := len(self.bags.parts)) < LEAST_DOCUMENTS:
            raise InputError(
                f"{self.word!r} is in {counted(documents, 'document')}, and it takes "
                f"{LEAST_DOCUMENTS} to tell how sure its place is. "
                "Read a long text by paragraph or by line."
            )
        n, v = self.bags.n, self.vector
        pulls, share = self.regression.pulls(n, v), n.sum(axis=1) / n.sum()
        pulls -= np.outer(share, pulls.sum(axis=0))
        pulls /= np.sqrt(np.maximum(1 - share, 1e-9))[:, None]
        moved = np.zeros((RESAMPLES, len(v)))
        for document, pull in zip(self.bags.parts.tolist(), pulls, strict=True):
            moved += np.outer(
                np.random.default_rng([seed, document]).poisson(1, RESAMPLES) - 1, pull
            )
        return v + np.linalg.solve(self.regression.hessian(n.sum(axis=0), v), moved.T).T

    @property
    def degrees_of_freedom(self) -> float:
        """One less than the number of equal documents that would be as informative."""
        return max(self.uses**2 / float((self.bags.uses**2.0).sum()) - 1, 1)


def place(regression: Regression, model: Model, text: Text, w: int, chosen: Integers) -> Placed:
    """Word w in the documents that `chosen` numbers. One that it gives −1 is left out."""
    bags, word = text.bags(w, chosen), text.words[w]
    is_fitted = w < text.size and bool((chosen >= 0).all())
    if not is_fitted and ((uses := bags.uses.sum()) < LEAST_USES or not bags.n.nnz):
        raise InputError(
            f"{word!r} occurs {'once' if uses == 1 else f'{uses} times'}, and it takes "
            f"{LEAST_USES} uses among other words to place it."
        )
    vector = model.word_vectors[w] if is_fitted else regression.solve(bags.n.sum(axis=0))
    if not vector.any():
        raise zero_vector(word)
    return Placed(word, vector.astype(np.float64), bags, regression, is_fitted)


def placed(cells: Cells, model: Model, word: str) -> Placed:
    """A word in the whole text."""
    regression = Regression.of(cells, model)
    text, w = text_with(cells.counts, word)
    return place(regression, model, text, w, np.arange(len(text.corpus)))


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
    seed: int = 0,
) -> pd.DataFrame:
    """Any words' `position` as in `model.axis`, with a 95% interval from `low` to `high`.

    The interval comes from resampling documents, for the words and the poles together.
    """
    ends, signs = poles(first, second)
    if not (asked := word_list("words", words)):
        raise InputError("Give some words to place on the axis.")
    seed = whole_number("seed", seed, least=0)
    found = {word: placed(cells, model, word) for word in dict.fromkeys(ends + asked)}
    units = {
        word: unit_rows(np.vstack([each.vector, each.resampled(seed)]))
        for word, each in found.items()
    }
    line = np.tensordot(signs, [units[word] for word in ends], 1)
    if np.linalg.norm(line[0]) < 1e-6:
        raise InputError("The two ends of the axis are at one place. Give different words.")
    rows = {}
    for word in asked:
        position, *draws = (units[word] * unit_rows(line)).sum(axis=1)
        # Noise pulls a cosine toward 0. The draws show by how much, and the interval allows for it.
        corrected = 2 * position - np.mean(draws)
        margin = stdtrit(found[word].degrees_of_freedom, 0.975) * np.std(draws)
        low, high = min(position, corrected) - margin, max(position, corrected) + margin
        rows[found[word].word] = position, max(low, -1), min(high, 1), found[word].uses
    columns = ["position", "low", "high", "uses"]
    return pd.DataFrame.from_dict(rows, "index", columns=columns).rename_axis("word")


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
