"""One cell as a sum: its occurrences, what counting does to them, and its negatives."""

import math
from html import escape

from sgnslab.cells import Cells
from sgnslab.diagnostics.trace import Cell, PairInText, one_cell
from sgnslab.model import Model
from sgnslab.objectives import Objective, targets, weightings
from sgnslab.text.concordance import Passage
from sgnslab.text.corpus import Corpus
from sgnslab.text.metadata import written
from sgnslab.views.data import Data
from sgnslab.views.notation import pmi_name


def _line(text: str, quantity: str, sign: str = "") -> Data:
    return {"text": text, "quantity": quantity, "sign": sign}


def trace(objective: Objective, smoothing: float, *, closable: bool = True) -> Data:
    """The lines that follow from a cell's count. The browser computes them at any k."""
    is_sum = objective.weighting is weightings.TRIALS
    lines = [_line("Real pairs, n", "counts", "=")]
    if objective.uses_k:
        lines.append(_line("Negatives, {k} × {n_w} × {noise}", "negatives", "+" * is_sum))
    lines.append(
        _line("Weight" if is_sum else f"Weight in {objective.title}", "weights", "=" * is_sum)
    )
    if objective.fits.link:
        lines.append(_line("Response, {counts} / {trials}", "responses"))
    else:
        lines.append(_line(f"Target, {pmi_name(objective.target_name, smoothing)}", "target"))
    if objective.fits is targets.LOG_ODDS:
        lines.append(_line("Fitted, σ({fitted})", "predicted"))
    else:
        lines.append(_line("Fitted", "predicted"))
    return {"lines": lines, "closable": closable}


def pair(
    cells: Cells,
    words: tuple[str, ...],
    found: PairInText | None,
    model: Model | None,
    passages: int,
) -> Data:
    """A cell's numbers. If it was `found` in a text, also up to `passages` of its occurrences."""
    cell = one_cell(cells, *words)
    at = cells.counts.index.rows(cell.word), cells.counts.context_index.rows(cell.context)
    shown = found.found.passages[:passages] if found else []
    return {
        "words": [cell.word, cell.context],
        "n_wc": cell.n_wc,
        "n_w": cell.n_w,
        "noise": cell.noise,
        "theta": model and model.fitted_pairs(*at).item(),
        "lines": _occurrences(cells, cell, found) if found else [],
        "passages": [passage(each, cells.counts.corpus) for each in shown],
    }


def _occurrences(cells: Cells, cell: Cell, found: PairInText) -> list[Data]:
    """How a pair's occurrences add up to its count."""
    times = found.found.occurrences
    terms: list[tuple[str, float, str]] = [
        (f"Occurrences within {cells.counts.settings['window']} words", times, " ")
    ]
    if not math.isclose(found.weighted, times):
        terms.append(("Farther ones count for less", times - found.weighted, "−"))
    if not math.isclose(cell.n_wc, found.weighted, rel_tol=1e-6):
        change = cell.n_wc - found.weighted
        closer = "Thinning common words brings them closer", change, "+"
        terms.append(closer if change > 0 else ("Thinning common words drops some", -change, "−"))
    return [{"text": text, "value": value, "sign": sign} for text, value, sign in terms]


def passage(found: Passage, corpus: Corpus) -> Data:
    """Each token with its kind, and where the passage is from."""
    kinds = ["counted" if counted else "skipped" for counted in found.counted]
    kinds[found.word_at], kinds[found.context_at] = "word", "context"
    facts = [written(fact)[:30] for fact in corpus.metadata.iloc[found.document].iloc[:2].dropna()]
    return {
        "tokens": [list(token) for token in zip(found.tokens, kinds, strict=True)],
        "source": ", ".join(facts) or f"document {found.document + 1}",
    }


def quoted(found: Passage, corpus: Corpus) -> str:
    """A passage as a paragraph of HTML, with the pair in bold."""
    shown = passage(found, corpus)
    marked = (
        f"<b>{escape(token)}</b>" if kind in ("word", "context") else escape(token)
        for token, kind in shown["tokens"]
    )
    return f"<p>{' '.join(marked)} <small>({escape(shown['source'])})</small></p>"
