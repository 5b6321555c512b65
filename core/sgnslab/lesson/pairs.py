"""From text to coins: the window at work, negatives being drawn, and one cell's loss."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sgnslab._arrays import Floats
from sgnslab.cells import Cells, softplus
from sgnslab.counts import Counts
from sgnslab.inspection.trace import Cell

MOST_TOKENS, MOST_WORDS = 48, 18
PASSES = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000]


@dataclass(frozen=True, eq=False)
class Stop:
    """The window at one token: its sentence, where it stands and reaches, and the counts so far."""

    tokens: list[str]
    center: int
    reach: range
    n_wc: Floats  # (words, words)


def slide_window(counts: Counts, words: list[str]) -> tuple[list[str], list[Stop]]:
    """Count the text's opening one token at a time. Returns its words, and every stop.

    The opening ends where it would outgrow a small figure. Its words keep the order of `words`.
    """
    documents = _opening(counts)
    met = dict.fromkeys(token for tokens in documents for token in tokens)
    shown = [word for word in dict.fromkeys([*words, *met]) if word in met]
    n_wc, stops, window = np.zeros((len(shown), len(shown))), [], counts.settings["window"]
    for tokens in documents:
        for i, word in enumerate(tokens):
            reach = range(max(i - window, 0), min(i + window + 1, len(tokens)))
            for j in reach:
                n_wc[shown.index(word), shown.index(tokens[j])] += j != i
            stops.append(Stop(tokens, i, reach, n_wc.copy()))
    return shown, stops


def _opening(counts: Counts) -> list[list[str]]:
    """The first documents that hold a pair, as their counted tokens, cut short at the limits."""
    known = set(counts.words)
    documents: list[list[str]] = []
    taken: list[str] = []
    for tokens in counts.corpus.documents():
        kept = [token for token in tokens if token in known]
        if len(kept) < 2:
            continue
        documents.append([])
        for token in kept:
            if len(taken) == MOST_TOKENS or len({*taken, token}) > MOST_WORDS:
                return documents
            documents[-1].append(token)
            taken.append(token)
    return documents


def draw_negatives(cells: Cells, word: str, seed: int = 0) -> pd.DataFrame:
    """Draw a word's k n_w negatives for real, pass after pass over the text.

    Row p is each context's mean tally after p passes, which tends to k n_w P(c).
    """
    random = np.random.default_rng(seed)
    draws = round(cells.k_n_w[cells.counts.index.row(word)])
    tallies = [random.multinomial(draws * more, cells.noise) for more in np.diff([0, *PASSES])]
    tally = pd.DataFrame(np.cumsum(tallies, axis=0), index=PASSES, columns=cells.words)
    return tally.div(PASSES, axis=0)


def loss_parts(cell: Cell, theta: Floats) -> tuple[Floats, Floats]:
    """What a cell's real pairs cost at each θ, −n log σ(θ), and its negatives, −m log σ(−θ)."""
    return cell.n_wc * softplus(-theta), cell.negatives * softplus(theta)


def closest_partner(cells: Cells, word: str) -> str:
    """The other word that this one meets most beyond chance, leaving flukes aside."""
    w = cells.counts.index.row(word)
    block = cells.block(np.array([w]))
    strength = block.n_wc[0] / (block.n_wc[0] + block.negatives[0] / cells.k + 2)
    strength[w] = min(strength[w], 1e-9)
    return cells.words[int(np.argmax(strength))]


def some_contexts(cells: Cells, word: str, words: list[str], n: int) -> list[str]:
    """`n` contexts for a figure of one word's row: its partner, then a spread of `words`."""
    x = cells.responses([word], words).iloc[0].drop(word, errors="ignore")
    spread = x.sort_values(ascending=False, kind="stable").index
    chosen = [closest_partner(cells, word), *spread[: n // 2], cells.words[0], *spread[n // 2 :: 2]]
    return list(dict.fromkeys(chosen))[:n]
