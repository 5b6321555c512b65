"""Numbers and lists within a sentence."""

from collections.abc import Iterable


def counted(n: int, noun: str) -> str:
    """1 word, or 3,000 words."""
    return f"{n:,} {noun}{'s' * (n != 1)}"


def listed(items: Iterable[object]) -> str:
    """a, b and c."""
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last
