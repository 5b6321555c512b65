"""The paper's formulas in TeX, with the numbers of the moment filled in."""

import math

from sgnslab.inspection.trace import Cell, PairInText
from sgnslab.objectives.targets import RESPONSE_TEX
from sgnslab.objectives.weightings import TRIALS


def number(value: float, digits: int = 4) -> str:
    """A number in TeX, to `digits` significant figures, with no whole part cut short."""
    if math.isinf(value):
        return r"-\infty" if value < 0 else r"\infty"
    if abs(value) >= 10 ** (digits - 1):
        return f"{value:,.0f}".replace(",", "{,}")
    if 0 < abs(value) < 1e-4:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return rf"{mantissa}\times10^{{{int(exponent)}}}"
    return f"{value:.{digits}g}"


def pmi_name(text: str, smoothing: float) -> str:
    """Plain `text` with "PMI" marked as the smoothed PMI, unless smoothing is 1."""
    return text if smoothing == 1 else text.replace("PMI", "PMIα")


def pmi_symbol(smoothing: float) -> str:
    return r"\mathrm{PMI}" if smoothing == 1 else rf"\mathrm{{PMI}}_{{{smoothing:g}}}"


def negatives(k: float) -> str:
    return rf"{_marked(k)}\,n_w P(c)"


def filled(tex: str, k: float, smoothing: float = 1) -> str:
    """A target's or a weighting's TeX, with k and the PMI's symbol in their places."""
    return tex.replace("<k>", _marked(k)).replace("<PMI>", pmi_symbol(smoothing))


def response(k: float) -> str:
    return filled(RESPONSE_TEX, k)


def weight(k: float) -> str:
    return filled(TRIALS.tex, k)


def shifted_pmi(k: float, smoothing: float) -> str:
    ratio = rf"\dfrac{{n_{{wc}}}}{{{negatives(k)}}}"
    return rf"{pmi_symbol(smoothing)} - \log {_marked(k)} = \log{ratio}"


def cell_steps(cell: Cell) -> dict[str, str]:
    """One cell's formulas by name, in the order in which each needs the last."""
    n, m, total = number(cell.n_wc), number(cell.negatives), number(cell.weight)
    factors = rf"{_marked(cell.k)} \times {number(cell.n_w)} \times {number(cell.noise)}"
    log_odds = rf"\log({n} / {m}) = \mathbf{{{number(cell.shifted_pmi)}}}"
    return {
        "Negatives": rf"m_{{wc}} = k\,n_w P(c) = {factors} = \mathbf{{{m}}}",
        "Weight": rf"n_{{wc}} + m_{{wc}} = {n} + {m} = \mathbf{{{total}}}",
        "Response": rf"x_{{wc}} = {n} / {total} = \mathbf{{{number(cell.response)}}}",
        "Log odds": rf"{pmi_symbol(cell.smoothing)} - \log k = {log_odds}",
    }


def weighted_count(pair: PairInText) -> str:
    """The occurrences at each distance times what they count for."""
    terms = [
        rf"{number(times)}{{\times}}{worth:.3g}"
        for times, worth in zip(pair.found.by_distance, pair.by_distance, strict=True)
        if times
    ]
    shown = terms if len(terms) <= 5 else [*terms[:4], r"\cdots"]
    return " + ".join(shown or ["0"]) + f" = {number(pair.weighted)}"


def _marked(k: float) -> str:
    return rf"{{\color{{#D55E00}}\mathbf{{{k:g}}}}}"
