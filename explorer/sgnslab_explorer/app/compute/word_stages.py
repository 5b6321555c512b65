"""Questions about single words, as jobs. Each result is small, and holds none of the text."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

import sgnslab as sl
from sgnslab.text.conditions import matching
from sgnslab.text.function_words import uninformative_among
from sgnslab.text.pieces import adjoins_next
from sgnslab.words import placing
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.jobs import checkpoint, stage
from sgnslab_explorer.app.jobs.table import Progress
from sgnslab_explorer.app.state.settings import CountSettings, Settings

LEAST_PHRASES = 20  # uses, from which a phrase is worth a hint


@dataclass(frozen=True)
class Comparison:
    """The arguments of `sgnslab.word_use` that say what is compared."""

    by: str
    cluster: str | None = None
    bins: int | tuple[float | str, ...] | None = None
    only: tuple[str, ...] = ()

    def arguments(self, corpus: sl.Corpus) -> dict[str, Any]:
        return vars(self) | {"only": matching(corpus.metadata, self.only)}


@dataclass(frozen=True, eq=False)
class Answer:
    sentence: str
    table: pd.DataFrame
    word: str = ""  # as the text spells it
    vectors: pd.DataFrame | None = None


def _fitted(settings: Settings) -> tuple[sl.Cells, sl.Model]:
    return stages.cells(settings), stages.model(settings).result()


@stage("Resampling the text")
def meaning(settings: Settings, word: str, cluster: str | None) -> Answer:
    use = sl.word_use(*_fitted(settings), word, cluster=cluster)
    return Answer(use.summary, use.stability(), use.word)


@stage("Finding shared contexts")
def sharing(settings: Settings, a: str, b: str) -> Answer:
    return Answer(*placing.sharing(*_fitted(settings), a, b))


@stage("Comparing the groups")
def by_group(settings: Settings, word: str, comparison: Comparison) -> Answer:
    cells, model = _fitted(settings)
    use = sl.word_use(cells, model, word, **comparison.arguments(cells.counts.corpus))
    return Answer(use.summary, use.table(), use.word, use.vectors)


@stage("Testing every word")
def shifts(settings: Settings, comparison: Comparison) -> Answer:
    cells, model = _fitted(settings)
    table = sl.shifts(
        cells,
        model,
        on_progress=lambda share: checkpoint(Progress("Testing every word", share)),
        **comparison.arguments(cells.counts.corpus),
    )
    return Answer(table.attrs["summary"], table)


@stage("Placing words on the axis")
def on_axis(settings: Settings, cluster: str | None, *words_and_poles: tuple[str, ...]) -> Answer:
    table = sl.on_axis(*_fitted(settings), *words_and_poles, cluster=cluster)
    return Answer(table.attrs["summary"], table)


@stage("Searching the text")
def passages(
    counting: CountSettings, word: str, near: str | None, only: tuple[str, ...]
) -> pd.DataFrame:
    corpus = stages.counts(counting).result().corpus
    table = corpus.passages(word, near=near, width=12 if near is None else 2 * counting.window)
    return table[matching(corpus.metadata, only)[table.index]]


@stage("Searching the text")
def commonest_phrase(counting: CountSettings, word: str) -> tuple[str, float]:
    """The content word that most often adjoins this one, as a phrase, and its share of the uses."""
    counts = stages.counts(counting).result()
    corpus, token = counts.corpus.locate(word)
    at = np.flatnonzero(corpus.ids == corpus.spellings.index(token))
    is_uninformative, found = uninformative_among(counts.words), [("", 0.0)]
    adjoins = adjoins_next(corpus)
    for step in -1, 1:
        inside = at[adjoins[at - (step < 0)]]
        for i, times in pd.Series(corpus.ids[inside + step]).value_counts().head(10).items():
            other = corpus.spellings[i]
            if times >= LEAST_PHRASES and other != token and not is_uninformative(other):
                found.append((" ".join([token, other][::step]), times / len(at)))
    return max(found, key=lambda each: each[1])
