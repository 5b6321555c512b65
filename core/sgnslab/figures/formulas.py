"""The paper's formulas in TeX, with the numbers of the moment filled in."""

import math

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


def filled(tex: str, k: float, smoothing: float = 1) -> str:
    """A target's or a weighting's TeX, with k and the PMI's symbol in their places."""
    return tex.replace("<k>", _marked(k)).replace("<PMI>", pmi_symbol(smoothing))


def response(k: float) -> str:
    return filled(RESPONSE_TEX, k)


def weight(k: float) -> str:
    return filled(TRIALS.tex, k)


def _marked(k: float) -> str:
    return rf"{{\color{{#D55E00}}\mathbf{{{k:g}}}}}"
