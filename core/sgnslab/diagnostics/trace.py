"""One cell, followed from the text to its response and weight."""

from dataclasses import dataclass

import numpy as np

from sgnslab._kernels import windows
from sgnslab.cells import Cells
from sgnslab.counts import Counts
from sgnslab.diagnostics.matrices import columns_for
from sgnslab.text.concordance import Concordance, concordance


@dataclass(frozen=True)
class PairInText:
    """How a pair's occurrences become n_wc."""

    found: Concordance
    by_distance: list[float]  # what one occurrence counts for at each distance
    kept: tuple[float, float]  # the chances that subsampling keeps the word and the context

    @property
    def weighted(self) -> float:
        """n_wc as it would be with no subsampling."""
        return float(np.dot(self.found.by_distance, self.by_distance))


@dataclass(frozen=True)
class Cell:
    """Every number in one cell's formulas."""

    word: str
    context: str
    k: float
    smoothing: float
    n_wc: float
    n_w: float
    noise: float  # P(c)
    negatives: float  # m_wc = k n_w P(c)
    weight: float  # n_wc + m_wc
    response: float  # x_wc = n_wc / weight
    shifted_pmi: float  # log(n_wc / m_wc) = PMI − log k


def pair_in_text(counts: Counts, word: str, context: str) -> PairInText:
    """Find a pair in the text that was counted."""
    settings, corpus = counts.settings, counts.corpus
    w, c = counts.index.row(word), counts.index.row(context)
    found = concordance(corpus, corpus.encode(counts.words), w, c, settings["window"])
    by_distance = windows.distance_weights(settings["window"], settings["window_weights"])
    kept = windows.keep_chances(counts.frequencies, settings["subsample"])
    return PairInText(found, by_distance.tolist(), (float(kept[w]), float(kept[c])))


def one_cell(cells: Cells, word: str, context: str) -> Cell:
    """Look one cell up."""
    w, c = cells.counts.index.row(word), cells.counts.context_index.row(context)
    block = cells.block(np.array([w]), np.array([c]))
    return Cell(
        word=cells.words[w],
        context=cells.contexts[c],
        k=cells.k,
        smoothing=cells.smoothing,
        n_wc=block.n_wc.item(),
        n_w=float(cells.counts.n_w[w]),
        noise=float(cells.noise[c]),
        negatives=block.negatives.item(),
        weight=block.weights.item(),
        response=block.responses.item(),
        shifted_pmi=block.shifted_pmi.item(),
    )


def strongest_pair(
    cells: Cells, words: list[str], contexts: list[str] | None = None
) -> tuple[str, str]:
    """The pair of different words with the highest response: a good first cell to trace."""
    contexts = columns_for(cells, words, contexts)
    x = cells.responses(words, contexts).to_numpy() - 2 * np.equal.outer(words, contexts)
    w, c = np.unravel_index(np.argmax(x), x.shape)
    return words[w], contexts[c]
