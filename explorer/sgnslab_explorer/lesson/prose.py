"""The lesson's sentences: **bold** and $TeX$ as pieces for the browser, and numbers in words."""

import html
import re
from typing import SupportsFloat

from sgnslab.views.mathml import mathml

Rich = list[list[str]]  # pieces of text, each after its kind

_MARKED = re.compile(r"\*\*(.+?)\*\*|\$(.+?)\$")


def rich(text: str) -> Rich:
    """Split a sentence at its markup. Only the mathematics reaches the page as markup."""
    parts, kinds = _MARKED.split(text), ["text", "strong", "math"]
    return [
        [kinds[i % 3], mathml(part) if i % 3 == 2 else html.unescape(part)]
        for i, part in enumerate(parts)
        if part
    ]


def literal(text: str) -> str:
    """Users' text within a sentence, where none of its characters can be markup."""
    return re.sub(r"[$*&]", lambda found: f"&#{ord(found[0])};", text)


def quoted(word: str) -> str:
    return f"“{literal(word)}”"


def fixed(value: SupportsFloat, decimals: int = 2) -> str:
    return f"{float(value):z,.{decimals}f}".replace("-", "−")


def amount(value: float) -> str:
    """Three digits, and every whole one."""
    return fixed(value, 0) if abs(value) >= 100 else f"{value:.3g}".replace("-", "−")


def apart(first: float, second: float) -> tuple[str, str]:
    """Two numbers to one decimal, or to more where that would hide a gap of over 0.1%."""
    gap, decimals = abs(first - second), 1
    while 0.001 * abs(first) < gap < 10**-decimals:
        decimals += 1
    return fixed(first, decimals), fixed(second, decimals)


def percent(share: float) -> str:
    """Only none is 0%, and only all is 100%."""
    return "under 1%" if 0 < share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"


def trend(before: float, after: float, margin: float) -> int:
    """1 for a rise, −1 for a fall, and 0 for a change within the margin."""
    return int(after > before + margin) - int(after < before - margin)
